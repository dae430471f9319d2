#include "tiecast/graph/node_table.hpp"

#include <fmt/core.h>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"

namespace tiecast {

const NodeTable::Column& NodeTable::column(std::string_view name) const {
  if (columns.empty()) {
    throw InputError(
        message("the attribute \"{}\" needs a table: give one with {}.", name, option("nodes")));
  }
  std::vector<std::string> known;
  for (const Column& candidate : columns) {
    if (ascii_lower(candidate.name) == ascii_lower(name)) return candidate;
    known.push_back(candidate.name);
  }
  const std::vector<std::string_view> options(known.begin(), known.end());
  throw InputError(fmt::format("the node table has no column \"{}\"; it has {}.{}", name,
                               listed(known), did_you_mean(name, options)));
}

void require_values(const NodeTable::Column& column, const Strings& names) {
  std::size_t missing = 0;
  std::string_view example;
  for (std::size_t u = 0; u < names.size(); ++u) {
    if (column.values[u].empty() && missing++ == 0) example = names[u];
  }
  if (missing == 0 || column.has_gaps) return;
  throw InputError(
      fmt::format("the node table gives no \"{}\" for {}, such as \"{}\". Add the missing rows.",
                  column.name, counted(missing, "author"), example));
}

bool is_numeric(const NodeTable::Column& column) {
  for (std::size_t u = 0; u < column.values.size(); ++u) {
    if (!column.values[u].empty() && !parse_number(column.values[u])) return false;
  }
  return true;
}

std::vector<double> numeric_values(const NodeTable::Column& column, const Strings& names) {
  require_values(column, names);
  std::vector<double> numbers(names.size());
  for (std::size_t u = 0; u < names.size(); ++u) {
    const auto number = parse_number(column.values[u]);
    if (!number) {
      throw InputError(
          fmt::format("\"{}\" must be a number, but the node table has \"{}\" for \"{}\".",
                      column.name, column.values[u], names[u]));
    }
    numbers[u] = *number;
  }
  return numbers;
}

}  // namespace tiecast
