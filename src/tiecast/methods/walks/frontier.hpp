#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tiecast/graph/graph.hpp"

namespace tiecast {

/// The nodes that walks from some roots have reached. The graph and the order must outlive it.
class Frontier {
 public:
  Frontier(const Graph& graph, std::span<const NodeId> sweep_order)
      : graph_(graph), sweep_order_(sweep_order), is_reached_(graph.node_count()) {}

  void start(std::span<const NodeId> roots);
  void step();

  [[nodiscard]] std::span<const NodeId> nodes() const { return reached_; }
  [[nodiscard]] bool has(NodeId v) const { return is_reached_[v] != 0; }

 private:
  const Graph& graph_;
  std::span<const NodeId> sweep_order_;
  std::vector<std::uint8_t> is_reached_;
  std::vector<NodeId> reached_;
  std::size_t expanded_ = 0;
};

}  // namespace tiecast
