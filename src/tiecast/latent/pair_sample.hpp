#pragma once

#include <algorithm>
#include <vector>

#include "tiecast/base/random.hpp"
#include "tiecast/latent/tiles.hpp"

namespace tiecast::latent {

/// Weighted pairs of authors, whose sums are unbiased for sums over all pairs.
struct PairSample {
  /// The authors, in the order of their lanes.
  std::vector<NodeId> order;
  std::vector<TilePair> pairs;

  /// Calls visit(u, v, weight) for each pair in it.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const auto [first, second, weight] : pairs) {
      const std::size_t end = std::min(order.size(), (second + 1) * kTile);
      for (std::size_t i = first * kTile; i < std::min(order.size(), (first + 1) * kTile); ++i) {
        for (std::size_t j = first == second ? i + 1 : second * kTile; j < end; ++j) {
          visit(order[i], order[j], weight);
        }
      }
    }
  }
};

PairSample all_pairs(NodeId authors);

/// Every pair that is near enough to matter at these parameters, and a sample of the others. It has
/// a bounded number of pairs for each author.
PairSample nearby_pairs(const Specification& model, const Parameters& at, Random& random);

}  // namespace tiecast::latent
