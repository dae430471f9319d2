#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "tiecast/graph/dataset.hpp"

namespace tiecast {

/// Which pairs are wanted: those that have not worked together, those that have, or both.
enum class Links { fresh, repeat, all };

/// Tells in constant time whether a target belongs in one source's list. One per thread.
class LinkFilter {
 public:
  LinkFilter(Graph known, Links links);

  void select(NodeId source);

  [[nodiscard]] bool wants(NodeId target) const {
    if (target == source_) return false;
    return links_ == Links::all || is_partner_[target] == (links_ == Links::repeat);
  }

 private:
  Graph known_;
  Links links_;
  NodeId source_ = kNoNode;
  /// Bits, so that they stay in the cache.
  std::vector<bool> is_partner_;
};

}  // namespace tiecast
