#include "tiecast/ergm/mcmc/bridge.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace tiecast::ergm {
namespace {

/// Gauss-Legendre quadrature on [0, 1], from the fitted end down: places and weights.
constexpr std::array<std::array<double, 2>, 8> kQuadrature{{{0.9801449282, 0.0506142681},
                                                            {0.8983332387, 0.1111905172},
                                                            {0.7627662050, 0.1568533229},
                                                            {0.5917173212, 0.1813418917},
                                                            {0.4082826788, 0.1813418917},
                                                            {0.2372337950, 0.1568533229},
                                                            {0.1016667613, 0.1111905172},
                                                            {0.0198550718, 0.0506142681}}};
/// By chain: the sweeps in which a point is reached, and the most that are then spent on it.
constexpr double kPilotSweeps = 12;
constexpr double kMostSweeps = 2048;

struct Slope {
  double mean = 0;
  double variance = 0;
  /// The standard error of the mean.
  double error = 0;
  double r_hat = 1;
};

class Bridge {
 public:
  Bridge(Ensemble& ensemble, const Vector& coefficients, const PseudoFit& independent)
      : ensemble_(ensemble), direction_(ensemble.terms().with_offsets(coefficients)) {
    const Terms& terms = ensemble.terms();
    const Vector known = terms.independent_part().with_offsets(independent.coefficients);
    auto next = known.begin();
    for (const Statistic& statistic : terms.statistics()) {
      start_.push_back(statistic.independent ? *next++ : 0);
    }
    add_scaled(direction_, start_, -1);
  }

  /// The taper grows along the path too.
  Slope slope_at(double place, double sweeps) {
    Vector coefficients = start_;
    add_scaled(coefficients, direction_, place);
    const Taper& whole = ensemble_.taper();
    Taper taper = whole;
    for (double& weight : taper.weights) weight *= place;
    const double observed = dot(direction_, ensemble_.observed_with_offsets());

    const auto draws = static_cast<std::size_t>(std::clamp(4 * sweeps, 64.0, 1024.0));
    const auto interval = static_cast<std::uint64_t>(sweeps * ensemble_.sweep() / draws) + 1;
    std::vector<Vector> series(Ensemble::kChains);
    ensemble_.grant(draws * interval);
    ensemble_.run("Finding the likelihood", draws * interval, [&](Ensemble::Walker& walker) {
      walker.lenient = true;
      walker.taper = &taper;
      for (std::size_t i = 0; i < draws; ++i) {
        walker.advance(coefficients, interval);
        const Vector& now = walker.chain.statistics();
        series[walker.index].push_back(observed - dot(direction_, now) + whole.penalty(now));
      }
    });
    return summary_of(series);
  }

 private:
  static Slope summary_of(const std::vector<Vector>& series) {
    const auto count = static_cast<double>(series.size() * series[0].size());
    Slope slope;
    for (const Vector& chain : series)
      slope.mean += std::reduce(chain.begin(), chain.end()) / count;
    for (const Vector& chain : series) {
      for (const double x : chain) slope.variance += (x - slope.mean) * (x - slope.mean) / count;
    }
    const Mixing mixing = mixing_of(series);
    slope.error = std::sqrt(slope.variance / std::max(mixing.effective_size, 1.0));
    slope.r_hat = mixing.r_hat;
    return slope;
  }

  Ensemble& ensemble_;
  Vector start_;
  Vector direction_;
};

}  // namespace

LogLikelihood bridge_log_likelihood(Ensemble& ensemble, const Vector& coefficients,
                                    const PseudoFit& independent) {
  Bridge bridge(ensemble, coefficients, independent);
  // 0.15 is well below a difference in AIC that matters. A larger network gets as many sweeps.
  const double wanted = std::max(0.15, 0.005 * std::sqrt(ensemble.sweep()));
  // But it may take only about twice as long as the fit did.
  const double affordable =
      std::max(2.0 * ensemble.spent(), 2e6) / (Ensemble::kChains * ensemble.sweep());
  // Each point's share of the work follows its part in the error of a short first run.
  std::vector<std::vector<Chain>> reached;
  Vector shares;
  for (const auto& [place, weight] : kQuadrature) {
    bridge.slope_at(place, kPilotSweeps / 3);
    shares.push_back(weight * bridge.slope_at(place, kPilotSweeps).error);
    reached.push_back(ensemble.snapshot());
  }
  const double total = std::reduce(shares.begin(), shares.end()) + 1e-12;
  const double all_sweeps = std::min(kPilotSweeps * std::pow(total / wanted, 2), affordable);

  double sum = independent.log_likelihood;
  double variance = 0;
  Slope last;
  for (std::size_t i = 0; i < kQuadrature.size(); ++i) {
    const auto [place, weight] = kQuadrature[i];
    ensemble.restore(std::move(reached[i]));
    double sweeps = std::max(all_sweeps * shares[i] / total, kPilotSweeps);
    Slope slope;
    do {
      if (sweeps > 3 * kMostSweeps && slope.r_hat > 1) {
        throw Unconverged("the chains do not mix between this model and an independent one");
      }
      slope = bridge.slope_at(place, std::min(sweeps, kMostSweeps));
      sweeps *= 4;
    } while (slope.r_hat > kMaxRHat);
    sum += weight * slope.mean;
    variance += std::pow(weight * slope.error, 2);
    if (i > 0) {
      // The slope falls as fast as its variance. A further fall is a jump somewhere in the gap.
      const double gap = kQuadrature[i - 1][0] - place;
      const double jump = slope.mean - last.mean - gap * std::max(slope.variance, last.variance) -
                          3 * (slope.error + last.error);
      variance += std::pow(std::max(jump, 0.0) * gap, 2) / 12;
    }
    last = slope;
  }
  return {sum, std::sqrt(variance)};
}

}  // namespace tiecast::ergm
