#pragma once

#include <cstdint>
#include <vector>

#include "tiecast/base/random.hpp"
#include "tiecast/latent/model.hpp"

namespace tiecast::latent {

inline constexpr std::size_t kMostClusters = 50;

/// Spherical normal distributions of points, and the one that each point belongs to.
struct Mixture {
  std::size_t dimensions = 0;
  /// By cluster, then by dimension.
  Vector means;
  Vector variances;
  Vector shares;
  std::vector<std::uint8_t> membership;

  [[nodiscard]] std::size_t size() const { return shares.size(); }
  [[nodiscard]] double squared_distance(const float* point, std::size_t cluster) const;
  /// Writes the point's chance of each cluster, and returns the log of its density.
  double chances(const float* point, std::span<double> of_cluster) const;
};

struct FittedMixture {
  Mixture mixture;
  double log_likelihood;
};

/// The best of several runs of EM on the positions. With no clusters, one normal at the origin.
FittedMixture fit_mixture(const Parameters& at, std::size_t clusters, Random random);

}  // namespace tiecast::latent
