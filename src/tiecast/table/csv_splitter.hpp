#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

#include "tiecast/base/scan.hpp"

namespace tiecast {

/// Splits one row of delimited text, a line at a time. It copies only the cells that differ from
/// their text, and drops the spaces around a cell.
///
/// Stray quotes within a line are common in exports, and harmless. One that swallows later rows is
/// not, so a line that continues a cell may have none.
class CsvSplitter {
 public:
  enum class Row : std::uint8_t { complete, open, broken, too_wide };

  /// A space as the separator stands for any run of white space.
  CsvSplitter(char separator, bool quoting) : separator_(separator), quoting_(quoting) {}

  /// Starts a row. The cells last as long as the line, and until the next row.
  Row split(std::string_view line, Fields& cells);
  /// Goes on with a row that is open. The lines before need not last.
  Row resume(std::string_view line, Fields& cells);

 private:
  Row feed(std::string_view line, Fields& cells, bool continues);
  [[nodiscard]] bool opens_quotes(std::string_view rest) const;
  /// Takes a quoted cell's text, up to the separator after it.
  Row take_quoted(std::string_view& rest, Fields& cells, bool continues);

  char separator_;
  bool quoting_;
  std::deque<std::string> copies_;
  /// Among the copies: that of the cell that is being read, if it needs one.
  std::string* unfinished_ = nullptr;
  /// This many of the first cells no longer depend on a line.
  std::size_t copied_ = 0;
};

}  // namespace tiecast
