#include "tiecast/workflow/network_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tiecast/base/random.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/base/stopwatch.hpp"
#include "tiecast/graph/statistics/communities.hpp"
#include "tiecast/learn/tsne.hpp"
#include "tiecast/workflow/topics.hpp"

namespace tiecast {
namespace {

std::vector<std::uint32_t> positions_in(std::span<const NodeId> authors, NodeId author_count) {
  std::vector<std::uint32_t> position(author_count, kNoNode);
  for (std::uint32_t i = 0; i < authors.size(); ++i) position[authors[i]] = i;
  return position;
}

std::vector<NodeId> authors_to_map(const Dataset& data, const Context& context) {
  std::vector<NodeId> authors = best_connected(data.graph, kMostMappedAuthors);
  if (authors.size() == kMostMappedAuthors) {
    context.note(
        fmt::format("The map shows at most the {} best connected.", with_commas(authors.size())));
    // Nothing would hold someone in place whose co-authors are all left out.
    const std::vector<std::uint32_t> position = positions_in(authors, data.author_count());
    std::erase_if(authors, [&](NodeId u) {
      return std::ranges::all_of(data.graph.neighbors(u),
                                 [&](NodeId v) { return position[v] == kNoNode; });
    });
  }
  return authors;
}

void fill_map(AuthorMap& map, const Dataset& data, std::span<const NodeId> authors,
              std::span<const learn::PlanePoint> places, std::span<const std::uint32_t> communities,
              const Context& context) {
  for (std::size_t i = 0; i < authors.size(); ++i)
    map.points.push_back({authors[i], places[i].x, places[i].y, communities[i]});
  map.names = community_names(data, map.points, context);
}

}  // namespace

// A paper belongs to the community that has most of its authors.
std::vector<std::string> community_names(const Dataset& data,
                                         std::span<const report::MapPoint> points,
                                         const Context& context) {
  std::vector<std::uint32_t> community_of(data.author_count(), kNoNode);
  std::vector<std::string> names;
  for (const report::MapPoint& point : points) {
    community_of[point.author] = point.community;
    names.resize(std::max<std::size_t>(names.size(), point.community + 1));
    if (names[point.community].empty())
      names[point.community] = fmt::format("around {}", data.names[point.author]);
  }
  if (!data.corpus) return names;
  IdLists::Builder owners;
  std::vector<std::uint32_t> votes;
  for (PaperId paper = 0; paper < data.corpus->paper_count(); ++paper) {
    votes.clear();
    for (const NodeId author : data.corpus->teams[paper]) {
      if (community_of[author] != kNoNode) votes.push_back(community_of[author]);
    }
    std::ranges::sort(votes);
    const auto most = std::ranges::max_element(votes, {}, [&](std::uint32_t vote) {
      return std::ranges::equal_range(votes, vote).size();
    });
    owners.add({most, most == votes.end() ? most : most + 1});
  }
  const Strings topics =
      group_topics(*data.corpus, transpose(std::move(owners).build(), names.size()), context);
  for (std::size_t c = 0; c < names.size(); ++c) {
    if (!topics[c].empty()) names[c] = topics[c];
  }
  return names;
}

AuthorMap map_authors(const Dataset& data, const learn::Matrix& vectors, const Context& context) {
  const std::vector<NodeId> authors = authors_to_map(data, context);
  learn::Matrix rows(authors.size(), vectors.columns());
  for (std::size_t i = 0; i < authors.size(); ++i)
    std::ranges::copy(vectors.row(authors[i]), rows[i]);

  AuthorMap map;
  const Stopwatch clock;
  const std::vector<learn::PlanePoint> places = learn::tsne(rows, {}, context);
  map.layout_seconds = clock.seconds();
  const std::vector<std::uint32_t> communities = infomap_communities(data.graph, authors, context);
  map.community_seconds = clock.seconds() - map.layout_seconds;
  fill_map(map, data, authors, places, communities, context);
  return map;
}

AuthorMap map_network(const Dataset& data, const Context& context) {
  const std::vector<NodeId> authors = authors_to_map(data, context);
  AuthorMap map;
  const Stopwatch clock;
  const std::vector<std::uint32_t> communities = louvain_communities(data.graph, authors, context);
  map.community_seconds = clock.seconds();

  // Chosen by eye, on real fields: at 1, the edges of communities fray into each other.
  constexpr float kPullWithinCommunity = 4;
  const std::vector<std::uint32_t> position = positions_in(authors, data.author_count());
  learn::SparseMatrix pulls;
  std::vector<learn::PlanePoint> start;
  start.reserve(authors.size());
  for (std::uint32_t i = 0; i < authors.size(); ++i) {
    data.graph.for_each_neighbor(authors[i], [&](NodeId v, float weight) {
      if (position[v] == kNoNode) return;
      pulls.columns.push_back(position[v]);
      pulls.values.push_back(std::sqrt(weight) * (communities[position[v]] == communities[i]
                                                      ? kPullWithinCommunity
                                                      : 1));
    });
    pulls.offsets.push_back(pulls.columns.size());
    // Each community starts in one spot, and the largest in the middle of a sunflower's spiral.
    constexpr double kGoldenAngle = 2.39996;
    const double turn = kGoldenAngle * communities[i];
    const double reach = std::sqrt(communities[i] + 0.5);
    Random noise(context.seed, "map", i);
    start.push_back({static_cast<float>(1e-2 * (reach * std::cos(turn) + 0.1 * noise.normal())),
                     static_cast<float>(1e-2 * (reach * std::sin(turn) + 0.1 * noise.normal()))});
  }
  const std::vector<learn::PlanePoint> places =
      learn::tsne_of_links(pulls, std::move(start), context);
  map.layout_seconds = clock.seconds() - map.community_seconds;
  fill_map(map, data, authors, places, communities, context);
  return map;
}

std::vector<Pair> mapped_pairs(const AuthorMap& map, NodeId author_count,
                               std::span<const Pair> pairs) {
  std::vector<NodeId> authors(map.points.size());
  std::ranges::transform(map.points, authors.begin(), &report::MapPoint::author);
  const std::vector<std::uint32_t> position = positions_in(authors, author_count);
  std::vector<Pair> mapped;
  for (const auto [u, v] : pairs) {
    if (position[u] != kNoNode && position[v] != kNoNode)
      mapped.push_back({position[u], position[v]});
  }
  return mapped;
}

Table community_table(const Dataset& data, const AuthorMap& map) {
  constexpr std::int64_t kMembersShown = 3;
  Table table{{{"community", Column::count},
               {"name", Column::text},
               {"members", Column::count},
               {"best_connected_members", Column::text}}};
  for (const std::string& name : map.names)
    table.rows.push_back({std::ssize(table.rows) + 1, name, std::int64_t{0}, std::string()});
  for (const report::MapPoint& point : map.points) {
    std::vector<Cell>& row = table.rows[point.community];
    if (++std::get<std::int64_t>(row[2]) <= kMembersShown)
      append_item(std::get<std::string>(row[3]), data.names[point.author]);
  }
  return table;
}

}  // namespace tiecast
