#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "tiecast/graph/dataset.hpp"

namespace tiecast {

/// Which pairs are wanted: those that have not worked together, those that have, or both.
enum class Links { fresh, repeat, all };

/// Who has worked with whom, on a link or in a team too large to give one. Copies share memory.
class KnownPairs {
 public:
  explicit KnownPairs(const Dataset& data);

  [[nodiscard]] bool contains(NodeId u, NodeId v) const;

  /// Calls visit(v) for each of u's partners, perhaps more than once and for u too.
  template <class Visit>
  void for_each_partner(NodeId u, Visit visit) const {
    for (const NodeId v : graph_.neighbors(u)) visit(v);
    if (large_teams_.empty()) return;
    for (const std::uint32_t team : teams_of_[u]) {
      for (const NodeId v : large_teams_[team]) visit(v);
    }
  }

  [[nodiscard]] NodeId author_count() const { return graph_.node_count(); }

 private:
  Graph graph_;
  IdLists large_teams_;
  IdLists teams_of_;
};

/// Tells in constant time whether a target belongs in one source's list. One per thread.
class LinkFilter {
 public:
  LinkFilter(KnownPairs known, Links links);

  void select(NodeId source);

  [[nodiscard]] bool wants(NodeId target) const {
    if (target == source_) return false;
    return links_ == Links::all || is_partner_[target] == (links_ == Links::repeat);
  }

 private:
  KnownPairs known_;
  Links links_;
  NodeId source_ = kNoNode;
  /// Bits, so that they stay in the cache.
  std::vector<bool> is_partner_;
};

}  // namespace tiecast
