// Where each author stands on a map, and which communities they form.
#pragma once

#include <string>
#include <vector>

#include "tiecast/report/networks.hpp"

namespace tiecast {

namespace learn {
class Matrix;
}

/// More points than this would neither show nor load quickly, so the best connected are taken.
inline constexpr std::size_t kMostMappedAuthors = 50'000;

/// Authors with a link, by falling number of co-authors.
struct AuthorMap {
  std::vector<report::MapPoint> points;
  /// From community_names().
  std::vector<std::string> names;
  double layout_seconds = 0;
  double community_seconds = 0;
};

/// By community: the keywords or title words that mark it out, with "; " between them. Without any,
/// it is named after its first member.
std::vector<std::string> community_names(const Dataset& data,
                                         std::span<const report::MapPoint> points,
                                         const Context& context);

/// Placed by t-SNE of their vectors, and grouped by Infomap.
AuthorMap map_authors(const Dataset& data, const learn::Matrix& vectors, const Context& context);
/// Grouped by the Louvain method, and placed by t-SNE of the links themselves.
AuthorMap map_network(const Dataset& data, const Context& context);

/// The links among the map's authors, as positions in its points.
std::vector<Pair> mapped_pairs(const AuthorMap& map, NodeId author_count,
                               std::span<const Pair> pairs);

Table community_table(const Dataset& data, const AuthorMap& map);

}  // namespace tiecast
