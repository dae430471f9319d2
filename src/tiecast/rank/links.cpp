#include "tiecast/rank/links.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tiecast/base/error.hpp"

namespace tiecast {

LinkFilter::LinkFilter(Graph known, Links links)
    : known_(std::move(known)), links_(links), is_partner_(known_.node_count()) {}

void LinkFilter::select(NodeId source) {
  const NodeId last = std::exchange(source_, source);
  if (links_ == Links::all) return;
  if (last != kNoNode) {
    for (const NodeId v : known_.neighbors(last)) is_partner_[v] = false;
  }
  for (const NodeId v : known_.neighbors(source)) is_partner_[v] = true;
}

}  // namespace tiecast
