#pragma once

#include <string_view>

#include "tiecast/formats/bibliography/paper_columns.hpp"

namespace tiecast {

/// What the first rows of a user's own table show.
struct TableHabits {
  /// What a column with the bare title "id" numbers.
  enum Ids { papers, rows, authors };

  std::string_view separator = ";";
  /// Whether the separator was learnt, so that some rows may use another.
  bool by_hand = false;
  /// Whether full-width marks separate too, as they do unless the user names a separator.
  bool splits_east_asian = true;
  /// Whether commas stand between whole names.
  bool whole_names = false;
  /// Whether any cell lists several authors.
  bool lists = true;
  /// Whether rows are joined into papers, and whether any of the first ones will be.
  bool authorships = false;
  bool repeats = false;
  Ids ids = papers;
  /// Whether the column "co-authors" lists numbers, so that a lone one is an id and no count.
  bool coauthor_ids = false;
};

TableHabits survey_table(RowSource& source, const Header& header, const PaperColumns& columns);

}  // namespace tiecast
