#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "tiecast/base/lists.hpp"

namespace tiecast {

using NodeId = std::uint32_t;
inline constexpr NodeId kNoNode = std::numeric_limits<NodeId>::max();

/// Weights stay in this range, so that their products and ratios fit single precision.
inline constexpr double kMinWeight = 1e-15;
inline constexpr double kMaxWeight = 1e15;

struct Pair {
  NodeId u;
  NodeId v;
  auto operator<=>(const Pair&) const = default;
};

struct Link {
  NodeId u;
  NodeId v;
  float weight = 1;
};

/// An immutable undirected graph without self-loops, as sorted CSR. Copies share their memory.
class Graph {
 public:
  Graph() = default;
  /// `neighbors` is symmetric and sorted. `weights` runs beside its items; empty means all 1.
  /// `strengths`, if given, spares strength() from reading the weights.
  explicit Graph(IdLists neighbors, SharedArray<float> weights = {},
                 SharedArray<double> strengths = {})
      : neighbors_(std::move(neighbors)),
        weights_(std::move(weights)),
        strengths_(std::move(strengths)) {}

  /// Repeats add up, in either direction. Self-loops are dropped.
  static Graph from_links(std::size_t node_count, std::span<const Link> links);

  [[nodiscard]] NodeId node_count() const { return static_cast<NodeId>(neighbors_.size()); }
  [[nodiscard]] std::uint64_t link_count() const { return neighbors_.items().size() / 2; }
  /// False where every weight is 1.
  [[nodiscard]] bool weighted() const { return !weights_.empty(); }

  [[nodiscard, gnu::always_inline]] std::span<const NodeId> neighbors(NodeId u) const {
    return neighbors_[u];
  }
  [[nodiscard]] std::uint32_t degree(NodeId u) const { return neighbors_.size_of(u); }
  /// Beside neighbors(u). Only if weighted().
  [[nodiscard]] std::span<const float> weights_of(NodeId u) const {
    const auto bounds = neighbors_.offsets().slice(u, u + 2);
    return weights_.slice(bounds[0], bounds[1]);
  }
  /// The sum of u's weights, in O(degree).
  [[nodiscard]] double strength(NodeId u) const;
  [[nodiscard]] bool linked(NodeId u, NodeId v) const;
  /// 0 without a link.
  [[nodiscard]] float weight(NodeId u, NodeId v) const;

  /// Calls visit(v, weight) for each neighbour of u, in rising order.
  template <class Visit>
  void for_each_neighbor(NodeId u, Visit visit) const {
    const std::span<const NodeId> targets = neighbors(u);
    if (weighted()) {
      const float* weight = weights_of(u).data();
      for (const NodeId v : targets) visit(v, *weight++);
    } else {
      for (const NodeId v : targets) visit(v, 1.0F);
    }
  }

  /// Each link once, with u < v, sorted.
  [[nodiscard]] std::vector<Link> links() const;
  [[nodiscard]] Graph unweighted() const { return Graph(neighbors_); }

  /// The raw arrays, for kernels.
  [[nodiscard]] const IdLists& adjacency() const { return neighbors_; }
  [[nodiscard]] const SharedArray<float>& weights() const { return weights_; }

 private:
  IdLists neighbors_;
  SharedArray<float> weights_;
  SharedArray<double> strengths_;
};

std::vector<double> strengths(const Graph& graph);
std::vector<NodeId> common_neighbors(const Graph& graph, NodeId u, NodeId v);

}  // namespace tiecast
