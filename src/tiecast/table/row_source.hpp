#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/base/function_ref.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/files/origin.hpp"

namespace tiecast {

/// The separator of a table with one column.
inline constexpr char kNoSeparator = '\0';
inline constexpr std::size_t kNoColumn = ~std::size_t{0};
/// How many rows, such as a title or comments, may stand above a header.
inline constexpr int kRowsAboveHeader = 30;

/// Lower case, without spaces, punctuation and accents: "Author(s) ID" is "authorsid".
std::string column_key(std::string_view title);

/// A table's titles, and how its rows are laid out.
struct Header {
  /// Leaves out the empty cells at the end.
  static Header of(std::span<const std::string_view> cells, std::uint64_t position);

  std::vector<std::string> titles;
  std::vector<std::string> keys;
  /// Where it ends in its source, or 0 where there is no header.
  std::uint64_t position = 0;
  /// Whether the source holds titles apart from rows, so that these cannot be a row.
  bool certain = false;

  // The rest is for delimited text.
  /// A space stands for any run of white space.
  char separator = ',';
  /// Whether it stands in a comment, as in "# source target".
  bool commented = false;
  /// Without it, quotation marks are ordinary text.
  bool quoting = true;
  /// Lines that start with one of these are skipped, unless they are rows under a plain header.
  std::string_view comment_marks;

  /// The column of the first of the space-separated `wanted` keys that there is, or kNoColumn.
  [[nodiscard]] std::size_t find(std::string_view wanted) const;
};

/// The rows of a table, wherever it is held. Readers take them through a TableReader.
class RowSource : public Origin {
 public:
  using Origin::Origin;
  RowSource(RowSource&&) = default;
  virtual ~RowSource() = default;

  /// Offers each row from the top as a header, in every way that it could be split, for as long as
  /// `visit` returns true. Empty rows are passed over.
  virtual void offer_headers(FunctionRef<bool(std::span<const Header>)> visit) = 0;
  /// Goes to the first row below the header.
  virtual void start(const Header& header) = 0;
  /// The cells of the next row as they would be shown. They last until the next call.
  virtual bool next(Fields& cells) = 0;
  /// Visits a source with the same first rows, and uses up none of its own.
  virtual void preview(FunctionRef<void(RowSource&)> visit) { visit(*this); }

  /// A cell of the last row, if it is held as a number.
  [[nodiscard]] virtual std::optional<double> number(std::size_t /*column*/) const { return {}; }
  /// Its items, if it is held as a list. Null otherwise.
  [[nodiscard]] virtual const Fields* list(std::size_t /*column*/) const { return nullptr; }

  /// Refuses a formula that was saved without its value, in any column that is `needed`.
  virtual void require_values(FunctionRef<bool(std::size_t)> /*needed*/) const {}

  /// The start of delimited text, before any row is read. Empty for other tables.
  virtual std::string_view text_head() { return {}; }
  /// Whether the last row ran into the end of the file.
  [[nodiscard]] virtual bool cut_short() const { return false; }
};

/// A score that no title reaches, so that the rows below need no look.
inline constexpr int kSureHeader = 3;

/// The row near the top, and the way to split it, that `score` rates highest, if it is above 0.
/// What stands above a header is a title.
std::optional<Header> find_header(RowSource& source, FunctionRef<int(const Header&)> score);

}  // namespace tiecast
