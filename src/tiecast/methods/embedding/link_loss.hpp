#pragma once

#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/graph/graph.hpp"
#include "tiecast/learn/matrix.hpp"

namespace tiecast::embedding {

/// A pair's logit is its dot product less this. Dot products cannot be negative on average, so
/// without it the typical non-link could get no chance below one half.
inline constexpr float kLogitOffset = 3;

/// Binary cross-entropy of dot products, for a graph's links against fresh random non-links.
class LinkLoss {
 public:
  explicit LinkLoss(Graph graph);

  /// The loss summed over pairs, where the non-links that `seed` picks together weigh about as
  /// much as the links. `gradient` becomes its derivative by the vectors.
  double evaluate(const learn::Matrix& vectors, std::uint64_t seed, learn::Matrix& gradient,
                  const Context& context) const;

 private:
  class Seating;

  /// Each returns its part of the loss twice over.
  double set_links(const learn::Matrix& vectors, learn::Matrix& gradient,
                   const Context& context) const;
  double add_non_links(const Seating& seating, const learn::Matrix& vectors,
                       learn::Matrix& gradient, const Context& context) const;

  Graph graph_;
  std::vector<NodeId> nodes_;
};

}  // namespace tiecast::embedding
