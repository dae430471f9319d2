#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/graph/graph.hpp"

namespace tiecast {

/// Up to `count` nodes that have a link, by falling degree.
std::vector<NodeId> best_connected(const Graph& graph, std::size_t count);

/// Infomap's communities in the weighted network among `nodes`, beside them. They are numbered
/// from 0, the largest first. This is igraph's search, on one thread.
std::vector<std::uint32_t> infomap_communities(const Graph& graph, std::span<const NodeId> nodes,
                                               const Context& context);
/// The same by the Louvain method, which is far quicker and finds fewer and larger communities.
std::vector<std::uint32_t> louvain_communities(const Graph& graph, std::span<const NodeId> nodes,
                                               const Context& context);

/// Each node's community at each level of igraph's Louvain search, the finest first.
std::vector<std::vector<std::uint32_t>> louvain_levels(const Graph& graph, const Context& context);

}  // namespace tiecast
