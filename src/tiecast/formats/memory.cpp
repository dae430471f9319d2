#include "tiecast/formats/memory.hpp"

#include <fmt/core.h>

#include "tiecast/formats/bibliography/author_columns.hpp"
#include "tiecast/formats/bibliography/readers.hpp"
#include "tiecast/formats/network/attributed_network.hpp"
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

void read_tabled_graph(const MemoryFiles& memory, const std::string& name, ParsedRecords& parsed) {
  Origin origin(
      name, [](std::uint64_t link) { return link < 2 ? "" : fmt::format("link {}", link - 1); });
  AttributedNetwork network(origin, parsed);
  const auto for_each_row = [&](const MemoryTable& table, FunctionRef<void(const Fields&)> visit) {
    MemoryRows rows(name, table, 1, parsed.context);
    rows.start({});
    for (Fields cells; rows.next(cells);) visit(cells);
  };

  const MemoryTable& nodes = memory.node_tables.at(name);
  std::vector<std::uint32_t> attributes(nodes.size());
  for (std::size_t c = 1; c < nodes.size(); ++c)
    attributes[c] = network.node_attribute(nodes[c].name);
  for_each_row(nodes, [&](const Fields& cells) {
    const NodeId node = network.builder.node_count();
    network.builder.declare(std::to_string(node + 1), cells[0]);
    for (std::size_t c = 1; c < cells.size(); ++c) {
      if (!cells[c].empty()) network.set(node, attributes[c], cells[c]);
    }
  });

  const MemoryTable& links = memory.tables.at(name);
  std::vector<AttributedNetwork::Role> roles(links.size());
  for (std::size_t c = 2; c < links.size(); ++c) roles[c] = network.link_attribute(links[c].name);
  origin.move_to(1);
  for_each_row(links, [&](const Fields& cells) {
    origin.move_to(origin.position() + 1);
    AttributedNetwork::LinkValues values;
    for (std::size_t c = 2; c < cells.size(); ++c) values.set(roles[c], cells[c]);
    const NodeId source = network.builder.node(cells.at(0));
    network.link(source, network.builder.node(cells.at(1)), values);
  });
  origin.move_to(0);
  network.finish();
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
