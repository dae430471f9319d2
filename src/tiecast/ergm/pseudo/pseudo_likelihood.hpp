// Maximum pseudo-likelihood: a logistic regression of every pair's link on its change statistics.
#pragma once

#include <cstddef>

#include "tiecast/ergm/matrix.hpp"
#include "tiecast/ergm/pseudo/survey.hpp"

namespace tiecast::ergm {

struct PseudoFit {
  Vector coefficients;
  /// Its inverse is the covariance of the estimate only where pairs are independent.
  Matrix information;
};

/// Throws InputError where an exact fit would take hours.
void require_affordable(const Survey& survey);

/// Exact, over all pairs. Groups of pairs are kept in about `memory` bytes; if there are more, they
/// are counted again at each step. Throws FitError on separation or collinear terms.
PseudoFit fit_pseudo_likelihood(const Survey& survey, const Context& context,
                                std::size_t memory = 256 << 20);

/// Coefficients for scoring pairs, which always exist. A large network is fitted on a sample of its
/// rows, and a weak normal prior stands in where the pseudo-likelihood has no single maximum.
Vector fit_for_prediction(const Survey& survey, const Context& context);

}  // namespace tiecast::ergm
