#include "tiecast/methods/walks/frontier.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "tiecast/graph/statistics/paths.hpp"

namespace tiecast {

SweepLayout::SweepLayout(Graph network)
    : graph(std::move(network)), component_of(graph.node_count()) {
  constexpr std::size_t kWindow = 256;
  std::vector<NodeId> hub(graph.node_count());
  std::iota(hub.begin(), hub.end(), 0);
  for (NodeId v = 0; v < graph.node_count(); ++v) {
    for (const NodeId z : graph.neighbors(v)) {
      if (graph.degree(z) > graph.degree(hub[v])) hub[v] = z;
    }
  }
  const IdLists found = connected_components(graph);
  IdLists::Builder ordered;
  std::vector<NodeId> nodes;
  for (std::uint32_t component = 0; component < found.size(); ++component) {
    nodes.assign(found[component].begin(), found[component].end());
    std::ranges::sort(nodes, {}, [&](NodeId v) { return std::tuple(hub[hub[v]], hub[v], v); });
    for (std::size_t first = 0; first < nodes.size(); first += kWindow) {
      std::stable_sort(nodes.begin() + first,
                       nodes.begin() + std::min(nodes.size(), first + kWindow),
                       [&](NodeId a, NodeId b) { return graph.degree(a) < graph.degree(b); });
    }
    for (const NodeId v : nodes) component_of[v] = component;
    ordered.add(nodes);
  }
  components = std::move(ordered).build();

  arcs.of_node.resize(graph.node_count());
  arcs.targets.reserve(2 * graph.link_count() + kSweepLookahead);
  for (const NodeId v : components.items()) {
    arcs.of_node[v] = {arcs.targets.size(), arcs.targets.size() + graph.degree(v)};
    graph.for_each_neighbor(v, [&](NodeId z, float weight) {
      arcs.targets.push_back(z);
      if (graph.weighted()) arcs.weights.push_back(weight);
    });
  }
  arcs.targets.resize(arcs.targets.size() + kSweepLookahead);
}

void Frontier::start(std::span<const NodeId> roots) {
  for (std::size_t i = 0; !full_ && i < reached_.size(); ++i) is_reached_[reached_[i]] = 0;
  reached_.clear();
  components_.clear();
  expanded_ = reachable_ = 0;
  full_ = false;
  for (const NodeId root : roots) {
    if (std::exchange(is_reached_[root], 1) == 0) reached_.push_back(root);
    const std::uint32_t component = layout_.component_of[root];
    if (std::ranges::count(components_, component) > 0) continue;
    components_.push_back(component);
    reachable_ += layout_.components.size_of(component);
  }
}

bool Frontier::step() {
  if (full_) return false;
  const std::size_t before = reached_.size();
  // Once much is in reach, sweeping the rest costs less than finding out what that is.
  for (; expanded_ < before && 3 * reached_.size() < reachable_; ++expanded_) {
    for (const NodeId v : layout_.graph.neighbors(reached_[expanded_])) {
      if (std::exchange(is_reached_[v], 1) == 0) reached_.push_back(v);
    }
  }
  if (3 * reached_.size() >= reachable_) fill();
  return true;
}

void Frontier::fill() {
  for (const NodeId v : reached_) is_reached_[v] = 0;
  reached_.clear();
  for (const std::uint32_t component : components_) {
    const std::span<const NodeId> nodes = layout_.components[component];
    reached_.insert(reached_.end(), nodes.begin(), nodes.end());
  }
  full_ = true;
}

}  // namespace tiecast
