#include "tiecast/methods/walks/frontier.hpp"

#include <utility>

namespace tiecast {

void Frontier::start(std::span<const NodeId> roots) {
  for (const NodeId v : reached_) is_reached_[v] = 0;
  reached_.clear();
  expanded_ = 0;
  for (const NodeId root : roots) {
    if (std::exchange(is_reached_[root], 1) == 0) reached_.push_back(root);
  }
}

void Frontier::step() {
  const std::size_t before = reached_.size();
  for (; expanded_ < before; ++expanded_) {
    for (const NodeId v : graph_.neighbors(reached_[expanded_])) {
      if (is_reached_[v] != 0) continue;
      is_reached_[v] = 1;
      reached_.push_back(v);
    }
  }
  // Once much of the graph is in reach, the nodes behind the frontier go into sweep order.
  if (before < is_reached_.size() / 8 || reached_.size() == before) return;
  for (std::size_t i = before; i < reached_.size(); ++i) is_reached_[reached_[i]] = 2;
  std::size_t kept = 0;
  for (const NodeId v : sweep_order_) {
    if (is_reached_[v] == 1) reached_[kept++] = v;
  }
  for (std::size_t i = before; i < reached_.size(); ++i) is_reached_[reached_[i]] = 1;
}

}  // namespace tiecast
