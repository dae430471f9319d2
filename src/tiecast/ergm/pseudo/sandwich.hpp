// The pseudo-likelihood treats pairs as independent, so its curvature J makes estimates look too
// precise. Their covariance is J^-1 V J^-1, where V is that of the score. Two pairs' parts of the
// score are uncorrelated unless one changes the other's change statistics, which is mostly when
// they share an author. So V follows from the score's sums by author, with no simulation.
#pragma once

#include "tiecast/ergm/pseudo/pseudo_likelihood.hpp"

namespace tiecast::ergm {

Matrix sandwich_covariance(const Survey& survey, const PseudoFit& fit, const Context& context);

}  // namespace tiecast::ergm
