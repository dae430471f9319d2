#pragma once

#include <string_view>
#include <vector>

#include "tiecast/formats/bibliography/dialects.hpp"

namespace tiecast {

/// A column that holds some of a row's authors.
struct AuthorColumn {
  /// In the order in which they stand in a byline.
  enum Role {
    /// All authors, the row's one author, or the first.
    byline,
    /// "Author 2", with one name.
    numbered,
    /// "Co-authors", which may be their count.
    others,
    /// "Last author", which may repeat a name of the byline, or be a yes or a no.
    singled_out,
  };

  std::size_t names;
  Role role = byline;
  /// Where `names` has only surnames.
  std::size_t given = kNoColumn;
  std::size_t middle = kNoColumn;
};

/// Empty where the header names no authors.
std::vector<AuthorColumn> author_columns(const Header& header, const Dialect& dialect,
                                         const ColumnNames& names);

/// Whether the title of a column says that a cell lists all authors.
bool is_plural_author_key(std::string_view key);

}  // namespace tiecast
