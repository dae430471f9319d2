#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "tiecast/base/aligned.hpp"
#include "tiecast/graph/graph.hpp"

namespace tiecast {

/// Sums by node like SparseRow's, in a hash table sized to the row. It stays in the cache however
/// many nodes there are.
class alignas(kAlignment) HashedRow {
 public:
  explicit HashedRow(std::size_t node_count) : node_count_(node_count) {}

  /// Makes room for `most` distinct nodes. The row must be empty.
  void reserve(std::size_t most) {
    // Mostly empty, because a second probe costs a mispredicted branch.
    const int bits = std::bit_width(std::max<std::size_t>(most, 32) * 4);
    const std::size_t slots = std::min(std::size_t{1} << bits, node_count_);
    // With more additions than nodes, it is quicker to look at every sum than to list them.
    dense_ = most >= node_count_;
    // With a slot for every node, each takes its own.
    factor_ = slots == node_count_ ? 1 : 0x9e3779b1U;
    shift_ = slots == node_count_ ? 0 : 32 - bits;
    if (slots > nodes_.size()) {
      nodes_.resize(slots, kNoNode);
      sums_.resize(slots);
      touched_.resize(slots + 1);
    }
  }

  /// Adds amount(i) to each targets[i] that is at least `lowest`. Unless that is 0, they are
  /// sorted.
  template <class Amount>
  void add_from(NodeId lowest, std::span<const NodeId> targets, Amount amount) {
    NodeId* const nodes = nodes_.data();
    double* const sums = sums_.data();
    if (dense_) {
      lowest_ = std::min(lowest_, lowest);
      for (std::size_t i = targets.size(); i > 0 && targets[i - 1] >= lowest; --i)
        sums[targets[i - 1]] += amount(i - 1);
      return;
    }
    std::uint32_t* next = touched_.data() + count_;
    const std::uint32_t factor = factor_;
    const int shift = shift_;
    for (std::size_t i = targets.size(); i > 0 && targets[i - 1] >= lowest; --i) {
      const NodeId v = targets[i - 1];
      std::uint32_t slot = (v * factor) >> shift;
      // One branch for "neither v nor free", since which of the two it is cannot be predicted.
      while (std::min(nodes[slot] ^ v, ~nodes[slot]) != 0) slot = (slot + 1) & (~0U >> shift);
      *next = slot;
      next += static_cast<std::size_t>(std::exchange(nodes[slot], v) == kNoNode);
      sums[slot] += amount(i - 1);
    }
    count_ = next - touched_.data();
  }

  /// Calls visit(v, sum) for each touched node, and clears the row.
  template <class Visit>
  void drain(Visit visit) {
    for (std::size_t v = std::exchange(lowest_, kNoNode); v < node_count_; ++v) {
      touched_[count_] = v;
      count_ += static_cast<std::size_t>(sums_[v] != 0);
    }
    if (dense_) {
      for (const NodeId v : std::span(touched_.data(), std::exchange(count_, 0)))
        visit(v, std::exchange(sums_[v], 0));
    }
    for (const std::uint32_t slot : std::span(touched_.data(), std::exchange(count_, 0))) {
      visit(std::exchange(nodes_[slot], kNoNode), std::exchange(sums_[slot], 0));
    }
  }

 private:
  std::size_t node_count_;
  std::vector<NodeId> nodes_;
  std::vector<double> sums_;
  std::vector<std::uint32_t> touched_;
  std::size_t count_ = 0;
  std::uint32_t factor_ = 1;
  int shift_ = 0;
  bool dense_ = false;
  /// In a dense row, the lowest node that may have a sum.
  NodeId lowest_ = kNoNode;
};

}  // namespace tiecast
