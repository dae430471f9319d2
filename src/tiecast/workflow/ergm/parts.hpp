// What the files of this folder share.
#pragma once

#include "tiecast/methods/ergm/periods.hpp"
#include "tiecast/workflow/ergm.hpp"

namespace tiecast::ergm {

/// Up to this many links, `mle` and the log-likelihood are the defaults.
inline constexpr std::uint64_t kLinksForLikelihood = 5'000;

/// The data, with what the options add to it and take from it. It serves every formula.
struct Material {
  Material(const Dataset& whole, const ErgmOptions& options, const Context& context);

  /// Adds the caller's own covariates, which replace any of the same name.
  void add_own(Covariates& covariates) const;
  /// Those of `kept` for whom both hold.
  [[nodiscard]] std::vector<NodeId> kept_with(const std::vector<bool>& one,
                                              const std::vector<bool>& other) const;
  /// The one network that a model without periods explains.
  [[nodiscard]] Observation observe(const ErgmOptions& options, const Context& context) const;

  const Dataset& data;
  /// The authors that `only` and `best_connected` keep, sorted.
  std::vector<NodeId> kept;
  Covariates own;
};

bool simulates(const ErgmOptions& options);

/// A fit that fails is a result. If its chains were at fault, `stuck` is set, and its failure ends
/// without advice.
struct NetworkFit {
  ErgmResult result;
  bool stuck = false;
};
NetworkFit fit_network(const Observation& observed, const ErgmOptions& options,
                       const Context& context);
ErgmResult fit_over_years(const Material& material, const ErgmOptions& options,
                          const Context& context);

/// What to do about a fit that is stuck. Each call that it names has been tried.
Message advice_for(const Material& material, const Observation& observed,
                   const ErgmOptions& options, const ErgmResult& failed, const Context& context);

/// Gives `result` its terms with their observed values, in the formula's order.
void list_terms(ErgmResult& result, const Terms& terms, const Vector& observed);
/// Adds estimates. With a covariance, intervals and p-values follow from Student's distribution
/// with `freedom` degrees, or from the normal if that is 0.
void record_estimates(ErgmResult& result, const Terms& terms, const Vector& coefficients,
                      const Matrix* covariance, int freedom = 0);
/// Leaves only names and observed values.
void record_failure(ErgmResult& result, Message why);

}  // namespace tiecast::ergm
