#include "tiecast/formats/memory.hpp"

#include <fmt/core.h>

#include "tiecast/formats/bibliography/author_columns.hpp"
#include "tiecast/formats/bibliography/readers.hpp"
#include "tiecast/formats/network/network_builder.hpp"
#include "tiecast/formats/network/readers.hpp"

namespace tiecast {
namespace {

NodeAttributes attributes_of(const MemoryNetwork& network) {
  NodeAttributes attributes;
  for (NodeId u = 0; u < network.names.size(); ++u) attributes.add_name(network.names[u]);
  for (const NodeTable::Column& given : network.attributes) {
    const std::uint32_t column = attributes.column(given.name);
    for (NodeId u = 0; u < given.values.size(); ++u) attributes.set(u, column, given.values[u]);
  }
  return attributes;
}

}  // namespace

void read_memory_network(const MemoryNetwork& network, const std::string& name,
                         ParsedRecords& parsed) {
  Origin origin(name, [&](std::uint64_t position) -> std::string {
    if (position == 0) return {};
    const auto [u, v] = network.links[position - 1];
    return fmt::format("the link from {} to {}", excerpt(network.names[u]),
                       network.two_mode ? fmt::format("paper {}", v) : excerpt(network.names[v]));
  });
  NetworkBuilder builder(origin, parsed);
  const auto authors = static_cast<NodeId>(network.names.size());
  std::vector<NodeId> ids(authors);
  for (NodeId u = 0; u < authors; ++u) ids[u] = builder.node(network.names[u]);
  for (std::size_t i = 0; i < network.links.size(); ++i) {
    const auto [u, v] = network.links[i];
    origin.move_to(i + 1);
    builder.link(
        ids.at(u), network.two_mode ? authors + v : ids.at(v),
        network.weights.empty() ? 1 : network.weights[i],
        network.years.empty() ? kNoYear : parsed.years.take(network.years[i], origin, i + 1));
  }
  origin.move_to(0);
  network.two_mode ? builder.finish_two_mode(authors) : builder.finish();
  if (!network.attributes.empty()) parsed.attributes.push_back(attributes_of(network));
}

TableLayout table_layout(const std::vector<std::string>& titles, const ColumnNames& names) {
  Header header{.titles = titles};
  for (const std::string& title : titles) header.keys.push_back(column_key(title));
  const auto position = [](std::size_t column) {
    return column == kNoColumn ? std::nullopt : std::optional(column);
  };
  const int as_links = link_header_score(header, names);
  if (paper_header_score(header, names) > as_links) {
    TableLayout layout;
    for (const AuthorColumn& column : author_columns(header, dialect_of(header), names)) {
      const bool sure = layout.authors.empty() || column.role == AuthorColumn::numbered;
      (sure ? layout.authors : layout.coauthors).push_back(column.names);
    }
    return layout;
  }
  if (as_links == 0) return {};
  const auto [source, target, weight, year] = link_table_columns(header, names);
  return {{}, {}, position(source), position(target), position(weight), position(year)};
}

}  // namespace tiecast
