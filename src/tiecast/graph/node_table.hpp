#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tiecast/base/lists.hpp"

namespace tiecast {

/// Attributes by author, as text.
struct NodeTable {
  struct Column {
    std::string name;
    /// One per author; empty for an author without a row or a value.
    Strings values;
    /// It came with a network file, whose tool may have computed it from the links.
    bool from_network = false;
    /// It comes from the papers, where some authors give no value. Those match nobody.
    bool has_gaps = false;
  };
  std::vector<Column> columns;

  /// Ignores letter case. Throws InputError with the closest names.
  [[nodiscard]] const Column& column(std::string_view name) const;
};

/// Throws InputError, naming an author, unless everyone has a value or the column may have gaps.
void require_values(const NodeTable::Column& column, const Strings& names);
/// Whether every value that is given is a number.
bool is_numeric(const NodeTable::Column& column);
/// Throws InputError, naming an author, where a value is missing or no number.
std::vector<double> numeric_values(const NodeTable::Column& column, const Strings& names);

}  // namespace tiecast
