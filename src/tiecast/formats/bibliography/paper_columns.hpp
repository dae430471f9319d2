#pragma once

#include <vector>

#include "tiecast/formats/bibliography/author_columns.hpp"

namespace tiecast {

/// Where a table of papers has what. A column that it lacks is kNoColumn.
struct PaperColumns {
  PaperColumns(const Origin& source, const Header& header, const Dialect& dialect,
               const ColumnNames& names);

  /// Whether tiecast wrote the row.
  [[nodiscard]] bool matched(const TableReader& row) const { return row[matched_by] == "tiecast"; }
  /// Those that hold names, with the parts of each name together.
  [[nodiscard]] std::vector<std::size_t> of_names() const;
  [[nodiscard]] std::vector<std::size_t> all() const;

  /// Never empty.
  std::vector<AuthorColumn> authors;
  std::size_t full_names, ids, paper, source_id, year;
  std::size_t all_addresses, emails, position, early_date, orcids, matched_by;
  ByField<std::size_t> fields;
  /// Databases list the authors' keywords and their own apart.
  std::vector<std::size_t> further_keywords;
};

}  // namespace tiecast
