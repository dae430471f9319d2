// Hoff's distance model. Pairs are independent, and the log-odds of a link between u and v are
// intercept + coefficients · covariates(u, v) + sociality(u) + sociality(v) − distance(u, v).
#pragma once

#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

#include "tiecast/ergm/matrix.hpp"
#include "tiecast/graph/graph.hpp"

namespace tiecast::latent {

using ergm::Vector;

inline constexpr std::size_t kMostDimensions = 64;
/// For the posterior, whose search for nearby pairs stops paying in more.
inline constexpr std::size_t kMostSampledDimensions = 8;
inline constexpr std::size_t kMostCovariates = 32;
/// Added to a squared distance, so that two authors in one place divide by no zero.
inline constexpr float kLeastSquare = 1e-12F;

struct PairCovariates {
  std::size_t count = 0;
  /// Writes `count` values. It is symmetric, and called from any thread.
  std::function<void(NodeId u, NodeId v, double* values)> of_pair = {};

  using Design = std::array<double, kMostCovariates + 1>;
  /// 1 for the intercept, and then the covariates.
  void design(NodeId u, NodeId v, Design& row) const {
    row[0] = 1;
    if (count > 0) of_pair(u, v, &row[1]);
  }
};

struct Specification {
  /// Without weights.
  Graph graph;
  PairCovariates covariates = {};
  std::size_t dimensions = 2;
  /// With 0, positions come from one normal distribution around the origin.
  std::size_t clusters = 0;
  bool sociality = true;
};

inline double logistic(double log_odds) {
  return 1 / (1 + std::exp(-log_odds));
}

/// Minus the log of the chance of no link.
inline double softplus(double log_odds) {
  return std::fmax(log_odds, 0) + std::log1p(std::exp(-std::abs(log_odds)));
}

/// All that the likelihood depends on, or the derivatives by it.
struct Parameters {
  Parameters() = default;
  Parameters(std::size_t author_count, std::size_t dimension_count, std::size_t covariates = 0)
      : dimensions(dimension_count), rows(author_count * width()), coefficients(covariates + 1) {}

  std::size_t dimensions = 0;
  /// For each author, the position and then the sociality.
  std::vector<float> rows;
  /// The intercept comes first.
  Vector coefficients;

  [[nodiscard]] std::size_t width() const { return dimensions + 1; }
  [[nodiscard]] NodeId authors() const { return rows.size() / width(); }
  float* operator[](NodeId u) { return rows.data() + u * width(); }
  const float* operator[](NodeId u) const { return rows.data() + u * width(); }
  [[nodiscard]] float sociality(NodeId u) const { return (*this)[u][dimensions]; }

  [[nodiscard]] float distance(NodeId u, NodeId v) const {
    const float* mine = (*this)[u];
    return std::sqrt(std::transform_reduce(mine, mine + dimensions, (*this)[v], kLeastSquare,
                                           std::plus(),
                                           [](float a, float b) { return (a - b) * (a - b); }));
  }
  [[nodiscard]] double log_odds(NodeId u, NodeId v, const PairCovariates::Design& design) const {
    return std::inner_product(coefficients.begin(), coefficients.end(), design.begin(),
                              double{sociality(u) + sociality(v) - distance(u, v)});
  }
};

}  // namespace tiecast::latent
