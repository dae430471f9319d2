#include "tiecast/workflow/ergm.hpp"

#include <limits>
#include <nlohmann/json.hpp>

#include "tiecast/base/stopwatch.hpp"
#include "tiecast/commands/command.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/shared_options.hpp"
#include "tiecast/graph/groups.hpp"
#include "tiecast/workflow/reports.hpp"

namespace tiecast {
namespace {

OptionSpecs formula_options() {
  return group(
      "Model",
      {OptionSpec("terms", takes::text(),
                  "A sum of edges, triangle, kstar(k), degree(d), isolates, gwesp(decay), "
                  "gwdsp(decay), gwdegree(decay) and, for attributes, nodematch(attr), "
                  "nodefactor(attr), nodecov(attr), absdiff(attr)")
           .shown_as("FORMULA"),
       OptionSpec("taper", takes::real(0.01, 1000),
                  "Fit the tapered model, for terms that are degenerate; 2 is usual")
           .shown_as("WIDTH"),
       {"only", takes::input(OptionType::authors), "Keep only the authors listed here"},
       {"best-connected", takes::whole(2, 4e9), "Keep only the N authors with the most links"}});
}

OptionSpecs estimation_options() {
  return group(
      "Estimation",
      {{"estimator", takes::one_of({"mple", "mle", "ee"}),
        "Pseudo-likelihood, MCMC likelihood or equilibrium expectation (the best that the "
        "network's size allows)"},
       OptionSpec("effective-size", takes::real(20, 1500),
                  "Independent draws that mle ends on (400; 64 above 2,000 links)")
           .shown_as("N"),
       {"max-proposals", takes::whole(1, 1e15), "Give up after N steps of the sampler (by size)"},
       OptionSpec("proposal", takes::one_of({"tnt", "triadic", "paired"}),
                  "The sampler's moves: tnt (tie/no-tie), triadic or paired (by density)")
           .shown_as("NAME")});
}

OptionSpecs simulation_options() {
  constexpr double kAny = std::numeric_limits<double>::infinity();
  return group(
      "Simulation",
      {{"gof", takes::nothing(),
        "Compare degrees, shared partners and distances with simulated networks"},
       {"simulate", takes::whole(1, 1e5),
        message("Simulate N networks from the fit (100 with {})", option("gof"))},
       table_output(message("Write the tables here or, with {}, the networks: .csv, .tsv or .xlsx",
                            option("simulate"))),
       OptionSpec("coefficients", takes::real(-kAny, kAny),
                  "Simulate from these coefficients instead of fitting")
           .repeated()
           .shown_as("A,B,..."),
       {"spacing", takes::whole(1, 1e12),
        "Steps before each simulated network (as many as the chains need)"}});
}

ErgmOptions ergm_of(Call& call) {
  const Values& values = call.values;
  ErgmOptions options{.input = linked_input_of(call),
                      .terms = values.text("terms"),
                      .estimator = values.maybe<ErgmEstimator>("estimator"),
                      .coefficients = values.all<double>("coefficients"),
                      .effective_size = values.maybe<double>("effective-size"),
                      .only = values.text("only"),
                      .best_connected = values.maybe<std::uint32_t>("best-connected"),
                      .simulations = values.maybe<std::uint32_t>("simulate"),
                      .keep_networks = values.given("simulate") &&
                                       (values.given("output") || call.reader == kProgram),
                      .goodness_of_fit = values.flag("gof"),
                      .spacing = values.maybe<std::uint64_t>("spacing")};
  options.sampler.taper = values.maybe<double>("taper");
  options.sampler.max_proposals = values.maybe<std::uint64_t>("max-proposals");
  options.sampler.proposal = values.maybe<ergm::Proposal>("proposal");
  check_ergm_options(options);
  return options;
}

Result run_ergm(Call& call) {
  const ErgmOptions options = ergm_of(call);
  const Stopwatch clock;
  Dataset data = read_dataset(call, fields_for_attributes(options.terms));
  data.attributes = attributes_for(data, options.terms);
  const double read_seconds = clock.seconds();
  const auto fitted = std::make_shared<ErgmResult>(fit_ergm(data, options, call.context));
  fitted->read_seconds = read_seconds;

  Result result{.summary = [fitted] { return to_json(*fitted); },
                .report =
                    [fitted, data, options](const Context& context) {
                      return ergm_report(with_goodness_of_fit(*fitted, data, options, context));
                    },
                .failure = fitted->failure};
  if (!fitted->converged()) return result;
  const bool compared = options.goodness_of_fit || (options.simulations && !options.keep_networks);
  // A pipe gets one table. A file gets both, since nothing else would show the fit.
  result.add("coefficients", coefficient_table(*fitted),
             compared && !call.values.given("output") ? kAllButJson & ~kPipe : kAllButJson);
  result.add("goodness_of_fit", goodness_table(*fitted), compared ? kAllButJson : kProgram);
  result.tables.push_back(
      {.write = [fitted](TableSink& sink) { write_simulated_networks(*fitted, sink); },
       .readers = kProgram,
       .option = options.keep_networks ? "output" : ""});
  return result;
}

}  // namespace

Command ergm_command() {
  return {"ergm", "Explain who is linked with an exponential random graph model", R"(
tiecast ergm papers.csv --terms 'edges + gwesp(0.5) + gwdegree(0.5)' --gof --report fit.html
tiecast ergm links.csv --nodes people.csv --terms 'edges + nodematch("country")'
tiecast ergm large.txt --terms 'edges + triangle + kstar(4)' --estimator mple
tiecast ergm links.csv --terms 'edges + gwesp(0.25)' --taper 2 --best-connected 200
tiecast ergm links.csv --terms 'edges + gwesp(0.5)' --simulate 20 -o simulated.csv)",
          joined({formula_options(), estimation_options(), simulation_options(),
                  report_options({"coefficients", "traces", "goodness-of-fit"}), input_options()}),
          run_ergm};
}

}  // namespace tiecast
