#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tiecast/methods/walks/sweep.hpp"

namespace tiecast {

/// A graph in the order of a sweep.
struct SweepLayout {
  explicit SweepLayout(Graph network);

  Graph graph;
  /// Nodes around one hub come together, so that their neighbours are still in the cache. Short
  /// runs are then sorted by degree, so that the processor predicts the end of each node's loop.
  IdLists components;
  std::vector<std::uint32_t> component_of;
  SweepArcs arcs;
};

/// The nodes that walks from some roots may have reached. The layout must outlive it.
class Frontier {
 public:
  explicit Frontier(const SweepLayout& layout)
      : layout_(layout), is_reached_(layout.graph.node_count()) {}

  void start(std::span<const NodeId> roots);
  /// Returns whether the nodes have changed.
  bool step();
  /// Takes in the roots' whole components, in the order of a sweep.
  void fill();

  [[nodiscard]] std::span<const NodeId> nodes() const { return reached_; }

 private:
  const SweepLayout& layout_;
  /// All zero once the frontier is full.
  std::vector<std::uint8_t> is_reached_;
  std::vector<NodeId> reached_;
  std::size_t expanded_ = 0;
  std::vector<std::uint32_t> components_;
  std::size_t reachable_ = 0;
  bool full_ = true;
};

}  // namespace tiecast
