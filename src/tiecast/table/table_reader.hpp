#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/base/function_ref.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/files/text_source.hpp"

namespace tiecast {

/// The separator of a table with one column.
inline constexpr char kNoSeparator = '\0';
inline constexpr std::size_t kNoColumn = ~std::size_t{0};

/// Lower case, without spaces and punctuation: "Author(s) ID" is "authorsid".
std::string column_key(std::string_view title);

struct Header {
  std::vector<std::string> titles;
  std::vector<std::string> keys;
  /// A space stands for any run of white space.
  char separator = ',';
  /// Its last line, or 0 where there is no header.
  std::uint64_t line = 0;
  /// Whether it stands in a comment, as in "# source target".
  bool commented = false;

  /// The column of the first of the space-separated `wanted` keys that there is, or kNoColumn.
  [[nodiscard]] std::size_t find(std::string_view wanted) const;
};

/// A score that no title reaches, so that the rows below need no look.
inline constexpr int kSureHeader = 3;

/// The line near the top, and the separator, that `score` rates highest, if it is above 0.
/// What stands above a header is a title.
std::optional<Header> find_header(std::string_view head, FunctionRef<int(const Header&)> score);

/// Refuses a column of numbers that has both "1,5" and "1.200", which may be twelve hundred.
class DecimalMarks {
 public:
  void check(std::string_view number, std::string_view what, const TextSource& source,
             std::uint64_t line);

 private:
  std::uint64_t comma_line_ = 0;
  std::uint64_t point_line_ = 0;
};

/// Rows of delimited text. Empty rows are skipped, as is the header where files joined with `cat`
/// repeat it. Formula guards are taken off.
class TableReader {
 public:
  /// Starts below the header. Without `quoting`, quotation marks are ordinary text.
  TableReader(TextSource& source, Header header, bool quoting = true);
  ~TableReader();

  /// Lines that start with one of these are skipped, unless they are rows under a plain header.
  std::string_view comment_marks;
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
  [[nodiscard]] std::uint64_t line() const { return line_; }
  [[noreturn]] void fail(const Message& cause) const { source_.fail_at(line_, cause); }

  /// With a decimal point or a decimal comma. `what` names it in an error.
  [[nodiscard]] double number(std::size_t column, std::string_view what) const;
  /// kNoYear for an empty cell, or for words such as "in press".
  [[nodiscard]] std::int16_t year(std::size_t column) const;

 private:
  struct Quoted;

  [[nodiscard]] bool is_comment(std::string_view line) const;
  void add_field(std::string_view field);
  /// False for a line with quoting that takes a parser.
  bool split_plain(std::string_view line);
  void split_quoted(std::string_view line);

  TextSource& source_;
  Header header_;
  std::unique_ptr<Quoted> quoted_;
  Fields fields_;
  std::uint64_t line_ = 0;
  mutable DecimalMarks marks_;
};

/// Visits the rows in `head` as far as they can be read, to learn a file's habits.
void preview_rows(std::string_view head, const Header& header,
                  FunctionRef<void(const TableReader&)> visit);

}  // namespace tiecast
