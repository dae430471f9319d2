// The log-likelihood by path sampling. That of the model's independent terms alone is known
// exactly. Along the straight line from its coefficients to the fitted ones, the slope of the
// log-likelihood is a mean over simulated networks, and quadrature sums those slopes.
#pragma once

#include "tiecast/ergm/mcmc/ensemble.hpp"
#include "tiecast/ergm/pseudo/pseudo_likelihood.hpp"

namespace tiecast::ergm {

struct LogLikelihood {
  double value = 0;
  /// The standard error that simulation leaves in it.
  double error = 0;
};

/// At `coefficients`, near which the chains must be. `independent` is the fit of
/// Terms::independent_part(). Throws FitError if the chains do not mix on the way.
LogLikelihood bridge_log_likelihood(Ensemble& ensemble, const Vector& coefficients,
                                    const PseudoFit& independent);

}  // namespace tiecast::ergm
