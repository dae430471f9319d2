#pragma once

#include <vector>

#include "tiecast/methods/options.hpp"

namespace tiecast {

// Each family's rows of the method table.
std::vector<MethodEntry> auto_methods();
std::vector<MethodEntry> neighbor_methods();
std::vector<MethodEntry> degree_product_methods();
std::vector<MethodEntry> distance_methods();
std::vector<MethodEntry> katz_methods();
std::vector<MethodEntry> rooted_pagerank_methods();
std::vector<MethodEntry> simrank_methods();
std::vector<MethodEntry> neighbor_centrality_methods();
std::vector<MethodEntry> community_methods();
std::vector<MethodEntry> recurrence_methods();
std::vector<MethodEntry> random_methods();
std::vector<MethodEntry> gcn_methods();
std::vector<MethodEntry> deepwalk_methods();
std::vector<MethodEntry> ergm_methods();
std::vector<MethodEntry> latent_space_methods();

}  // namespace tiecast
