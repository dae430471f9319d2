// Tables and networks that a front end holds, and that options name in place of files.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tiecast/base/interner.hpp"
#include "tiecast/formats/read_options.hpp"
#include "tiecast/graph/dataset.hpp"
#include "tiecast/table/memory_rows.hpp"

namespace tiecast {

struct ParsedRecords;

/// Links may repeat, and are treated as those of a file are.
struct MemoryNetwork {
  /// Distinct, and none empty.
  Strings names;
  std::vector<Pair> links;
  /// Each is beside `links`, or empty.
  SharedArray<double> weights;
  SharedArray<std::int16_t> years;
  /// Whether a link's second end numbers a paper, and not one of `names`.
  bool two_mode = false;
  /// Each has a value, perhaps empty, for each of `names`.
  std::vector<NodeTable::Column> attributes;
};

struct MemoryFiles {
  std::map<std::string, MemoryTable> tables;
  std::map<std::string, MemoryNetwork> networks;
  /// With one of these, the table of the same name holds a graph's links. Their first two columns
  /// number the nodes from 1, the nodes' first column has their labels, and the rest are
  /// attributes.
  std::map<std::string, MemoryTable> node_tables;
  /// The number that messages give a table's first row: 0 for pandas, and 1 for R.
  unsigned first_row = 0;
  /// Authors in tables of papers that are ids, which no rule on names applies to.
  Interner ids;
};

void read_memory_network(const MemoryNetwork& network, const std::string& name,
                         ParsedRecords& parsed);

/// For a name among the `node_tables`. Attributes mean what they do in GraphML.
void read_tabled_graph(const MemoryFiles& memory, const std::string& name, ParsedRecords& parsed);

/// What the readers take a table with these titles for. A column is given by its position.
struct TableLayout {
  /// Of a table with one row per paper or authorship. A column of `coauthors` may hold their
  /// count, or a yes or a no.
  std::vector<std::size_t> authors, coauthors;
  /// Of a table with one row per link.
  std::optional<std::size_t> source, target, weight, year;
};

TableLayout table_layout(const std::vector<std::string>& titles, const ColumnNames& names);

}  // namespace tiecast
