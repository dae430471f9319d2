#include "tiecast/ergm/mcmc/equilibrium.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tiecast::ergm {
namespace {

// A reversible chain answers a change d in the coefficients by moving its statistics at most M d/2,
// where M sums the outer products of its accepted changes. So feedback through the inverse of M is
// stable at one gain for every model. The integral gain damps it critically.
constexpr std::uint64_t kBlocksPerSweep = 32;
constexpr double kGain = 8;
constexpr double kIntegralGain = kGain * kGain / (8 * kBlocksPerSweep);

/// Averages over one round.
struct Steering {
  explicit Steering(std::size_t size) : coefficients(size), movement(size) {}

  Vector coefficients;
  /// Per sweep.
  Matrix movement;
};

Steering steer(Ensemble& ensemble, std::vector<Vector>& levels, const Matrix& inverse,
               std::uint64_t sweeps) {
  const std::uint64_t block = ensemble.sweep() / kBlocksPerSweep;
  const std::uint64_t blocks = sweeps * kBlocksPerSweep;
  std::vector<Steering> parts(Ensemble::kChains, Steering(0));
  ensemble.run("Seeking equilibrium", block * blocks, [&](Ensemble::Walker& walker) {
    walker.lenient = true;
    Steering sums(inverse.size());
    Vector& level = levels[walker.index];
    for (std::uint64_t i = 0; i < blocks; ++i) {
      Vector shortfall = ensemble.observed();
      add_scaled(shortfall, walker.chain.statistics(), -1);
      const Vector push = inverse * shortfall;
      add_scaled(level, push, kIntegralGain);
      Vector coefficients = level;
      add_scaled(coefficients, push, kGain);
      walker.advance(coefficients, block, &sums.movement);
      add_scaled(sums.coefficients, coefficients);
    }
    parts[walker.index] = std::move(sums);
  });
  Steering mean(inverse.size());
  for (const Steering& part : parts) {
    add_scaled(mean.coefficients, part.coefficients, 1.0 / (Ensemble::kChains * blocks));
    mean.movement.add(part.movement, 1.0 / (Ensemble::kChains * sweeps));
  }
  return mean;
}

/// The first statistic whose mean is too far from the observed value, or the number of them.
std::size_t first_missed(const DrawSummary& summary, const Vector& observed) {
  std::size_t k = 0;
  for (; k < observed.size(); ++k) {
    const double allowed =
        std::max(std::sqrt(summary.covariance(k, k)), 0.02 * std::abs(observed[k]));
    if (std::abs(summary.mean[k] - observed[k]) > allowed) break;
  }
  return k;
}

}  // namespace

Equilibrium equilibrium_expectation(Ensemble& ensemble, const PseudoFit& start) {
  const std::size_t size = start.coefficients.size();
  const Matrix covariance = Spectrum(start.information).inverse();
  std::vector<Vector> levels(Ensemble::kChains, start.coefficients);
  Steering last(size);
  last.coefficients = start.coefficients;
  last.movement.add(start.information, 8);
  for (std::uint64_t sweeps = 1;; sweeps *= 2) {
    // The information stands in for statistics that hardly moved.
    last.movement.add(start.information, 0.25);
    Steering next = steer(ensemble, levels, Spectrum(last.movement).inverse(), sweeps);
    bool settled = sweeps >= 32;
    for (std::size_t k = 0; k < size; ++k) {
      const double allowed =
          std::max(0.01 * std::abs(next.coefficients[k]), std::sqrt(covariance(k, k)) / 2);
      settled = settled && std::abs(next.coefficients[k] - last.coefficients[k]) <= allowed;
    }
    if (settled || (sweeps >= 128 && sweeps * ensemble.sweep() > 1'000'000)) {
      add_scaled(last.coefficients, next.coefficients, -1);
      return {std::move(next.coefficients), std::move(last.coefficients), settled};
    }
    last = std::move(next);
  }
}

EquilibriumFit fit_by_equilibrium(Ensemble& ensemble, const PseudoFit& start) {
  Equilibrium found = equilibrium_expectation(ensemble, start);
  for (int corrections = 0;; ++corrections) {
    Sample sample{.interval = ensemble.sweep() / 8};
    ensemble.extend(sample, found.coefficients, Ensemble::kDraws);
    if (!found.settled) throw Unconverged("the coefficients keep drifting and do not converge");
    const DrawSummary summary(sample.draws);
    NewtonStep step(summary, ensemble.observed());
    const std::size_t k = first_missed(summary, ensemble.observed());
    if (k == summary.mean.size()) {
      // Chains too slow to show all of the statistics' spread make this too large, not too small.
      step.inverse.add_outer(step.change.data(), 1);
      step.inverse.add_outer(found.drift.data(), 1);
      return {std::move(found.coefficients), std::move(step.inverse)};
    }
    // Steering narrows the statistics' swings, which shifts a small network's estimate.
    if (corrections == 2 || summary.worst.r_hat > 1.5) {
      throw Unconverged(fmt::format(
          "the fit did not converge: a statistic observed at {:.6g} is simulated at {:.6g}",
          ensemble.observed()[k], summary.mean[k]));
    }
    add_scaled(found.coefficients, step.change, 0.5);
  }
}

}  // namespace tiecast::ergm
