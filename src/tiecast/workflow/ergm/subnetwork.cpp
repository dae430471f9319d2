#include "tiecast/workflow/ergm/subnetwork.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "tiecast/base/text.hpp"

namespace tiecast {
namespace {

Dataset induced_network(const Dataset& data, const std::vector<NodeId>& kept) {
  const auto rows_of = [&](const Strings& all) {
    Strings::Builder rows;
    for (const NodeId u : kept) rows.add(all[u]);
    return std::move(rows).build();
  };
  std::vector<NodeId> places(data.author_count(), kNoNode);
  for (NodeId i = 0; i < kept.size(); ++i) places[kept[i]] = i;
  std::vector<Link> links;
  for (const NodeId u : kept) {
    for (const NodeId v : data.graph.neighbors(u)) {
      if (u < v && places[v] != kNoNode) links.push_back({places[u], places[v]});
    }
  }
  Dataset part = Dataset::from_network(rows_of(data.names), Graph::from_links(kept.size(), links));
  for (const NodeTable::Column& column : data.attributes.columns) {
    part.attributes.columns.push_back(
        {column.name, rows_of(column.values), false, column.has_gaps});
  }
  return part;
}

}  // namespace

Dataset ergm_subnetwork(const Dataset& data, const ErgmOptions& options, const Context& context) {
  if (options.only.empty() && !options.best_connected) return data;
  std::vector<NodeId> kept(data.author_count());
  std::iota(kept.begin(), kept.end(), 0);
  if (!options.only.empty()) {
    const AuthorIndex authors(data, options.input.exact_lookup);
    kept = read_author_list(options.only, authors, options.input, context);
    std::ranges::sort(kept);
    kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
  }
  if (options.best_connected && *options.best_connected < kept.size()) {
    std::ranges::sort(kept, {},
                      [&](NodeId u) { return std::pair(-std::int64_t{data.graph.degree(u)}, u); });
    kept.resize(*options.best_connected);
    std::ranges::sort(kept);
  }
  Dataset part = induced_network(data, kept);
  context.note(fmt::format("Kept {} and the {} among them.", counted(kept.size(), "author"),
                           counted(part.graph.link_count(), "link")));
  return part;
}

}  // namespace tiecast
