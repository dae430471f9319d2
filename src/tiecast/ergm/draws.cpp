#include "tiecast/ergm/draws.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tiecast::ergm {
namespace {

Mixing mixing_along(const Draws& draws, const Vector& axis) {
  std::vector<Vector> series(draws.size());
  for (std::size_t c = 0; c < draws.size(); ++c) {
    for (const Vector& draw : draws[c]) series[c].push_back(dot(draw, axis));
  }
  return mixing_of(series);
}

}  // namespace

void Sample::thin() {
  for (std::vector<Vector>& chain : draws) {
    std::vector<Vector> kept;
    for (std::size_t i = 1 + chain.size() % 2; i < chain.size(); i += 2) kept.push_back(chain[i]);
    chain = std::move(kept);
  }
  interval *= 2;
}

// Autocorrelations come from the variogram over the variance of all half-chains, so chains that
// drift or disagree get a small size. They are summed in pairs for as long as a pair is positive.
Mixing mixing_of(const std::vector<Vector>& series) {
  const std::size_t length = series[0].size() / 2;
  std::vector<std::span<const double>> halves;
  for (const Vector& chain : series) {
    halves.emplace_back(chain.data(), length);
    halves.emplace_back(chain.data() + length, length);
  }
  const auto count = static_cast<double>(halves.size());
  Vector means;
  double within = 0;
  for (const auto half : halves) {
    means.push_back(std::accumulate(half.begin(), half.end(), 0.0) / length);
    for (const double x : half) within += (x - means.back()) * (x - means.back());
  }
  within /= count * (length - 1);
  const double mean = std::accumulate(means.begin(), means.end(), 0.0) / count;
  double variance = within * (length - 1) / length;
  for (const double x : means) variance += (x - mean) * (x - mean) / (count - 1);
  if (!(within > 1e-20 * mean * mean)) return {};

  const auto correlation = [&](std::size_t lag) {
    double sum = 0;
    for (const auto half : halves) {
      for (std::size_t i = lag; i < length; ++i) {
        sum += (half[i] - half[i - lag]) * (half[i] - half[i - lag]);
      }
    }
    return 1 - sum / (2 * variance * count * (length - lag));
  };
  double time = -1;
  for (std::size_t lag = 0; lag + 1 < length; lag += 2) {
    const double both = correlation(lag) + correlation(lag + 1);
    if (both <= 0) break;
    time += 2 * both;
  }
  return {count * length / std::max(time, 1.0), std::sqrt(variance / within)};
}

DrawSummary::DrawSummary(const Draws& draws) : mean(draws[0][0].size()), covariance(mean.size()) {
  const auto count = static_cast<double>(draws.size() * draws[0].size());
  for (const auto& chain : draws) {
    for (const Vector& draw : chain) add_scaled(mean, draw, 1 / count);
  }
  for (const auto& chain : draws) {
    for (Vector draw : chain) {
      add_scaled(draw, mean, -1);
      covariance.add_outer(draw.data(), 1 / (count - 1));
    }
  }
  worst.effective_size = count;
  const Spectrum spectrum(covariance);
  const Matrix inverse = spectrum.inverse();
  for (std::size_t k = 0; k < mean.size(); ++k) {
    Vector alone(mean.size());
    alone[k] = 1;
    mixing.push_back(mixing_along(draws, alone));
    estimates.push_back(mixing_along(draws, inverse * alone));
    for (const Mixing one :
         {mixing.back(), estimates.back(), mixing_along(draws, spectrum.axes()[k])}) {
      worst = {std::min(worst.effective_size, one.effective_size),
               std::max(worst.r_hat, one.r_hat)};
    }
  }
}

NewtonStep::NewtonStep(const DrawSummary& summary, Vector observed)
    : inverse(Spectrum(summary.covariance).inverse()) {
  add_scaled(observed, summary.mean, -1);
  change = inverse * observed;
  length = std::sqrt(dot(change, observed));
}

}  // namespace tiecast::ergm
