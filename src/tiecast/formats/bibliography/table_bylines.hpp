#pragma once

#include <string_view>
#include <vector>

#include "tiecast/formats/bibliography/paper_columns.hpp"
#include "tiecast/formats/bibliography/table_habits.hpp"

namespace tiecast {

/// Reads the authors of a table's rows.
class BylineReader {
 public:
  BylineReader(const Dialect& dialect, const PaperColumns& columns, const TableHabits& habits,
               const ReadOptions& options);

  void read(const TableReader& row, PaperRecord& paper);
  /// Puts full stops into initials that capitals would hide. Addresses must be tied to names first.
  void mark_initials(const TableReader& row, PaperRecord& paper);

 private:
  void read_ids(const TableReader& row, PaperRecord& paper);
  void read_names(const TableReader& row, PaperRecord& paper);
  void add_column(const TableReader& row, const AuthorColumn& column, PaperRecord& paper);
  void add_name_parts(const TableReader& row, const AuthorColumn& column, PaperRecord& paper) const;
  /// False, having added no one, unless the text is a printed list or record.
  bool add_printed(std::string_view text, PaperRecord& paper) const;
  [[nodiscard]] std::string_view separator_in(std::string_view cell, const TableReader& row,
                                              const AuthorColumn& column) const;
  void finish_spelling(Spelling& spelling, bool full) const;
  [[nodiscard]] Spelling spelling_of(std::string_view name) const {
    return {name, {}, dialect_.style, dialect_.id_source};
  }

  const Dialect& dialect_;
  const PaperColumns& columns_;
  const TableHabits& habits_;
  const Interner* verbatim_ = nullptr;
  Fields names_;
  Fields ids_;
  bool short_names_are_full_ = false;
};

/// pandas writes 7 as "7.0" where a column has gaps.
inline std::string_view without_point_zero(std::string_view text) {
  if (text.empty() || text.back() != '0') return text;
  const std::string_view whole = text.substr(0, text.size() - 2);
  return text.ends_with(".0") && all_digits(whole) ? whole : text;
}

}  // namespace tiecast
