// The dyads of a network that does not change. Pairs within the terms' reach are found row by row.
// Any other pair looks the same as all pairs from the same two classes of authors.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tiecast/base/aligned.hpp"
#include "tiecast/base/context.hpp"
#include "tiecast/base/function_ref.hpp"
#include "tiecast/ergm/terms/terms.hpp"

namespace tiecast::ergm {

/// What happened after the surveyed network.
struct Sequel {
  Graph links;
  /// By author: whether their pairs count.
  std::vector<bool> at_risk;
};

/// Immutable; copies share their memory. With a sequel, what is explained is not the network's own
/// links, but which of its unlinked pairs are linked later.
struct Survey {
  Survey(const Graph& network, Terms model_terms, const Context& context,
         std::optional<Sequel> later = {});
  /// For a caller who has the other members already.
  Survey(const Graph& network, Terms model_terms)
      : graph(network.unweighted()),
        terms(std::move(model_terms)),
        covariates(terms.covariates()) {}

  [[nodiscard]] bool at_risk(NodeId u) const { return !sequel || sequel->at_risk[u]; }
  /// For a pair whose first author is at risk: whether it is to be explained, and what it did.
  [[nodiscard]] bool counts(const Dyad& dyad) const {
    return !sequel || (!dyad.linked && sequel->at_risk[dyad.v]);
  }
  [[nodiscard]] bool outcome(const Dyad& dyad) const {
    return sequel ? sequel->links.linked(dyad.u, dyad.v) : dyad.linked;
  }

  /// u with a member of a class, neither linked nor within reach of each other.
  [[nodiscard]] Dyad distant(NodeId u, std::uint32_t other_class) const {
    const NodeId v = classes[other_class][0];
    return {
        .u = u, .v = v, .degree_u = graph.degree(u), .degree_v = graph.degree(v), .typical = true};
  }
  /// About how many steps it takes to scan every row, and to go through all classes as well.
  [[nodiscard]] double row_work() const;
  [[nodiscard]] double work() const;

  Graph graph;
  Terms terms;
  /// Pairs for which one of these is not 0 are within reach too.
  std::vector<const PairCovariate*> covariates;
  std::optional<Sequel> sequel;
  /// Authors at risk whom the terms cannot tell apart by degree or attribute, in rising order.
  IdLists classes;
  SharedArray<std::uint32_t> class_of;
  /// The shared partners of each link, beside the adjacency. Empty unless a term reads sides.
  SharedArray<std::uint32_t> partners;
};

/// Items by target, in the order they were added. Clearing costs only as much as was added.
template <class T>
class Buckets {
 public:
  explicit Buckets(std::size_t target_count) : spans_(target_count) {}

  void add(NodeId v, T item) {
    if (spans_[v].size++ == 0) targets_.push_back(v);
    added_.push_back({v, item});
  }
  /// Makes the items readable.
  void close() {
    std::uint32_t start = 0;
    for (const NodeId v : targets_) {
      spans_[v].end = start;
      start += spans_[v].size;
    }
    sorted_.resize(added_.size());
    for (const auto& [v, item] : added_) sorted_[spans_[v].end++] = item;
  }
  void clear() {
    for (const NodeId v : targets_) spans_[v] = {};
    targets_.clear();
    added_.clear();
  }

  [[nodiscard]] std::span<const NodeId> targets() const { return targets_; }
  std::span<const T> operator[](NodeId v) const {
    return {sorted_.data() + spans_[v].end - spans_[v].size, spans_[v].size};
  }

 private:
  struct Span {
    std::uint32_t end = 0;
    std::uint32_t size = 0;
  };
  struct Added {
    NodeId v;
    T item;
  };

  std::vector<Span> spans_;
  std::vector<NodeId> targets_;
  std::vector<Added> added_;
  std::vector<T> sorted_;
};

/// One per thread. Both ways to a dyad list its parts in one order, so sums over them are equal.
class alignas(kAlignment) Scanner {
 public:
  explicit Scanner(const Survey& survey);

  /// Visits each pair of u with an author from `first` on that is linked, now or later, or within
  /// reach.
  void scan(NodeId u, NodeId first, FunctionRef<void(const Dyad&)> visit);
  /// Whether the last scan visited v.
  [[nodiscard]] bool visited(NodeId v) const { return visits_[v] == scans_; }

  /// Any one pair. Valid until the next call.
  Dyad dyad(NodeId u, NodeId v);
  /// The same for a pair without a path within reach.
  [[nodiscard]] Dyad bare(NodeId u, NodeId v, bool linked) const;

 private:
  void gather_sides(NodeId u, NodeId first);
  void gather_paths(NodeId u, NodeId first);
  void count_partners(NodeId z, NodeId without, NodeId first);
  void clear_counts();
  void list_paths(NodeId u, NodeId v, bool linked, std::vector<std::uint32_t>& paths);

  const Survey& survey_;
  const Graph& graph_;
  Reach reach_;
  Buckets<Sides> sides_;
  Buckets<std::uint32_t> paths_;
  std::vector<PairCovariate::Row> rows_;
  std::vector<std::uint64_t> visits_;
  std::uint64_t scans_ = 0;
  /// All zero between calls.
  std::vector<std::uint32_t> counts_;
  std::vector<NodeId> counted_;
  std::vector<Sides> own_sides_;
  std::vector<std::uint32_t> paths_u_;
  std::vector<std::uint32_t> paths_v_;
};

}  // namespace tiecast::ergm
