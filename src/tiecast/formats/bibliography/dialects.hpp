#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "tiecast/formats/records.hpp"
#include "tiecast/table/table_reader.hpp"

namespace tiecast {

enum class AddressLayout {
  /// One per author, in their order.
  by_position,
  bracketed,
  parenthesised,
  /// Each author's name and addresses, with the addresses alone in the column "Affiliations".
  scopus,
  /// "(Adler A.; Brandt B.) address. , (Cole C.) address", as Embase writes them.
  embase,
};

/// The titles of a paper's id in users' own tables.
inline constexpr std::string_view kPaperKeys =
    "paper paperid workid publicationid articleid documentid pubid work article id";

/// How one database lays out its tables. Columns are keys (see column_key), the preferred first.
struct Dialect {
  /// For the account of what was read.
  std::string_view title;
  /// A header that has one of these is in this dialect.
  std::string_view marks;
  std::string_view authors;
  /// Fuller names, where the export has them.
  std::string_view full_names;
  std::string_view ids;
  /// Names with their ORCIDs, in no order.
  std::string_view orcids;
  /// Tried before the titles that any table may have.
  std::string_view year = "publicationyear";
  /// Dates a paper that has appeared only online.
  std::string_view early_date;
  /// The paper's id in the database.
  std::string_view paper;
  /// All of a paper's addresses, or their unified names, without their authors.
  std::string_view all_addresses = "affiliations c3";
  /// Where they differ from most databases' keys.
  std::vector<std::pair<PaperField, std::string_view>> fields;

  std::string_view separator = ";";
  /// Commas separate the authors, unless semicolons do.
  bool commas = false;
  /// Its titles are too common to tell, so a table is in it only if it has its separator too.
  bool needs_separator = false;
  /// What stands between references, where they hold semicolons. It starts the next one.
  std::string_view reference_start;
  NameStyle style = NameStyle::natural;
  IdSource id_source = IdSource::any;
  AddressLayout layout = AddressLayout::by_position;
  /// What stands for a missing given name.
  std::string_view name_prefix;
  bool quoting = true;
  /// Rows may have more fields than the header.
  bool ragged = false;

  /// Empty where it has no such column.
  [[nodiscard]] std::string_view keys_of(PaperField field) const;
  /// These give kNoColumn where the header has none.
  [[nodiscard]] std::size_t column_of(const Header& header, PaperField field) const;
  [[nodiscard]] std::size_t year_column(const Header& header) const;
  /// Whether it has a column for a paper's id, title or DOI.
  [[nodiscard]] bool names_papers(const Header& header) const;
};

/// The last dialect, that of users' own tables, fits any header. `separator` is that of the
/// authors, once it is known.
const Dialect& dialect_of(const Header& header, std::string_view separator = {});

}  // namespace tiecast
