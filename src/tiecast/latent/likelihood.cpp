#include "tiecast/latent/likelihood.hpp"

#include <algorithm>
#include <utility>

namespace tiecast::latent {
namespace {

/// Adds the gradient of the links' log-odds, and returns their sum, both without the coefficients.
template <std::size_t kDimensions>
double add_links(std::span<const Link> links, const Parameters& at, Parameters& gradient) {
  const std::size_t dimensions = kDimensions > 0 ? kDimensions : at.dimensions;
  double sum = 0;
  for (const auto [u, v, weight] : links) {
    const float* mine = &at.rows[u * (dimensions + 1)];
    const float* theirs = &at.rows[v * (dimensions + 1)];
    float square = kLeastSquare;
    for (std::size_t k = 0; k < dimensions; ++k)
      square += (mine[k] - theirs[k]) * (mine[k] - theirs[k]);
    const float distance = std::sqrt(square);
    const float pull = weight / distance;
    float* my_slopes = &gradient.rows[u * (dimensions + 1)];
    float* their_slopes = &gradient.rows[v * (dimensions + 1)];
    for (std::size_t k = 0; k < dimensions; ++k) {
      const float force = pull * (theirs[k] - mine[k]);
      my_slopes[k] += force;
      their_slopes[k] -= force;
    }
    my_slopes[dimensions] += weight;
    their_slopes[dimensions] += weight;
    sum += weight * (mine[dimensions] + theirs[dimensions] - distance);
  }
  return sum;
}

}  // namespace

Likelihood::Likelihood(std::vector<Link> links, const PairCovariates& covariates)
    : links_(std::move(links)), covariates_(covariates), totals_(covariates.count + 1) {
  // Links that share no author follow each other, so that none waits for the last one's sums.
  std::ranges::stable_sort(links_, {}, [](const Link& link) { return link.v - link.u; });
  PairCovariates::Design design;
  for (const Link& link : links_) {
    covariates_.design(link.u, link.v, design);
    ergm::add_scaled(totals_, design, link.weight);
  }
}

void Likelihood::use(PairSample sample) {
  sample_ = std::move(sample);
  const std::size_t count = covariates_.count;
  const std::vector<NodeId>& order = sample_.order;
  cells_.assign(sample_.pairs.size() * kTileCells * count, 0);
  std::array<double, kMostCovariates> values{};
  for (std::size_t at = 0; at < sample_.pairs.size() && count > 0; ++at) {
    for (std::size_t cell = 0; cell < kTileCells; ++cell) {
      const std::size_t i = sample_.pairs[at].first * kTile + cell / kTile;
      const std::size_t j = sample_.pairs[at].second * kTile + cell % kTile;
      if (i >= j || j >= order.size()) continue;
      covariates_.of_pair(order[i], order[j], values.data());
      float* lane = &cells_[at * count * kTileCells + cell];
      for (std::size_t k = 0; k < count; ++k) lane[k * kTileCells] = static_cast<float>(values[k]);
    }
  }
}

double Likelihood::evaluate(const Parameters& at, Parameters& gradient, bool with_value) {
  gradient.dimensions = at.dimensions;
  gradient.rows.assign(at.rows.size(), 0);
  gradient.coefficients = totals_;
  tiles_.pack(at, sample_.order);
  tile_gradient_.clear_like(tiles_);
  const double absent = sum_tiles({tiles_, sample_.pairs, at.coefficients, cells_.data(),
                                   tile_gradient_, gradient.coefficients, with_value});
  tile_gradient_.add_to(gradient, sample_.order);
  const double present =
      at.dimensions == 2 ? add_links<2>(links_, at, gradient) : add_links<0>(links_, at, gradient);
  return with_value ? absent + present + ergm::dot(totals_, at.coefficients) : 0;
}

}  // namespace tiecast::latent
