// Monte Carlo maximum likelihood: Newton steps on the difference between the observed statistics
// and the mean of sampled ones, whose covariance is the Fisher information.
#pragma once

#include <cstdint>

#include "tiecast/ergm/mcmc/ensemble.hpp"
#include "tiecast/ergm/pseudo/pseudo_likelihood.hpp"

namespace tiecast::ergm {

struct LikelihoodFit {
  Vector coefficients;
  /// Of the estimate, with the sampling error of the chains included.
  Matrix covariance;
  /// The last sample, drawn one small step away from the estimate.
  Sample sample;
};

/// Stops once a sample is centred on the observed statistics, and has `effective_size` for each
/// coefficient. Throws FitError,
/// which may be Degenerate.
LikelihoodFit maximise_likelihood(Ensemble& ensemble, const PseudoFit& start,
                                  double effective_size);

}  // namespace tiecast::ergm
