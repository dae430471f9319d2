#include "tiecast/table/aligned_writer.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tiecast/base/text.hpp"

namespace tiecast {
namespace {

std::size_t terminal_width(std::string_view text) {
  std::size_t width = 0;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  for (std::size_t i = 0; i < text.size();) {
    UChar32 c = 0;
    U8_NEXT_OR_FFFD(bytes, i, text.size(), c);  // NOLINT(bugprone-inc-dec-in-conditions)
    if (u_charType(c) == U_NON_SPACING_MARK || u_charType(c) == U_FORMAT_CHAR) continue;
    const int east_asian = u_getIntPropertyValue(c, UCHAR_EAST_ASIAN_WIDTH);
    width += east_asian == U_EA_WIDE || east_asian == U_EA_FULLWIDTH ? 2 : 1;
  }
  return width;
}

std::string terminal_text(const Cell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) return printable(*text);
  if (const auto* count = std::get_if<std::int64_t>(&cell)) return std::to_string(*count);
  const auto* number = std::get_if<double>(&cell);
  if (number == nullptr || std::isnan(*number)) return "-";
  const bool large = std::abs(*number) >= 1e4 && std::abs(*number) < 1e12;
  return large ? fmt::format("{:.0f}", *number) : fmt::format("{:.4g}", *number);
}

// Indented lines of at most `width` columns, unless one word is longer.
std::string wrapped(std::string_view text, std::size_t width) {
  std::string lines = "   ";
  std::size_t used = lines.size();
  for (const std::string_view word : split_at(text, ' ')) {
    if (used > 5 && used + 1 + terminal_width(word) > width) {
      lines += "\n     ";
      used = 5;
    }
    lines.append(" ").append(word);
    used += 1 + terminal_width(word);
  }
  return lines + '\n';
}

void write_aligned(const Table& table, Output& output) {
  const std::size_t count = table.columns.size();
  std::vector<std::vector<std::string>> lines(1);
  for (const Column& column : table.columns) lines[0].push_back(printable(column.name));
  std::vector<bool> textual(count);
  for (const auto& cells : table.rows) {
    lines.emplace_back();
    for (std::size_t i = 0; i < count; ++i) {
      lines.back().push_back(terminal_text(cells[i]));
      if (std::holds_alternative<std::string>(cells[i])) textual[i] = true;
    }
  }
  std::vector<std::size_t> widths(count);
  for (const auto& fields : lines) {
    for (std::size_t i = 0; i < count; ++i) {
      widths[i] = std::max(widths[i], terminal_width(fields[i]));
    }
  }
  // Where the terminal is too narrow, text at the end of a row goes below it.
  const std::size_t room = output.terminal_columns();
  const auto too_wide = [&](std::size_t columns) {
    return room > 0 &&
           std::accumulate(widths.begin(), widths.begin() + columns, 2 * columns) > room + 2;
  };
  std::size_t beside = count;
  while (beside > 1 && textual[beside - 1] && too_wide(beside)) --beside;
  for (const auto& fields : lines) {
    std::string line;
    for (std::size_t i = 0; i < beside; ++i) {
      const std::string padding(widths[i] - terminal_width(fields[i]), ' ');
      line += textual[i] ? fields[i] + padding : padding + fields[i];
      line += "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    output.write(line + '\n');
    for (std::size_t i = beside; i < count && &fields != lines.data(); ++i) {
      if (!fields[i].empty()) output.write(wrapped(lines[0][i] + ": " + fields[i], room));
    }
  }
}

}  // namespace

void AlignedWriter::start(std::string_view /*name*/, const Columns& columns) {
  finish();
  page_.columns = columns;
}

void AlignedWriter::row(std::span<const Cell> cells) {
  constexpr std::size_t kPageRows = 10000;
  if (page_.rows.size() == kPageRows) {
    write_aligned(page_, output_);
    page_.rows.clear();
  }
  page_.rows.emplace_back(cells.begin(), cells.end());
}

void AlignedWriter::finish() {
  if (!page_.columns.empty()) write_aligned(page_, output_);
  page_ = {};
}

}  // namespace tiecast
