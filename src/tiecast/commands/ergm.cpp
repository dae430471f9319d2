#include "tiecast/workflow/ergm.hpp"

#include <limits>
#include <nlohmann/json.hpp>

#include "tiecast/base/stopwatch.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/commands/command.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/shared_options.hpp"
#include "tiecast/workflow/reports.hpp"

namespace tiecast {
namespace {

OptionSpecs formula_options() {
  return group(
      "Model",
      {OptionSpec("terms", takes::text(),
                  "A sum of edges, triangle, kstar(k), degree(d), isolates, gwesp(decay), "
                  "gwdsp(decay), gwdegree(decay) and, for attributes, nodematch(attr), "
                  "nodefactor(attr), nodemix(attr), nodecov(attr), absdiff(attr), and "
                  "edgecov(name), memory and offset(term)")
           .shown_as("FORMULA"),
       OptionSpec("compare", takes::text(), "Also fit this formula, and compare the models")
           .repeated()
           .shown_as("FORMULA"),
       OptionSpec("edgecov", takes::input(OptionType::scores),
                  "A table of source, target and score, for the term edgecov with its name")
           .repeated(),
       OptionSpec("offset-coef", {OptionType::real, kForbidding, -kForbidding, {"-inf"}},
                  "The coefficients of the offset() terms")
           .repeated()
           .shown_as("A,B,..."),
       OptionSpec("taper", takes::real(0.01, 1000),
                  "Fit the tapered model, for terms that are degenerate; 2 is usual")
           .shown_as("WIDTH"),
       {"only", takes::input(OptionType::authors), "Keep only the authors listed here"},
       {"best-connected", takes::whole(2, 4e9), "Keep only the N authors with the most links"}});
}

OptionSpecs year_options() {
  return group(
      "Years",
      {{"temporal", takes::one_of({"new", "all"}),
        "Model each period given the years before: its new links, or all its links as btergm does"},
       OptionSpec("period", takes::whole(1, 100), "The years in such a period (1)")
           .shown_as("YEARS"),
       OptionSpec("past", takes::whole(0, 9999),
                  "Model the links after this year, with covariates from the papers up to it")
           .shown_as("YEAR")});
}

OptionSpecs estimation_options() {
  return group(
      "Estimation",
      {{"estimator", takes::one_of({"mple", "mle", "ee"}),
        "Pseudo-likelihood, MCMC likelihood or equilibrium expectation (the best that the "
        "network's size allows)"},
       OptionSpec("effective-size", takes::real(20, 2000),
                  "Independent draws for each coefficient of mle (1,000; 100 above 2,000 links)")
           .shown_as("N"),
       {"likelihood", takes::one_of({"no", "yes"}),
        "Simulate for the log-likelihood, AIC and BIC (up to 5,000 links, and in a comparison)"},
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
                      .compare = values.texts("compare"),
                      .pair_tables = values.texts("edgecov"),
                      .temporal = values.maybe<ErgmTemporal>("temporal"),
                      .period_years = values.maybe<int>("period").value_or(1),
                      .past = values.maybe<int>("past"),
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
  if (values.given("likelihood")) options.likelihood = values.text("likelihood") == "yes";
  if (values.given("period") && !options.temporal) {
    throw UsageError(message("{} goes with {}.", option("period"), option("temporal")));
  }
  for (const std::string& text : values.texts("offset-coef")) {
    options.offsets.push_back(parse_number(text).value_or(kForbidding));
  }
  options.sampler.taper = values.maybe<double>("taper");
  options.sampler.max_proposals = values.maybe<std::uint64_t>("max-proposals");
  options.sampler.proposal = values.maybe<ergm::Proposal>("proposal");
  check_ergm_options(options);
  return options;
}

Result run_ergm(Call& call) {
  const ErgmOptions options = ergm_of(call);
  const Stopwatch clock;
  const Dataset data = read_dataset(call, fields_for(options));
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
  if (fitted->others.empty() && fitted->log_likelihood)
    result.remarks = {likelihood_sentence(*fitted)};
  const bool checked = options.goodness_of_fit || (options.simulations && !options.keep_networks);
  const bool compared = !fitted->others.empty();
  // A pipe gets one table. A file gets them all, since nothing else would show the fit.
  const Reader not_last = call.values.given("output") ? kAllButJson : kAllButJson & ~kPipe;
  result.add("coefficients", coefficient_table(*fitted),
             checked || compared ? not_last : kAllButJson);
  result.add("estimates", estimates_table(*fitted), compared ? not_last : kProgram);
  result.add("comparison", comparison_table(*fitted),
             !compared ? kProgram
             : checked ? not_last
                       : kAllButJson);
  result.add("goodness_of_fit", goodness_table(*fitted), checked ? kAllButJson : kProgram);
  result.tables.push_back(
      {.write = [fitted](TableSink& sink) { write_simulated_networks(*fitted, sink); },
       .readers = kProgram,
       .option = options.keep_networks ? "output" : ""});
  return result;
}

}  // namespace

Command ergm_command() {
  return {"ergm", "Explain who is linked with an exponential random graph model", R"(
tiecast ergm papers.csv --temporal new --terms 'edges + gwesp(0.5) + edgecov(topics)'
tiecast ergm links.csv --terms 'edges + gwesp(0.5) + gwdegree(0.5)' --gof --report fit.html
tiecast ergm links.csv --terms 'edges + gwesp(0.5)' --compare 'edges + gwdegree(0.5)'
tiecast ergm links.csv --nodes people.csv --terms 'edges + nodematch("country")'
tiecast ergm large.txt --terms 'edges + triangle + kstar(4)' --estimator mple
tiecast ergm links.csv --terms 'edges + gwesp(0.25)' --taper 2 --best-connected 200
tiecast ergm links.csv --terms 'edges + gwesp(0.5)' --simulate 20 -o simulated.csv)",
          joined({formula_options(), year_options(), estimation_options(), simulation_options(),
                  report_options({"coefficients", "traces", "goodness-of-fit"}), input_options()}),
          run_ergm};
}

}  // namespace tiecast
