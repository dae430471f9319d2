// No rule tells which milder model a network allows, so the candidates are fitted before one is
// named. Fits depend on the seed alone, so the named call will do what the trial did.
#include <algorithm>

#include "tiecast/ergm/terms/stable_formula.hpp"
#include "tiecast/workflow/ergm/parts.hpp"

namespace tiecast::ergm {
namespace {

/// A change to the call, and how the user writes it.
struct Remedy {
  ErgmOptions options;
  Message call;
};

std::vector<Remedy> remedies_for(const ErgmOptions& given, const ErgmResult& failed) {
  std::vector<Remedy> remedies;
  ErgmOptions options = given;
  Message changes;
  // A pseudo-likelihood estimate is no place to simulate at, and on a large network mle is slow.
  const ErgmEstimator quickest =
      failed.links <= kLinksForLikelihood ? ErgmEstimator::mle : ErgmEstimator::ee;
  if (failed.estimator != quickest) {
    options.estimator = quickest;
    changes += " " + option("estimator", name_of(quickest));
  }
  if (given.sampler.max_proposals) changes += " without " + option("max-proposals");
  if (!changes.empty()) {
    remedies.push_back(
        {options,
         (failed.estimator == quickest ? "the same call" : "the same call with") + changes});
  }
  if (!options.sampler.taper) options.sampler.taper = 2;
  const Message tapered = option("taper", *options.sampler.taper) + changes;
  const std::optional<std::string> stable = stable_formula(given.terms);
  if (stable) {
    options.terms = *stable;
    remedies.push_back({options, option("terms", *stable) + " " + tapered});
  } else if (!given.sampler.taper) {
    remedies.push_back({options, tapered});
  }
  return remedies;
}

bool fits_over_years(const Material& material, ErgmOptions options, const Context& context) {
  if (!material.data.dated() || options.past) return false;
  options.temporal = ErgmTemporal::fresh;
  try {
    return fit_over_years(material, options, context).converged();
  } catch (const InputError&) {
    return false;
  }
}

/// The options that an estimator without chains cannot go with.
Message without_chains(const ErgmOptions& options, bool keeps_estimator) {
  std::vector<Message> dropped;
  if (options.estimator && !keeps_estimator) dropped.push_back(option("estimator"));
  if (options.sampler.taper) dropped.push_back(option("taper"));
  if (options.goodness_of_fit) dropped.push_back(option("gof"));
  if (options.simulations) dropped.push_back(option("simulate"));
  if (options.spacing) dropped.push_back(option("spacing"));
  return dropped.empty() ? Message() : " without " + listed(dropped);
}

}  // namespace

Message advice_for(const Material& material, const Observation& observed,
                   const ErgmOptions& options, const ErgmResult& failed, const Context& context) {
  if (failed.estimator == ErgmEstimator::given) {
    return failed.degenerate ? Message("Try other coefficients.")
                             : message("Set {} to simulate anyway.", option("spacing"));
  }
  context.note("The fit failed. Trying other models, to find some that work.");
  Context quiet = context;
  quiet.on_note = nullptr;
  std::vector<Message> working;
  for (Remedy& remedy : remedies_for(options, failed)) {
    remedy.options.likelihood = false;
    remedy.options.keep_networks = false;
    // Within the default budget, so that what converges here does so there.
    remedy.options.sampler.max_proposals =
        default_budget(failed.links) / (failed.links < 1000 ? 8 : 4);
    if (!fit_network(observed, remedy.options, quiet).result.converged()) continue;
    working.push_back(remedy.call);
    break;
  }
  if (fits_over_years(material, options, quiet)) {
    working.push_back(message("{}{} (a model of new links over the years)",
                              option("temporal", "new"), without_chains(options, false)));
  }
  // The chains started from this estimate, so it exists.
  working.push_back(message("{}{} (pseudo-likelihood, which needs no chains)",
                            option("estimator", "mple"), without_chains(options, true)));
  return message("{} on this network: {}.", working.size() == 1 ? "This works" : "These work",
                 listed(working, "or"));
}

}  // namespace tiecast::ergm
