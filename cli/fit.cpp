#include "tiecast/workflow/fit.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "tiecast/methods/table.hpp"

namespace tiecast::cli {
namespace {

class FitCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"fit", "Fit a method once, and save the model for predict --model",
            "tiecast fit papers.csv -o field.tiecast\n"
            "tiecast fit network.net -m deepwalk:dim=128 -o field.tiecast\n"
            "tiecast predict --model field.tiecast --author \"Ana Adler\""};
  }

  void declare(Arguments& arguments) override {
    arguments.option("-m,--method", "METHOD", options_.method,
                     "name or name:key=value,...; see `tiecast methods`");
    arguments.number("--horizon", "H", options_.horizon, 1, 50,
                     "The years ahead that a chance covers (3)");
    arguments.option("-o,--output", "MODEL", path_, "The file to write");
    declare_input(arguments, input_);
  }

  [[nodiscard]] FilePlan files() const override { return with_input({.outputs = {path_}}, input_); }

  void run(Console& console) override {
    if (!options_.method.empty()) make_method(options_.method);
    refuse_to_overwrite_input(path_, input_);
    const Context& context = console.context();
    const ModelWriter file(path_, context);
    const Stopwatch clock;
    const Dataset data = Input::read(input_, context).dataset(context);
    const double read_seconds = clock.seconds();
    fit(data, options_, file, context);
    context.note(fmt::format("Wrote the model to {}.", path_));
    if (!console.json()) return;
    console.print(
        Json{{"model", path_},
             {"method", options_.method.empty() ? "auto" : options_.method},
             {"authors", data.author_count()},
             {"links", data.graph.link_count()},
             {"seconds", {{"read", read_seconds}, {"fit", clock.seconds() - read_seconds}}}});
  }

 private:
  InputOptions input_;
  FitOptions options_;
  std::string path_;
};

}  // namespace

std::unique_ptr<Command> fit_command() {
  return std::make_unique<FitCommand>();
}

}  // namespace tiecast::cli
