#include "tiecast/latent/population.hpp"

#include <algorithm>

namespace tiecast::latent {
namespace {

/// Marsaglia and Tsang's method, with a scale of 1.
double gamma_draw(double shape, Random& random) {
  if (shape < 1) {
    const double boost = std::pow(1 - random.uniform(), 1 / shape);
    return boost * gamma_draw(shape + 1, random);
  }
  const double d = shape - 1.0 / 3;
  while (true) {
    const double x = random.normal();
    const double v = std::pow(1 + x / std::sqrt(9 * d), 3);
    if (v > 0 && std::log(1 - random.uniform()) < x * x / 2 + d * (1 - v + std::log(v)))
      return d * v;
  }
}

}  // namespace

Population Population::of_positions(Mixture start, std::size_t clusters) {
  const auto authors = static_cast<double>(start.membership.size());
  const double size = authors / start.size();
  const double power = 2.0 / start.dimensions;
  const Prior prior{std::pow(size, power) / 8, std::sqrt(size),
                    clusters > 0 ? std::pow(authors, power) / 4 : 0, std::sqrt(size)};
  return {0, std::move(start), prior};
}

Population Population::of_socialities(const Parameters& start) {
  return {start.dimensions, {1, {0}, {1}, {1}, std::vector<std::uint8_t>(start.authors())}, {1, 3}};
}

// The normal densities' constants cancel against the Jacobian of the authors' values. That of the
// means is left, and comes off the degrees of freedom.
double Population::stretched_freedom() const {
  return prior_.freedom - (clustered() ? static_cast<double>(mixture_.dimensions) : 0);
}

double Population::squared_means() const {
  return clustered() ? ergm::dot(mixture_.means, mixture_.means) / prior_.mean_variance : 0;
}

double Population::log_density(const Parameters& at) const {
  double sum = squared_means();
  for (NodeId u = 0; u < at.authors(); ++u) {
    sum += mixture_.squared_distance(at[u] + begin_, mixture_.membership[u]) / variance_of(u);
  }
  for (const double variance : mixture_.variances) {
    sum += stretched_freedom() * std::log(variance) + prior_.freedom * prior_.variance / variance;
  }
  return -sum / 2;
}

double Population::add_gradient(const Parameters& at, Parameters& gradient) const {
  const std::size_t d = mixture_.dimensions;
  std::array<double, kMostClusters> precisions;
  double slope = -squared_means();
  for (std::size_t g = 0; g < mixture_.size(); ++g) {
    precisions[g] = 1 / mixture_.variances[g];
    slope += prior_.freedom * prior_.variance * precisions[g] - stretched_freedom();
  }
  const NodeId authors = at.authors();
  for (NodeId u = 0; u < authors; ++u) {
    const std::size_t g = mixture_.membership[u];
    const float* values = at[u] + begin_;
    float* slopes = gradient[u] + begin_;
    float own = 0;
    for (std::size_t k = 0; k < d; ++k) {
      own += values[k] * slopes[k];
      slopes[k] -= (values[k] - mixture_.means[g * d + k]) * precisions[g];
    }
    slope += own;
  }
  return slope;
}

double Population::stiffness() const {
  double sum = squared_means();
  for (const double variance : mixture_.variances) {
    sum += prior_.freedom * std::max(1.0, prior_.variance / variance);
  }
  return 2 * sum;
}

void Population::stretch(double factor) {
  for (double& mean : mixture_.means) mean *= factor;
  for (double& variance : mixture_.variances) variance *= factor * factor;
}

void Population::resample_clusters(const Parameters& at, Random& random) {
  const std::size_t d = mixture_.dimensions;
  Vector counts(mixture_.size());
  Vector sums(mixture_.means.size());
  Vector chances(mixture_.size());
  for (NodeId u = 0; u < at.authors(); ++u) {
    mixture_.chances(at[u], chances);
    std::size_t g = 0;
    for (double left = random.uniform(); g + 1 < chances.size() && left > chances[g]; ++g) {
      left -= chances[g];
    }
    mixture_.membership[u] = g;
    ++counts[g];
    for (std::size_t k = 0; k < d; ++k) sums[g * d + k] += at[u][k];
  }
  for (std::size_t g = 0; g < mixture_.size(); ++g) {
    const double precision = counts[g] / mixture_.variances[g] + 1 / prior_.mean_variance;
    for (std::size_t k = g * d; k < (g + 1) * d; ++k) {
      mixture_.means[k] =
          sums[k] / mixture_.variances[g] / precision + random.normal() / std::sqrt(precision);
    }
    mixture_.shares[g] = gamma_draw(prior_.concentration + counts[g], random);
  }
  const double total = std::accumulate(mixture_.shares.begin(), mixture_.shares.end(), 0.0);
  for (double& share : mixture_.shares) share /= total;
}

void Population::resample(const Parameters& at, Random& random) {
  if (clustered()) resample_clusters(at, random);
  Vector freedoms(mixture_.size(), prior_.freedom);
  Vector squares(mixture_.size(), prior_.freedom * prior_.variance);
  for (NodeId u = 0; u < at.authors(); ++u) {
    const std::size_t g = mixture_.membership[u];
    freedoms[g] += mixture_.dimensions;
    squares[g] += mixture_.squared_distance(at[u] + begin_, g);
  }
  for (std::size_t g = 0; g < mixture_.size(); ++g) {
    mixture_.variances[g] = squares[g] / (2 * gamma_draw(freedoms[g] / 2, random));
  }
}

}  // namespace tiecast::latent
