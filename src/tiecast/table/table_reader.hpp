#pragma once

#include <cstdint>
#include <string_view>

#include "tiecast/table/row_source.hpp"

namespace tiecast {

/// Refuses a column of numbers that has both "1,5" and "1.200", which may be twelve hundred.
class DecimalMarks {
 public:
  void check(std::string_view number, std::string_view what, const Origin& source);

 private:
  std::uint64_t comma_at_ = 0;
  std::uint64_t point_at_ = 0;
};

/// The rows of any table, with the checks and conversions that all readers share. Empty rows are
/// skipped, as is the header where files joined with `cat` repeat it.
class TableReader {
 public:
  /// Starts below the header.
  TableReader(RowSource& source, Header header);

  /// How many columns a row may have, if more than the header has.
  std::size_t widest = 0;

  bool next();
  /// Refuses a row that lacks one of the first `needed` columns, or that the file's end cut off.
  void require_columns(std::size_t needed) const;
  /// Refuses a row with values beyond the header, which means that its columns have shifted.
  void refuse_extra_columns() const;

  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] const Fields& fields() const { return fields_; }
  /// Empty for kNoColumn.
  std::string_view operator[](std::size_t column) const {
    return column < fields_.size() ? fields_[column] : std::string_view();
  }
  [[noreturn]] void fail(const Message& cause) const { source_.fail(cause); }

  /// Null unless the source holds the cell as a list.
  [[nodiscard]] const Fields* list(std::size_t column) const { return source_.list(column); }
  /// Text may have a decimal point or a decimal comma. `what` names the number in an error.
  [[nodiscard]] double number(std::size_t column, std::string_view what) const;
  /// kNoYear for an empty cell, or for words such as "in press".
  [[nodiscard]] std::int16_t year(std::size_t column) const;

 private:
  RowSource& source_;
  Header header_;
  Fields fields_;
  mutable DecimalMarks marks_;
};

/// Visits the first rows, up to about `bytes` of them, to learn a table's habits.
void preview_rows(RowSource& source, const Header& header,
                  FunctionRef<void(const TableReader&)> visit,
                  std::size_t bytes = std::size_t{2} << 20);

}  // namespace tiecast
