// Equilibrium expectation. The chains never restart and never have to forget where they were: the
// coefficients are steered as they run, so that the statistics stay at the observed ones. Once the
// rest of the network has settled, the average steering is the estimate. Since the steering also
// holds back a model that would explode, this is a safe start for maximum likelihood.
#pragma once

#include "tiecast/ergm/mcmc/ensemble.hpp"
#include "tiecast/ergm/pseudo/pseudo_likelihood.hpp"

namespace tiecast::ergm {

struct Equilibrium {
  Vector coefficients;
  /// Since the round before.
  Vector drift;
  bool settled = false;
};

/// Runs in rounds of doubling length until two in a row agree, to within 1% of each coefficient or
/// within its noise, or until hundreds of sweeps have not got there. Throws FitError.
Equilibrium equilibrium_expectation(Ensemble& ensemble, const PseudoFit& start);

struct EquilibriumFit {
  Vector coefficients;
  /// Of the estimate, with the error of the search included.
  Matrix covariance;
};

/// The estimate, once the chains have also stayed near the observed statistics without steering.
/// That run gives the Fisher information.
EquilibriumFit fit_by_equilibrium(Ensemble& ensemble, const PseudoFit& start);

}  // namespace tiecast::ergm
