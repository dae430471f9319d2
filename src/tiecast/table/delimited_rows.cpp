#include "tiecast/table/delimited_rows.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tiecast/base/limits.hpp"
#include "tiecast/table/csv_writer.hpp"

namespace tiecast {
namespace {

void remove_formula_guards(Fields& cells) {
  for (std::string_view& cell : cells) {
    if (cell.starts_with('\'')) cell = without_formula_guard(cell);
  }
}

/// Most lines and separators that are tried are wrong, so no fault is an error here.
Header header_at(std::string_view first, std::string_view below, std::uint64_t line,
                 char separator) {
  const bool commented = first.starts_with('#') || first.starts_with('%');
  if (commented && separator == ' ')
    first.remove_prefix(std::min(first.find_first_not_of("#%"), first.size()));
  CsvSplitter splitter(separator, true);
  Fields cells;
  int more = 0;
  CsvSplitter::Row row = splitter.split(first, cells);
  for (; row == CsvSplitter::Row::open && more < kRowsAboveHeader && !below.empty(); ++more)
    row = splitter.resume(take_until(below, '\n'), cells);
  if (row != CsvSplitter::Row::complete) {
    more = 0;
    if (CsvSplitter(separator, false).split(first, cells) != CsvSplitter::Row::complete)
      cells.clear();
  }
  remove_formula_guards(cells);
  Header header = Header::of(cells, line + more);
  header.separator = separator;
  header.commented = commented;
  return header;
}

}  // namespace

void DelimitedRows::offer_headers(FunctionRef<bool(std::span<const Header>)> visit) {
  std::string_view head = text_.head();
  for (std::uint64_t number = 1; !head.empty(); ++number) {
    const std::string_view line = take_until(head, '\n');
    if (line.find_first_not_of(" \t,;") == std::string_view::npos) continue;
    std::vector<Header> ways;
    for (const char separator : {'\t', ',', ';', '|', kNoSeparator, ' '}) {
      if (separator != kNoSeparator && line.find(separator) == std::string_view::npos) continue;
      // Between tabs, a space is part of a title.
      if (separator == ' ' && contains(trim(line), "\t")) continue;
      ways.push_back(header_at(line, head, number, separator));
    }
    if (!visit(ways)) return;
  }
}

void DelimitedRows::start(const Header& header) {
  header_ = header;
  splitter_ = CsvSplitter(header.separator, header.quoting);
  for (std::string_view line; text_.line() < header.position && text_.next_line(line);) {
  }
}

bool DelimitedRows::next(Fields& cells) {
  std::string_view line;
  do {
    const bool more = text_.next_line(line);
    position_ = text_.line();
    if (!more) return false;
  } while (line.empty() || is_comment(line));
  CsvSplitter::Row row = splitter_.split(line, cells);
  for (std::size_t size = 0; row == CsvSplitter::Row::open; row = splitter_.resume(line, cells)) {
    size += line.size() + 1;
    if (size > limits::kFieldBytes) text_.fail_too_long(position_);
    if (!text_.next_line(line)) break;
  }
  if (row == CsvSplitter::Row::too_wide) {
    fail(fmt::format("the row has more than the limit of {} columns.",
                     with_commas(limits::kColumns)));
  }
  if (row != CsvSplitter::Row::complete) {
    fail("a quoted field is never closed. The file is truncated, or a quotation mark is missing.");
  }
  remove_formula_guards(cells);
  return true;
}

void DelimitedRows::preview(FunctionRef<void(RowSource&)> visit) {
  TextSource head(name(), blocks_of(text_.head()), "UTF-8");
  DelimitedRows rows(head);
  visit(rows);
}

bool DelimitedRows::is_comment(std::string_view line) const {
  const std::string_view marks = header_.comment_marks;
  if (std::ranges::find(marks, line.front()) == marks.end()) return false;
  return header_.position == 0 || header_.commented || header_.separator == ' ' ||
         line.find(header_.separator) == std::string_view::npos || line.substr(1).starts_with(' ');
}

}  // namespace tiecast
