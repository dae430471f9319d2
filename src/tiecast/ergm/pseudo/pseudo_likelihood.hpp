// Maximum pseudo-likelihood: a logistic regression of every pair's link on its change statistics.
#pragma once

#include <cstddef>

#include "tiecast/ergm/matrix.hpp"
#include "tiecast/ergm/pseudo/pair_groups.hpp"

namespace tiecast::ergm {

struct PseudoFit {
  Vector coefficients;
  /// Its inverse is the covariance of the estimate only where pairs are independent.
  Matrix information;
  double log_likelihood = 0;
  /// The standard error of that, where pairs were sampled.
  double sampling_error = 0;
};

/// Throws InputError where an exact fit would take hours.
void require_affordable(const Survey& survey);

/// Exact, over all pairs. Groups of pairs are kept in about `memory` bytes; if there are more, they
/// are counted again at each step. Throws FitError on separation or collinear terms.
PseudoFit fit_pseudo_likelihood(const Survey& survey, const Context& context,
                                std::size_t memory = 256 << 20);

/// The gradient of the log pseudo-likelihood.
Vector pseudo_score(const Survey& survey, const Vector& coefficients, const Context& context);

/// Coefficients for scoring pairs, which always exist. A large network is fitted on a sample of its
/// rows, and a weak normal prior stands in where the pseudo-likelihood has no single maximum.
Vector fit_for_prediction(const Survey& survey, const Context& context);

/// One fit to the pairs of several periods. Throws FitError on separation or collinear terms.
PseudoFit fit_periods(const Terms& terms, std::span<const PairGroups> periods,
                      const Context& context);
/// The covariance of that fit's estimate over resamples of the periods, each refitted by one Newton
/// step. It is scaled by T / (T - 1), by which T periods make it too small.
Matrix bootstrap_covariance(const Terms& terms, std::span<const PairGroups> periods,
                            const PseudoFit& fit, const Context& context);

/// A normal prior. What a typical link's change in a statistic is worth in log-odds may differ from
/// the centre by about `spread`, and the coefficient of edges by 10.
struct Prior {
  /// Empty is all 0.
  Vector centre = {};
  double spread = 10;
};

/// The most probable coefficients, which always exist.
Vector fit_with_prior(const Terms& terms, std::span<const PairGroups> periods, const Prior& prior,
                      const Context& context);

}  // namespace tiecast::ergm
