#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "tiecast/graph/graph.hpp"

namespace tiecast {

/// Finds the new links whose sums over common neighbours may reach a floor, sooner than the sums
/// could be made. The neighbours with most paths are passed over, and taken to be common ones.
/// Terms are rounded up to whole numbers, and each row counts on from where the last could have
/// ended, so nothing has to be cleared.
class PathSieve {
 public:
  explicit PathSieve(const Graph& graph)
      : offsets_(graph.adjacency().offsets()),
        targets_(graph.adjacency().items()),
        weights_(graph.weights()),
        counts_(graph.node_count()) {}

  /// Asks for the start of what the rows of these nodes will read.
  [[gnu::always_inline]] void expect(std::span<const NodeId> sources) const {
    for (const NodeId u : sources) __builtin_prefetch(targets_.data() + offsets_[u]);
    for (const NodeId u : sources) {
      for (const NodeId z : neighbors_of(u)) {
        __builtin_prefetch(&offsets_[z]);
        __builtin_prefetch(&counts_[z]);
      }
    }
  }

  /// Looks among the nodes from `lowest` on. A path adds term(w_uz, share(z, z's degree), w_zv).
  /// Returns false where scoring the finds one by one would cost more than the whole row.
  template <class Share, class Term>
  bool sift(NodeId u, NodeId lowest, double floor, const Share& share, const Term& term) {
    const std::span<const NodeId> neighbors = neighbors_of(u);
    if (neighbors.size() > kMostNeighbors) return false;
    std::uint64_t paths = 0;
    vias_.resize(neighbors.size());
    for (std::size_t i = 0; const NodeId z : neighbors) {
      const auto degree = static_cast<std::uint32_t>(offsets_[z + 1] - offsets_[z]);
      vias_[i++] = {offsets_[z + 1], degree, 1, share(z, degree)};
      paths += degree;
    }
    for (std::size_t i = 0; i < vias_.size() && !weights_.empty(); ++i)
      vias_[i].weight = weights_[offsets_[u] + i];
    const double rest = weights_.empty() ? pass_over(floor, paths, term) : floor;
    for (const Via& via : vias_) {
      __builtin_prefetch(&targets_[via.end - 1]);
      __builtin_prefetch(&targets_[via.end - 1 - std::min(via.degree / 2, 16U)]);
    }

    start_row(u);
    const double scale = kMark / rest;
    const auto whole = [scale](double amount) {
      return static_cast<std::uint32_t>(std::min(amount * scale + 1, 1.0 * kMark));
    };
    for (const Via& via : vias_) {
      if (weights_.empty()) {
        follow(via, lowest, [step = whole(term(1, via.share, 1))](std::uint64_t) { return step; });
      } else {
        follow(via, lowest, [&](std::uint64_t arc) {
          return whole(term(via.weight, via.share, weights_[arc]));
        });
      }
    }
    for (const NodeId v : found_) counts_[v] = base_;
    return found_.size() * (neighbors.size() + 8) < paths;
  }

  [[nodiscard]] std::span<const NodeId> found() const { return found_; }

  /// The neighbours that v shares with the row's node, in rising order.
  std::span<const NodeId> common_neighbors(NodeId v) {
    const std::span<const NodeId> own = neighbors_of(v);
    common_.resize(std::max(common_.size(), own.size()));
    NodeId* next = common_.data();
    const std::uint32_t mark = base_ + kMark;
    for (const NodeId z : own) {
      *next = z;
      next += static_cast<std::size_t>(counts_[z] >= mark);
    }
    return {common_.data(), next};
  }

 private:
  /// The count that stands for the floor.
  static constexpr std::uint32_t kMark = 1 << 11;
  static constexpr std::uint32_t kMostNeighbors = 1 << 20;

  /// A neighbour, with the end of its arcs.
  struct Via {
    std::uint64_t end;
    std::uint32_t degree;
    float weight;
    double share;
  };

  [[nodiscard]] std::span<const NodeId> neighbors_of(NodeId u) const {
    return targets_.subspan(offsets_[u], offsets_[u + 1] - offsets_[u]);
  }

  /// Drops the costliest neighbours, and returns what the others must add up to.
  template <class Term>
  double pass_over(double floor, std::uint64_t paths, const Term& term) {
    // Beyond this share of the floor, the false finds cost more than the paths, in trials.
    constexpr double kMostPassed = 0.45;
    const std::uint64_t costly = 5 * paths / (4 * vias_.size() + 1);
    double passed = 0;
    std::size_t kept = 0;
    for (const Via& via : vias_) {
      const double amount = via.degree > costly ? term(1, via.share, 1) : floor;
      const bool fits = passed + amount <= kMostPassed * floor;
      passed += fits ? amount : 0;
      vias_[kept] = via;
      kept += static_cast<std::size_t>(!fits);
    }
    vias_.resize(kept);
    return floor - passed;
  }

  void start_row(NodeId u) {
    const std::uint32_t room = (vias_.size() + 2) * kMark;
    if (end_ > std::numeric_limits<std::uint32_t>::max() - room) {
      std::ranges::fill(counts_, 0);
      end_ = 0;
    }
    base_ = std::exchange(end_, end_ + room);
    // These start at the mark, and so never cross it.
    counts_[u] = base_ + kMark;
    for (const NodeId v : neighbors_of(u)) counts_[v] = counts_[u];
    found_.clear();
  }

  template <class Step>
  void follow(const Via& via, NodeId lowest, Step step_at) {
    std::uint32_t* const counts = counts_.data();
    const NodeId* const targets = targets_.data();
    const std::uint32_t base = base_;
    for (std::uint64_t arc = via.end, first = arc - via.degree; arc-- > first;) {
      const NodeId v = targets[arc];
      if (v < lowest) return;
      const std::uint32_t step = step_at(arc);
      const std::uint32_t count = std::max(counts[v], base) + step;
      counts[v] = count;
      // Below the mark, the difference wraps round.
      if (count - (base + kMark) < step) [[unlikely]]
        found_.push_back(targets[arc]);
    }
  }

  std::span<const std::uint64_t> offsets_;
  std::span<const NodeId> targets_;
  std::span<const float> weights_;
  std::vector<Via> vias_;
  std::vector<std::uint32_t> counts_;
  std::uint32_t base_ = 0;
  std::uint32_t end_ = 0;
  std::vector<NodeId> found_;
  std::vector<NodeId> common_;
};

}  // namespace tiecast
