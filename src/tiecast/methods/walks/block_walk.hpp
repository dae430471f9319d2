#pragma once

#include <span>
#include <vector>

#include "tiecast/base/aligned.hpp"
#include "tiecast/base/context.hpp"
#include "tiecast/methods/walks/frontier.hpp"
#include "tiecast/methods/walks/sweep.hpp"

namespace tiecast {

/// The equation x = diag(scale) W x + e_root, and the steps that solve or truncate it.
template <class T>
struct WalkSystem {
  /// One relaxation factor per step. With all of them 1, x sums the walks up to that length.
  WalkSystem(Graph network, std::vector<T> node_scale, std::vector<double> step_factors);

  Graph graph;
  std::vector<T> scale;
  std::vector<double> factors;
  /// Nodes around one hub come together, so that their neighbours are still in the cache. Short
  /// runs are then sorted by degree, so that the processor predicts the end of each node's loop.
  std::vector<NodeId> sweep_order;
  SweepArcs arcs;
};

/// The factors of Chebyshev's iteration for a spectrum within ±radius, to the given error.
std::vector<double> chebyshev_factors(double radius, double error);

/// Solves a WalkSystem for a block of roots at once, one root per vector lane.
template <class T>
class BlockWalk {
 public:
  static constexpr std::size_t kLanes = kSweepLanes<T>;

  explicit BlockWalk(const WalkSystem<T>& system);

  /// Only nodes below `authors` are reported.
  void solve(std::span<const NodeId> roots, NodeId authors, const Context& context);

  /// The authors within reach of any root, in rising order.
  [[nodiscard]] std::span<const NodeId> authors() const { return authors_; }
  /// x for one root, beside authors().
  [[nodiscard]] std::span<const T> values(std::size_t lane) const {
    return {previous_.data() + lane * authors_.size(), authors_.size()};
  }

 private:
  void clear();
  void transpose(NodeId authors);

  const WalkSystem<T>& system_;
  AlignedVector<T> current_;
  AlignedVector<T> previous_;
  Frontier frontier_;
  std::vector<NodeId> authors_;
};

}  // namespace tiecast
