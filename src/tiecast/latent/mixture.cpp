#include "tiecast/latent/mixture.hpp"

#include <algorithm>
#include <limits>
#include <numbers>

namespace tiecast::latent {
namespace {

/// Means by k-means++: each is an author, drawn by the squared distance from those before.
Mixture seeded_mixture(const Parameters& at, std::size_t clusters, double variance,
                       Random& random) {
  Mixture mixture{
      at.dimensions, {}, Vector(clusters, variance / clusters), Vector(clusters, 1.0 / clusters)};
  mixture.membership.resize(at.authors());
  Vector nearest(at.authors(), std::numeric_limits<float>::max());
  for (std::size_t g = 0; g < clusters; ++g) {
    double left = random.uniform() * std::accumulate(nearest.begin(), nearest.end(), 0.0);
    NodeId chosen = 0;
    while (chosen + 1 < at.authors() && left > nearest[chosen]) left -= nearest[chosen++];
    mixture.means.insert(mixture.means.end(), at[chosen], at[chosen] + at.dimensions);
    for (NodeId u = 0; u < at.authors(); ++u) {
      nearest[u] = std::min(nearest[u], mixture.squared_distance(at[u], g));
    }
  }
  return mixture;
}

/// One step of EM. Returns the log-likelihood before it.
double improve_mixture(Mixture& mixture, const Parameters& at, double overall_variance) {
  const std::size_t d = at.dimensions;
  Vector counts(mixture.size(), 1e-9);
  Vector squares(mixture.size());
  Vector sums(mixture.means.size());
  Vector chances(mixture.size());
  double log_likelihood = 0;
  for (NodeId u = 0; u < at.authors(); ++u) {
    log_likelihood += mixture.chances(at[u], chances);
    mixture.membership[u] = std::ranges::max_element(chances) - chances.begin();
    for (std::size_t g = 0; g < mixture.size(); ++g) {
      counts[g] += chances[g];
      squares[g] += chances[g] * mixture.squared_distance(at[u], g);
      for (std::size_t k = 0; k < d; ++k) sums[g * d + k] += chances[g] * at[u][k];
    }
  }
  // One imagined member at a distance keeps a cluster from shrinking onto a single author.
  const double imagined = overall_variance / std::pow(mixture.size(), 2.0 / d);
  for (std::size_t g = 0; g < mixture.size(); ++g) {
    for (std::size_t k = 0; k < d; ++k) mixture.means[g * d + k] = sums[g * d + k] / counts[g];
    mixture.variances[g] = (squares[g] / d + imagined) / (counts[g] + 1);
    mixture.shares[g] = counts[g] / at.authors();
  }
  return log_likelihood;
}

}  // namespace

double Mixture::squared_distance(const float* point, std::size_t cluster) const {
  double square = 0;
  for (std::size_t k = 0; k < dimensions; ++k) {
    const double gap = point[k] - means[cluster * dimensions + k];
    square += gap * gap;
  }
  return square;
}

double Mixture::chances(const float* point, std::span<double> of_cluster) const {
  for (std::size_t g = 0; g < size(); ++g) {
    of_cluster[g] = std::log(shares[g]) - squared_distance(point, g) / (2 * variances[g]) -
                    dimensions * std::log(2 * std::numbers::pi * variances[g]) / 2;
  }
  const double highest = std::ranges::max(of_cluster);
  double sum = 0;
  for (double& chance : of_cluster) {
    chance = std::exp(chance - highest);
    sum += chance;
  }
  for (double& chance : of_cluster) chance /= sum;
  return highest + std::log(sum);
}

FittedMixture fit_mixture(const Parameters& at, std::size_t clusters, Random random) {
  constexpr int kMostSteps = 100;
  const int runs = at.authors() <= 2000 ? 10 : 3;
  const double values = static_cast<double>(at.authors()) * at.dimensions;
  Mixture one{at.dimensions, Vector(at.dimensions), {1e-9}, {1}};
  one.membership.resize(at.authors());
  for (NodeId u = 0; u < at.authors(); ++u)
    one.variances[0] += one.squared_distance(at[u], 0) / values;
  const double variance = one.variances[0];
  if (clusters == 0) return {one, -values * (1 + std::log(2 * std::numbers::pi * variance)) / 2};

  FittedMixture best{one, -std::numeric_limits<double>::infinity()};
  for (int run = 0; run < runs; ++run) {
    FittedMixture fit{seeded_mixture(at, clusters, variance, random), -1e300};
    for (int step = 0; step < kMostSteps; ++step) {
      const double before = fit.log_likelihood;
      fit.log_likelihood = improve_mixture(fit.mixture, at, variance);
      if (std::abs(fit.log_likelihood - before) < 1e-5 * values) break;
    }
    if (run == 0 || fit.log_likelihood > best.log_likelihood) best = std::move(fit);
  }
  return best;
}

}  // namespace tiecast::latent
