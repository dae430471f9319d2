#pragma once

#include <cstdint>
#include <vector>

#include "tiecast/ergm/matrix.hpp"

namespace tiecast::ergm {

/// Sampled statistics: by chain, then by draw. All chains have the same number of draws.
using Draws = std::vector<std::vector<Vector>>;

/// Draws at one set of coefficients.
struct Sample {
  Draws draws;
  /// The proposals between two draws.
  std::uint64_t interval = 1;

  [[nodiscard]] std::size_t length() const { return draws.empty() ? 0 : draws[0].size(); }
  /// The proposals that each chain has made for it.
  [[nodiscard]] std::uint64_t span() const { return interval * length(); }
  /// Drops every other draw, and keeps the last.
  void thin();
};

inline constexpr double kMaxRHat = 1.1;

/// How well chains have mixed in one quantity.
struct Mixing {
  /// The number of independent draws that would be as precise.
  double effective_size = 0;
  /// The spread of all draws over that within half-chains. Near 1 once the chains agree.
  double r_hat = 1;
};

/// `series` is by chain, then by draw. A constant has no effective draws.
Mixing mixing_of(const std::vector<Vector>& series);

struct DrawSummary {
  explicit DrawSummary(const Draws& draws);

  Vector mean;
  Matrix covariance;
  /// By statistic.
  std::vector<Mixing> mixing;
  /// By coefficient: that of the combination of statistics which decides its estimate. It is often
  /// the quickest, since the slow swings of a network are wide and so say little.
  std::vector<Mixing> estimates;
  /// The worst over those, the statistics and their principal axes, which can be much slower.
  Mixing worst;
};

/// The step in the coefficients that would centre a sample on the observed statistics.
struct NewtonStep {
  NewtonStep(const DrawSummary& summary, Vector observed);

  /// Of the sample's covariance.
  Matrix inverse;
  Vector change;
  /// In standard deviations.
  double length;
};

}  // namespace tiecast::ergm
