#include "tiecast/rank/links.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tiecast/base/error.hpp"

namespace tiecast {

KnownPairs::KnownPairs(const Dataset& data) : graph_(data.graph), large_teams_(data.large_teams) {
  if (!large_teams_.empty()) teams_of_ = transpose(large_teams_, data.author_count());
}

bool KnownPairs::contains(NodeId u, NodeId v) const {
  if (graph_.linked(u, v)) return true;
  return !large_teams_.empty() && std::ranges::any_of(teams_of_[u], [&](std::uint32_t team) {
    return std::ranges::binary_search(teams_of_[v], team);
  });
}

LinkFilter::LinkFilter(KnownPairs known, Links links)
    : known_(std::move(known)), links_(links), is_partner_(known_.author_count()) {}

void LinkFilter::select(NodeId source) {
  const NodeId last = std::exchange(source_, source);
  if (links_ == Links::all) return;
  if (last != kNoNode) known_.for_each_partner(last, [&](NodeId v) { is_partner_[v] = false; });
  known_.for_each_partner(source, [&](NodeId v) { is_partner_[v] = true; });
}

}  // namespace tiecast
