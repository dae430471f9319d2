#include "tiecast/ergm/mcmc/likelihood.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tiecast/ergm/mcmc/equilibrium.hpp"

namespace tiecast::ergm {
namespace {

/// In standard deviations of the sample, beyond which it says little about the likelihood.
constexpr double kLongestStep = 1.5;
/// A longer last step would lean on the normal approximation.
constexpr double kLongestLastStep = 0.3;
constexpr int kMaxRunaways = 3;
/// Enough draws of the slowest combination of statistics to see that the chains agree.
constexpr double kSlowDraws = 100;

}  // namespace

LikelihoodFit maximise_likelihood(Ensemble& ensemble, const PseudoFit& start,
                                  double effective_size) {
  Vector at = equilibrium_expectation(ensemble, start).coefficients;
  Vector last_good = at;
  const auto size = static_cast<double>(at.size());
  Sample sample{.interval = ensemble.sweep() / 16};
  std::size_t more = Ensemble::kDraws;
  for (int runaways = 0;;) {
    std::vector<Chain> before = ensemble.snapshot();
    try {
      ensemble.extend(sample, at, more);
    } catch (const Degenerate& error) {
      // The step may have been too long. If shorter ones end the same way, the model is at fault.
      if (++runaways == kMaxRunaways) throw;
      for (std::size_t k = 0; k < at.size(); ++k) at[k] = (at[k] + last_good[k]) / 2;
      ensemble.restore(std::move(before));
      sample.draws.clear();
      more = Ensemble::kDraws;
      continue;
    }
    last_good = at;

    const DrawSummary summary(sample.draws);
    NewtonStep step(summary, ensemble.observed());
    const double effective = std::max(summary.worst.effective_size, 1.0);
    // How far off a sample of this size would be, were the coefficients right.
    const double noise = std::sqrt(size / effective);
    const double precise = std::max(
        std::ranges::min(summary.estimates, {}, &Mixing::effective_size).effective_size, 1.0);
    const double lacking =
        std::max(effective_size / precise, std::min(effective_size, kSlowDraws) / effective) - 1;
    // A step discards the sample, so a sample that is nearly enough gets the benefit of the doubt.
    const bool centred = step.length <= std::max((lacking > 3 ? 1 : 1.5) * noise, kLongestLastStep);
    const bool mixed = lacking <= 0 && summary.worst.r_hat <= kMaxRHat;
    if (centred && mixed) {
      add_scaled(at, step.change);
      step.inverse.add(step.inverse, 1 / precise);
      return {std::move(at), std::move(step.inverse), std::move(sample)};
    }
    ensemble.require_mixing(sample, summary.worst);
    if (centred) {
      more = static_cast<std::size_t>(std::clamp(1.1 * lacking, 0.1, 1.0) * sample.length());
      continue;
    }
    add_scaled(at, step.change, std::min(1.0, kLongestStep / step.length));
    const std::uint64_t span = mixed ? sample.span() : sample.span() * 5 / 4;
    sample = {.interval = span / Ensemble::kDraws};
    more = Ensemble::kDraws;
  }
}

}  // namespace tiecast::ergm
