// The likelihood sees only distances, so every draw may be turned and shifted in its own way.
#include <Eigen/SVD>
#include <algorithm>

#include "tiecast/latent/ascent.hpp"
#include "tiecast/latent/likelihood.hpp"
#include "tiecast/latent/summary/summary.hpp"

namespace tiecast::latent {
namespace {

using Square = Eigen::MatrixXd;
using Decomposition = Eigen::JacobiSVD<Square, Eigen::NoQRPreconditioner>;
using Point = std::array<double, kMostSampledDimensions>;

Point centre_of(const Parameters& at) {
  Point centre{};
  for (NodeId u = 0; u < at.authors(); ++u) {
    for (std::size_t k = 0; k < at.dimensions; ++k) centre[k] += at[u][k];
  }
  for (double& value : centre) value /= at.authors();
  return centre;
}

Decomposition cross_products(const Parameters& a, const Parameters& b) {
  const Point centre = centre_of(a);
  Square sums = Square::Zero(a.dimensions, a.dimensions);
  for (NodeId u = 0; u < a.authors(); ++u) {
    for (std::size_t k = 0; k < a.dimensions; ++k) {
      for (std::size_t l = 0; l < a.dimensions; ++l) sums(k, l) += (a[u][k] - centre[k]) * b[u][l];
    }
  }
  return Decomposition(sums, Eigen::ComputeFullU | Eigen::ComputeFullV);
}

void turn(Parameters& at, const Square& rotation, const Point& new_centre) {
  const Point centre = centre_of(at);
  for (NodeId u = 0; u < at.authors(); ++u) {
    Point turned = new_centre;
    for (std::size_t k = 0; k < at.dimensions; ++k) {
      for (std::size_t l = 0; l < at.dimensions; ++l)
        turned[l] += (at[u][k] - centre[k]) * rotation(k, l);
    }
    std::copy_n(turned.begin(), at.dimensions, at[u]);
  }
}

}  // namespace

void align(Parameters& moved, const Parameters& target) {
  const Decomposition svd = cross_products(moved, target);
  turn(moved, svd.matrixU().lazyProduct(svd.matrixV().transpose()), centre_of(target));
}

void to_principal_axes(Parameters& at) {
  turn(at, cross_products(at, at).matrixU(), {});
}

Parameters aligned_mean(std::span<const Draw> draws) {
  Parameters mean = draws.back().parameters;
  for (int round = 0; round < 2; ++round) {
    Parameters next(mean.authors(), mean.dimensions, mean.coefficients.size() - 1);
    for (const Draw& draw : draws) {
      Parameters moved = draw.parameters;
      align(moved, mean);
      for (std::size_t i = 0; i < next.rows.size(); ++i)
        next.rows[i] += moved.rows[i] / draws.size();
      ergm::add_scaled(next.coefficients, moved.coefficients, 1.0 / draws.size());
    }
    mean = std::move(next);
  }
  return mean;
}

Parameters closest_parameters(const Specification& model, std::vector<Link> chances,
                              Parameters start, const Context& context) {
  constexpr std::size_t kSteps = 600;
  const ergm::Matrix products = design_products(model);
  Vector scales(products.size());
  for (std::size_t k = 0; k < scales.size(); ++k) scales[k] = std::sqrt(products(k, k));
  Likelihood likelihood(std::move(chances), model.covariates);
  likelihood.use(all_pairs(start.authors()));
  Ascent ascent(0.2, kSteps);
  Parameters gradient;
  for (std::size_t step = 0; step < kSteps; ++step) {
    context.check_cancelled();
    likelihood.evaluate(start, gradient, false);
    for (NodeId u = 0; u < start.authors() && !model.sociality; ++u)
      gradient[u][start.dimensions] = 0;
    ascent.step(start, gradient, scales);
  }
  return start;
}

Vector position_radii(std::span<const Draw> draws, const Parameters& positions) {
  std::vector<std::vector<float>> squares(positions.authors(), std::vector<float>(draws.size()));
  for (std::size_t i = 0; i < draws.size(); ++i) {
    Parameters moved = draws[i].parameters;
    align(moved, positions);
    for (NodeId u = 0; u < moved.authors(); ++u) {
      for (std::size_t k = 0; k < moved.dimensions; ++k) {
        squares[u][i] += std::pow(moved[u][k] - positions[u][k], 2);
      }
    }
  }
  Vector radii(squares.size());
  for (std::size_t u = 0; u < radii.size(); ++u) {
    const auto edge = squares[u].begin() + draws.size() * 19 / 20;
    std::ranges::nth_element(squares[u], edge);
    radii[u] = std::sqrt(*edge);
  }
  return radii;
}

}  // namespace tiecast::latent
