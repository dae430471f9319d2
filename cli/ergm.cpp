#include "tiecast/workflow/ergm.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/command.hpp"
#include "cli/report_options.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/workflow/reports.hpp"

namespace tiecast::cli {
namespace {

class ErgmCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"ergm", "Explain who is linked with an exponential random graph model", R"(
tiecast ergm papers.csv --terms 'edges + gwesp(0.5) + gwdegree(0.5)' --gof --report fit.html
tiecast ergm links.csv --nodes people.csv --terms 'edges + nodematch("country")'
tiecast ergm large.txt --terms 'edges + triangle + kstar(4)' --estimator mple
tiecast ergm links.csv --terms 'edges + gwesp(0.25)' --taper 2 --best-connected 200
tiecast ergm links.csv --terms 'edges + gwesp(0.5)' --simulate 20 -o simulated.csv)"};
  }

  void declare(Arguments& arguments) override {
    arguments.group("Model");
    arguments.option("--terms", "FORMULA", options_.terms,
                     "A sum of edges, triangle, kstar(k), degree(d), isolates, gwesp(decay),\n"
                     "gwdsp(decay), gwdegree(decay) and, with --nodes, nodematch(attr),\n"
                     "nodefactor(attr), nodecov(attr), absdiff(attr)");
    arguments.number("--taper", "WIDTH", options_.sampler.taper, 0.01, 1000,
                     "Fit the tapered model, for terms that are degenerate; 2 is usual");
    arguments.option("--only", "FILE", options_.only, "Keep only the authors listed in FILE");
    arguments.number("--best-connected", "N", options_.best_connected, 2, 4e9,
                     "Keep only the N authors with the most links");
    arguments.group("Estimation");
    arguments.option("--estimator", "NAME", estimator_,
                     "mple (pseudo-likelihood), mle (MCMC likelihood) or ee (equilibrium\n"
                     "expectation); by default the best that the network's size allows");
    arguments.number("--effective-size", "N", options_.effective_size, 20, 1500,
                     "Independent draws that mle ends on (400; 64 above 2,000 links)");
    arguments.number("--max-proposals", "N", options_.sampler.max_proposals, 1, 1e15,
                     "Give up after this many steps of the sampler (by size)");
    arguments.option("--proposal", "NAME", proposal_,
                     "The sampler's moves: tnt (tie/no-tie), triadic or paired (by density)");
    arguments.group("Simulation");
    arguments.flag("--gof", options_.goodness_of_fit,
                   "Compare degrees, shared partners and distances with simulated networks");
    arguments.number("--simulate", "N", options_.simulations, 1, 1e5,
                     "Simulate N networks from the fit (100 with --gof)");
    arguments.option("-o,--output", "FILE", output_, "Write the simulated networks as CSV");
    arguments.option("--coefficients", "A,B,...", coefficients_,
                     "Simulate from these coefficients instead of fitting");
    arguments.number("--spacing", "N", options_.spacing, 1, 1e12,
                     "Steps before each simulated network (as many as the chains need)");
    reports_.declare(arguments);
    declare_input(arguments, options_.input);
  }

  [[nodiscard]] FilePlan files() const override {
    return with_input({{options_.only}, {output_, reports_.page}}, options_.input);
  }

  void run(Console& console) override {
    read_choices();
    // Opened first, so that a path that cannot be written does not cost a fit.
    std::optional<Output> file;
    if (!output_.empty()) file.emplace(output_);
    Reporter reporter(reports_, console, *this, options_.input, {{options_.only}, {output_}});
    const ErgmResult result =
        reports_.wanted() ? fit_and_report(reporter) : fit_ergm(options_, console.context());
    if (file && result.converged()) {
      write_simulated_networks(result, *file);
      file->commit();
    }
    if (console.json()) {
      console.print(to_json(result));
      if (!result.converged()) throw FitError(result.failure);
      return;
    }
    const Table coefficients = coefficient_table(result);
    const bool compared = options_.goodness_of_fit || (options_.simulations && !file);
    // CSV holds one table.
    if (!compared || console.interactive()) console.print(coefficients);
    if (compared && console.interactive()) console.out().write("\n");
    if (compared) console.print(goodness_table(result));
  }

 private:
  ErgmResult fit_and_report(Reporter& reporter) const {
    const Context& context = reporter.context();
    const Stopwatch clock;
    const Dataset data = Input::read(options_.input, context).dataset(context);
    const double read_seconds = clock.seconds();
    ErgmResult result = fit_ergm(data, options_, context);
    result.read_seconds = read_seconds;
    if (result.converged())
      reporter.write(ergm_report(with_goodness_of_fit(result, data, options_, context)));
    return result;
  }

  void read_choices() {
    if (!estimator_.empty()) options_.estimator = parse_ergm_estimator(estimator_);
    if (proposal_ == "tnt") {
      options_.sampler.proposal = ergm::Proposal::tie_no_tie;
    } else if (proposal_ == "triadic") {
      options_.sampler.proposal = ergm::Proposal::triadic;
    } else if (proposal_ == "paired") {
      options_.sampler.proposal = ergm::Proposal::paired;
    } else if (!proposal_.empty()) {
      throw UsageError(
          fmt::format("--proposal takes tnt, triadic or paired, not \"{}\".", proposal_));
    }
    std::istringstream list(coefficients_);
    for (std::string item; std::getline(list, item, ',');) {
      const auto value = parse_number(trim(item));
      if (!value) throw UsageError(fmt::format("--coefficients takes numbers, not \"{}\".", item));
      options_.coefficients.push_back(*value);
    }
    options_.keep_networks = !output_.empty();
    if (options_.keep_networks && !options_.simulations) {
      throw UsageError("-o takes simulated networks: add --simulate N. For the table, use > FILE.");
    }
  }

  ErgmOptions options_;
  ReportOptions reports_;
  std::string estimator_;
  std::string proposal_;
  std::string coefficients_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> ergm_command() {
  return std::make_unique<ErgmCommand>();
}

}  // namespace tiecast::cli
