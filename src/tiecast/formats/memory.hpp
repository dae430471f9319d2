// Tables and networks that a front end holds, and that options name in place of files.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tiecast/base/function_ref.hpp"
#include "tiecast/base/interner.hpp"
#include "tiecast/formats/read_options.hpp"
#include "tiecast/graph/dataset.hpp"

namespace tiecast {

struct ParsedRecords;
class TextSource;

/// Columns of equal length. As a table of attributes or a list it names the authors in its first
/// column, and as a table of pairs it has source, target and perhaps score, in that order.
struct MemoryTable {
  std::vector<NodeTable::Column> columns;

  [[nodiscard]] std::size_t rows() const { return columns.empty() ? 0 : columns[0].values.size(); }
};

/// Links may repeat, and are treated as those of a file are.
struct MemoryNetwork {
  /// Distinct, and none empty.
  Strings names;
  std::vector<Pair> links;
  /// Each is beside `links`, or empty.
  std::vector<double> weights;
  std::vector<std::int16_t> years;
  /// Whether a link's second end numbers a paper, and not one of `names`.
  bool two_mode = false;
  /// Each has a value, perhaps empty, for each of `names`.
  std::vector<NodeTable::Column> attributes;
};

struct MemoryFiles {
  std::map<std::string, MemoryTable> tables;
  std::map<std::string, MemoryNetwork> networks;
  /// Authors in tables of papers that are ids, which no rule on names applies to.
  Interner ids;
};

/// Null where `path` is a real file.
const MemoryTable* memory_table(const std::string& path, const MemoryFiles* memory);

/// Visits a table as CSV. An error gives the row, counted from 0, in place of the line.
void visit_as_text(const MemoryTable& table, const std::string& name, const Context& context,
                   FunctionRef<void(TextSource&)> visit);

/// Adds papers or a network to `reading`. False where `path` is a real file.
bool read_from_memory(const std::string& path, ParsedRecords& parsed);

/// What the readers take a table with these titles for. A column is given by its position.
struct TableLayout {
  /// Of a table with one row per paper or authorship.
  std::optional<std::size_t> authors;
  /// Of a table with one row per link.
  std::optional<std::size_t> source, target, weight, year;
};

TableLayout table_layout(const std::vector<std::string>& titles, const ColumnNames& names);

}  // namespace tiecast
