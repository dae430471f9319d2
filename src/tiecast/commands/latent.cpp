#include "tiecast/workflow/latent.hpp"

#include <nlohmann/json.hpp>

#include "tiecast/commands/command.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/shared_options.hpp"
#include "tiecast/latent/mixture.hpp"
#include "tiecast/methods/covariates/from_papers.hpp"
#include "tiecast/workflow/goodness.hpp"

namespace tiecast {
namespace {

OptionSpecs latent_model_options() {
  return group(
      "Model",
      {OptionSpec("dimensions", takes::whole(1, latent::kMostSampledDimensions),
                  "Of the space; with several, the best is chosen", "2")
           .repeated()
           .shown_as("D[,D...]"),
       OptionSpec("clusters", takes::whole(0, latent::kMostClusters),
                  "Clusters of positions, or 0 for none; with several, the best is chosen", "0")
           .repeated()
           .shown_as("G[,G...]"),
       OptionSpec("covariates", takes::text(),
                  "A sum of ERGM terms of attributes or pairs, such as nodematch(attr)")
           .shown_as("FORMULA"),
       {"no-sociality", takes::nothing(), "Leave out each author's own tendency to link"}});
}

OptionSpecs latent_sampler_options() {
  return group(
      "Estimation",
      {OptionSpec("likelihood", takes::one_of({"exact", "case-control"}),
                  "exact, of all pairs, or case-control, of near pairs and a sample (exact up to "
                  "200 authors)")
           .shown_as("NAME"),
       OptionSpec("effective-size", takes::real(20, 1e5),
                  "Independent draws of each coefficient to aim for (400; 50 with case-control)")
           .shown_as("N"),
       {"max-iterations", takes::whole(20, 1e6), "Stop each chain after N iterations (by size)"}});
}

OptionSpecs latent_output_options() {
  return group(
      "Output",
      {{"gof", takes::nothing(),
        "Compare degrees, shared partners and distances with simulated networks"},
       table_output("Write the positions here as .csv or .tsv, or all tables as .xlsx"),
       {"distances", takes::output_table(),
        "Write each pair's mean distance and chance of a link here (with case-control, each "
        "link's)"},
       {"draws", takes::output_table(), "Write the sampler's draws of the coefficients here"}});
}

Result run_latent(Call& call) {
  const Values& values = call.values;
  const LatentOptions options{values.all<std::size_t>("dimensions"),
                              values.all<std::size_t>("clusters"),
                              values.text("covariates"),
                              !values.flag("no-sociality"),
                              values.maybe<LatentLikelihood>("likelihood"),
                              values.maybe<double>("effective-size"),
                              values.maybe<std::size_t>("max-iterations")};
  check_latent_options(options);
  const auto fit = std::make_shared<LatentResult>(fit_latent(
      read_linked_dataset(call, fields_for_covariates(options.covariates)), options, call.context));
  Result result{.summary = [fit] { return to_json(*fit); },
                .report = [fit](const Context& context) { return latent_report(*fit, context); },
                .failure = fit->failure};
  if (!fit->failure.empty()) return result;
  if (values.flag("gof")) {
    fit->goodness = latent::goodness_of_fit(fit->model, fit->posterior, fit->exact, call.context);
  }

  // A pipe or a file of one table gets the positions, and a terminal all else.
  const bool to_file = values.given("output");
  const bool alone = to_file && content_extension(values.text("output")) != ".xlsx";
  result.lead = {latent_headline(*fit)};
  result.tables.push_back({.write = [fit](TableSink& sink) { write_positions(*fit, sink); },
                           .readers = kWorkbook | kProgram | kJson | (to_file ? 0 : kPipe),
                           .option = alone ? "output" : ""});
  const Reader others =
      kTerminal | kWorkbook | kProgram | (alone && values.text("output") != "-" ? kPipe : 0);
  result.add("coefficients", coefficient_table(*fit), others);
  result.add("clusters", cluster_table(*fit), others & ~kPipe);
  result.add("models", candidate_table(*fit), others & ~kPipe);
  result.add("goodness_of_fit", goodness_table(fit->goodness), others & ~kPipe);
  result.tables.push_back({.write = [fit](TableSink& sink) { write_draws(*fit, sink); },
                           .readers = kProgram,
                           .option = "draws"});
  result.tables.push_back(
      {.write = [fit, &call](TableSink& sink) { write_distances(*fit, sink, call.context); },
       .readers = 0,
       .option = "distances"});
  if (call.reader == kTerminal && !to_file) {
    result.remarks = {message("{} writes each author's position, and {} draws the map.",
                              option("output", "positions.csv"), option("report", "map.html"))};
  }
  return result;
}

}  // namespace

Command latent_command() {
  return {"latent", "Place authors in a latent space, where the near ones are likely to be linked",
          R"(
tiecast latent papers.csv -o positions.csv --report map.html
tiecast latent links.csv --dimensions 1,2,3 --clusters 1,2,3,4
tiecast latent scopus.csv --covariates 'nodematch("institution")' --gof)",
          joined({latent_model_options(), latent_sampler_options(), latent_output_options(),
                  report_options({"map", "coefficients", "traces", "goodness-of-fit"}),
                  input_options()}),
          run_latent};
}

}  // namespace tiecast
