#include "tiecast/ergm/mcmc/simulation.hpp"

#include <algorithm>

namespace tiecast::ergm {

std::uint64_t spacing_for(const Ensemble& ensemble, const Sample& sample) {
  const auto proposals = static_cast<double>(Ensemble::kChains * sample.span());
  const double memory = proposals / std::max(DrawSummary(sample.draws).worst.effective_size, 1.0);
  return std::max(2 * ensemble.sweep(), static_cast<std::uint64_t>(memory));
}

std::uint64_t burn_in(Ensemble& ensemble, const Vector& coefficients) {
  // Each try starts afresh, so that the way from the observed network is no part of it.
  for (std::uint64_t interval = ensemble.sweep() / 32;; interval *= 2) {
    Sample sample{.interval = interval};
    ensemble.extend(sample, coefficients, Ensemble::kDraws);
    const Mixing worst = DrawSummary(sample.draws).worst;
    if (worst.effective_size >= Ensemble::kFewDraws && worst.r_hat <= kMaxRHat) {
      return spacing_for(ensemble, sample);
    }
    ensemble.require_mixing(sample, worst);
  }
}

void simulate(Ensemble& ensemble, const Vector& coefficients, std::size_t count,
              std::uint64_t spacing, FunctionRef<void(std::size_t, const Chain&)> take) {
  const std::uint64_t each = spacing * ((count + Ensemble::kChains - 1) / Ensemble::kChains);
  // The budget is for searches. This is a known amount of work that the caller asked for.
  ensemble.grant(each);
  ensemble.run("Simulating networks", each, [&](Ensemble::Walker& walker) {
    for (std::size_t i = walker.index; i < count; i += Ensemble::kChains) {
      walker.advance(coefficients, spacing);
      take(i, walker.chain);
    }
  });
}

}  // namespace tiecast::ergm
