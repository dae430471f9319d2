#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/evaluate/split.hpp"
#include "tiecast/rank/links.hpp"
#include "tiecast/rank/ranking.hpp"

namespace tiecast {

/// `known` authors have a training link; `active` ones have a test link too.
enum class Authors { known, active };

std::string_view authors_name(Authors authors);
std::string_view links_name(Links links);

/// Test links that are not among the candidates, by cause.
struct SetAside {
  /// An end is absent from the training side.
  std::uint64_t newcomer = 0;
  /// An end is there, but has no training link.
  std::uint64_t unlinked = 0;
  /// A repeat where new links are asked for, or the reverse.
  std::uint64_t other_kind = 0;
  /// A filter leaves the pair out.
  std::uint64_t filtered = 0;

  [[nodiscard]] std::uint64_t total() const { return newcomer + unlinked + other_kind + filtered; }
  /// "12 join a newcomer and 3 are repeats"
  [[nodiscard]] std::string text(Links links) const;
};

/// The pairs to rank. They are counted, never listed.
struct Candidates {
  /// Throws InputError unless there are training links, test links and non-links.
  /// A pair is left out unless `filter` allows it in one direction or the other.
  Candidates(const Split& split, Links wanted, Authors who, Selection filter = {});

  [[nodiscard]] bool contains(NodeId u, NodeId v) const {
    return u != v && eligible[u] && eligible[v] &&
           (links == Links::all || training.graph.linked(u, v) == (links == Links::repeat)) &&
           !barred(u, v);
  }
  [[nodiscard]] bool barred(NodeId u, NodeId v) const {
    return selection.restricts() && !selection.allows(u, v) && !selection.allows(v, u);
  }
  /// Visits the eligible others whom the filter keeps from u, perhaps more than once.
  void for_each_barred(NodeId u, FunctionRef<void(NodeId)> visit) const;
  [[nodiscard]] std::uint64_t non_links() const { return count - test_links.size(); }

  Dataset training;
  Selection selection;
  /// By group of the selection.
  IdLists members;
  Links links;
  std::vector<bool> eligible;
  /// The eligible ones, in rising order.
  std::vector<NodeId> authors;
  /// Per author: with how many others they form a candidate, and how many of those have a higher
  /// id.
  std::vector<std::uint32_t> list_length;
  std::vector<std::uint32_t> row_length;
  std::uint64_t count = 0;

  /// The candidates that come true: sorted, with u < v, and as a graph.
  std::vector<Pair> test_links;
  Graph test;
  SetAside set_aside;
};

/// Tells in constant time what each pair of one author is. One per thread.
class RowLabels {
 public:
  enum Label : std::uint8_t { excluded, non_link, test_link };

  explicit RowLabels(const Candidates& candidates);

  /// `source` is eligible.
  void select(NodeId source);
  /// By target.
  [[nodiscard]] const Label* data() const { return labels_.data(); }
  /// The candidates of the source that have a higher id, in rising order.
  [[nodiscard]] std::vector<NodeId> row() const;

 private:
  void set(NodeId target, Label label);

  const Candidates& candidates_;
  NodeId source_ = kNoNode;
  std::vector<Label> labels_;
  std::vector<NodeId> changed_;
};

}  // namespace tiecast
