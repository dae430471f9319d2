#pragma once

#include <cstddef>
#include <cstdint>

#include "tiecast/ergm/mcmc/ensemble.hpp"

namespace tiecast::ergm {

/// The proposals that it takes a chain to forget a network.
std::uint64_t spacing_for(const Ensemble& ensemble, const Sample& sample);

/// Runs the chains until they have forgotten the observed network, and returns such a spacing.
/// Throws FitError, which may be Degenerate.
std::uint64_t burn_in(Ensemble& ensemble, const Vector& coefficients);

/// Calls take(i, chain) for each i below `count`, from several threads.
void simulate(Ensemble& ensemble, const Vector& coefficients, std::size_t count,
              std::uint64_t spacing, FunctionRef<void(std::size_t, const Chain&)> take);

}  // namespace tiecast::ergm
