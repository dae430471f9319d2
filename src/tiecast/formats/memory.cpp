#include "tiecast/formats/memory.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "tiecast/base/error.hpp"
#include "tiecast/formats/bibliography/readers.hpp"
#include "tiecast/formats/formats.hpp"
#include "tiecast/formats/network/network_builder.hpp"
#include "tiecast/formats/network/readers.hpp"

namespace tiecast {
namespace {

[[noreturn]] void fail_in_row(const std::string& name, std::size_t row, std::string_view cause) {
  throw InputError(fmt::format("{}, row {}: {}", name, row, cause));
}

void append_csv_field(std::string& text, std::string_view field) {
  const auto special = [](char c) { return c == ',' || c == '"' || c == '\n' || c == '\r'; };
  if (std::ranges::none_of(field, special)) {
    text += field;
    return;
  }
  text += '"';
  for (const char c : field) text.append(c == '"' ? 2 : 1, c);
  text += '"';
}

std::uint64_t line_breaks_in(std::string_view text) {
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    count += text[i] == '\n' || (text[i] == '\r' && !text.substr(i).starts_with("\r\n"));
  }
  return count;
}

/// Nothing for the header.
std::optional<std::size_t> row_at_line(const MemoryTable& table, std::uint64_t line) {
  std::uint64_t last = 1;
  for (const NodeTable::Column& column : table.columns) last += line_breaks_in(column.name);
  if (line <= last) return std::nullopt;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for (const NodeTable::Column& column : table.columns)
      last += line_breaks_in(column.values[row]);
    if (line <= ++last) return row;
  }
  return std::nullopt;
}

/// The message of a reader's error, less the name and the line that it starts with.
std::string_view cause_of(const InputError& error, const std::string& name) {
  const std::string_view message = error.what();
  const std::size_t colon = message.find(':', name.size());
  return colon == std::string_view::npos ? message : trim(message.substr(colon + 1));
}

NodeAttributes attributes_of(const MemoryNetwork& network) {
  NodeAttributes attributes;
  for (NodeId u = 0; u < network.names.size(); ++u) attributes.add_name(network.names[u]);
  for (const NodeTable::Column& given : network.attributes) {
    const std::uint32_t column = attributes.column(given.name);
    for (NodeId u = 0; u < given.values.size(); ++u) attributes.set(u, column, given.values[u]);
  }
  return attributes;
}

void read_memory_network(const MemoryNetwork& network, const std::string& name,
                         ParsedRecords& parsed) {
  const TextSource source(name, blocks_of({}), "UTF-8");
  NetworkBuilder builder(source, parsed);
  const auto authors = static_cast<NodeId>(network.names.size());
  std::vector<NodeId> ids(authors);
  for (NodeId u = 0; u < authors; ++u) ids[u] = builder.node(network.names[u]);
  for (std::size_t i = 0; i < network.links.size(); ++i) {
    const auto [u, v] = network.links[i];
    try {
      builder.link(ids.at(u), network.two_mode ? authors + v : ids.at(v),
                   network.weights.empty() ? 1 : network.weights.at(i),
                   network.years.empty() ? kNoYear : network.years.at(i));
    } catch (const InputError& error) {
      const std::string other =
          network.two_mode ? fmt::format("paper {}", v) : excerpt(network.names[v]);
      throw InputError(fmt::format("{}, the link from {} to {}: {}", name,
                                   excerpt(network.names[u]), other, cause_of(error, name)));
    }
  }
  network.two_mode ? builder.finish_two_mode(authors) : builder.finish();
  if (!network.attributes.empty()) parsed.attributes.push_back(attributes_of(network));
}

}  // namespace

const MemoryTable* memory_table(const std::string& path, const MemoryFiles* memory) {
  if (memory == nullptr) return nullptr;
  const auto found = memory->tables.find(path);
  return found == memory->tables.end() ? nullptr : &found->second;
}

void visit_as_text(const MemoryTable& table, const std::string& name, const Context& context,
                   FunctionRef<void(TextSource&)> visit) {
  constexpr std::size_t kBlockBytes = std::size_t{64} << 10;
  std::string block;
  const auto add_line = [&](const auto& field_of) {
    for (const NodeTable::Column& column : table.columns) {
      append_csv_field(block, field_of(column));
      block += &column == &table.columns.back() ? '\n' : ',';
    }
  };
  std::size_t lines = 0;
  const auto next_block = [&]() -> std::string_view {
    context.check_cancelled();
    block.clear();
    for (; lines <= table.rows() && block.size() < kBlockBytes; ++lines) {
      add_line([&](const NodeTable::Column& column) {
        return lines == 0 ? std::string_view(column.name) : column.values[lines - 1];
      });
    }
    return block;
  };
  try {
    TextSource source(name, next_block, "UTF-8");
    visit(source);
  } catch (const InputError& error) {
    const std::string lead = name + ", line ";
    std::string_view place = error.what();
    if (!place.starts_with(lead)) throw;
    place.remove_prefix(lead.size());
    const auto row = row_at_line(table, parse_integer(take_until(place, ':')).value_or(0));
    if (row) fail_in_row(name, *row, cause_of(error, name));
    throw InputError(fmt::format("{}: {}", name, cause_of(error, name)));
  }
}

bool read_from_memory(const std::string& path, ParsedRecords& parsed) {
  const ReadOptions& options = parsed.options;
  if (const MemoryTable* table = memory_table(path, options.memory.get())) {
    visit_as_text(*table, path, parsed.context,
                  [&](TextSource& source) { read_table(source, parsed); });
    return true;
  }
  if (!options.memory || !options.memory->networks.contains(path)) return false;
  read_memory_network(options.memory->networks.at(path), path, parsed);
  return true;
}

TableLayout table_layout(const std::vector<std::string>& titles, const ColumnNames& names) {
  Header header{.titles = titles};
  for (const std::string& title : titles) header.keys.push_back(column_key(title));
  const auto position = [](std::size_t column) {
    return column == kNoColumn ? std::nullopt : std::optional(column);
  };
  const int as_links = link_header_score(header, names);
  if (paper_header_score(header, names) > as_links) {
    return {.authors = position(paper_authors_column(header, names))};
  }
  if (as_links == 0) return {};
  const auto [source, target, weight, year] = link_table_columns(header, names);
  return {{}, position(source), position(target), position(weight), position(year)};
}

}  // namespace tiecast
