#include "tiecast/workflow/fit.hpp"

#include <nlohmann/json.hpp>

#include "tiecast/base/stopwatch.hpp"
#include "tiecast/commands/command.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/model_source.hpp"
#include "tiecast/commands/shared_options.hpp"

namespace tiecast {
namespace {

/// The data of a saved model, whose settings fill in for those that are not given.
Dataset data_of_model(const std::string& path, FitOptions& options, Call& call) {
  refuse_fitted_options(call.values);
  const SavedModel saved = SavedModel::open(path);
  saved.verify(call.context);
  if (!call.values.given("method")) {
    options.method = saved.method();
    options.settings = saved.settings();
  }
  if (!call.values.given("horizon")) options.horizon = saved.horizon();
  if (!call.values.given("seed")) call.context.seed = saved.seed();
  options.labels = saved.labels();
  call.context.note(fmt::format("Fitting {} to the data in {}.", options.method, path));
  return saved.data();
}

Result run_fit(Call& call) {
  FitOptions options = fit_options_of(call);
  const std::string& path = call.values.text("output");
  check_model_path(path);
  const std::vector<std::string> files = call.values.texts("files");
  const Stopwatch clock;
  const Dataset data = files.size() == 1 && SavedModel::is_model(files[0])
                           ? data_of_model(files[0], options, call)
                           : read_linked_dataset(call, FieldSet::all());
  const double read_seconds = clock.seconds();
  fit(data, options, call.claim("output").file(path), call.context);
  Json summary{{"model", path},
               {"method", options.method.empty() ? "auto" : options.method},
               {"authors", data.author_count()},
               {"links", data.graph.link_count()},
               {"seconds", {{"read", read_seconds}, {"fit", clock.seconds() - read_seconds}}}};
  return {.summary = [summary = std::move(summary)] { return summary; },
          .written = call.reader == kProgram ? "" : fmt::format("Wrote the model to {}.", path)};
}

}  // namespace

Command fit_command() {
  return {"fit", "Fit a method once, and save the model for later questions", R"(
tiecast fit papers.csv -o field.tiecast
tiecast fit network.net -m deepwalk:dim=128 -o field.tiecast
tiecast predict --model field.tiecast --author "Ana Adler"
tiecast fit old.tiecast -o new.tiecast)",
          joined({fit_options(),
                  {OptionSpec("output", takes::output_file(), "The file to write")
                       .with_letter('o')
                       .shown_as("MODEL")},
                  input_options()}),
          run_fit};
}

}  // namespace tiecast
