#include "tiecast/table/csv_splitter.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "tiecast/base/limits.hpp"

namespace tiecast {
namespace {

std::string_view without_indent(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  return text;
}

// Most cells are so short that calling the library's search would cost more than the search.
inline std::size_t end_of_cell(std::string_view text, char separator) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  if (text.size() < 8 || std::endian::native != std::endian::little) {
    std::size_t at = 0;
    while (at < text.size() && text[at] != separator) ++at;
    return at;
  }
  std::uint64_t word = 0;
  std::memcpy(&word, text.data(), 8);
  word ^= kOnes * static_cast<unsigned char>(separator);
  const std::uint64_t zeros = (word - kOnes) & ~word & kOnes << 7;
  return zeros != 0 ? std::countr_zero(zeros) / 8 : text.find(separator, 8);
}

}  // namespace

CsvSplitter::Row CsvSplitter::split(std::string_view line, Fields& cells) {
  cells.clear();
  if (!copies_.empty()) copies_.clear();
  unfinished_ = nullptr;
  copied_ = 0;
  if (separator_ != ' ') return feed(line, cells, false);
  for (line = trim(line); !line.empty(); cells.push_back(take_quoted_word(line))) {
    if (cells.size() == limits::kColumns) return Row::too_wide;
  }
  return Row::complete;
}

CsvSplitter::Row CsvSplitter::resume(std::string_view line, Fields& cells) {
  return feed(line, cells, true);
}

CsvSplitter::Row CsvSplitter::feed(std::string_view line, Fields& cells, bool continues) {
  for (bool open = continues; cells.size() < limits::kColumns; open = false) {
    if (!open) line = without_indent(line);
    if (open || (line.starts_with('"') && opens_quotes(line))) {
      if (!open) line.remove_prefix(1);
      if (const Row row = take_quoted(line, cells, continues); row != Row::complete) return row;
    } else {
      const std::string_view cell = line.substr(0, end_of_cell(line, separator_));
      if (continues && contains(cell, "\"")) return Row::broken;
      // Built in place, since a copy would wait for its two halves to be stored.
      const std::string_view text = trim(cell);
      cells.emplace_back(text.data(), text.size());
      line.remove_prefix(cell.size());
    }
    if (line.empty()) return Row::complete;
    line.remove_prefix(1);
  }
  return Row::too_wide;
}

bool CsvSplitter::opens_quotes(std::string_view rest) const {
  if (!quoting_) return false;
  if (separator_ != '\t') return true;
  // Writers of tab-separated text often quote nothing, so a title may start with a quotation.
  const std::string_view cell = trim(rest.substr(0, rest.find('\t')));
  return cell.ends_with('"') || std::ranges::count(cell, '"') % 2 == 1;
}

CsvSplitter::Row CsvSplitter::take_quoted(std::string_view& rest, Fields& cells, bool continues) {
  const auto copy = [&]() -> std::string& {
    if (unfinished_ == nullptr) unfinished_ = &copies_.emplace_back();
    return *unfinished_;
  };
  for (bool stray = false;;) {
    const std::string_view part = rest.substr(0, rest.find('"'));
    if (part.size() == rest.size()) {
      copy().append(part) += '\n';
      for (; copied_ < cells.size(); ++copied_)
        cells[copied_] = copies_.emplace_back(cells[copied_]);
      return Row::open;
    }
    rest.remove_prefix(part.size() + 1);
    const std::string_view after = without_indent(rest);
    if (after.empty() || after.front() == separator_) {
      cells.push_back(unfinished_ == nullptr ? part
                                             : std::exchange(unfinished_, nullptr)->append(part));
      rest = after;
      return Row::complete;
    }
    // After a stray quote, a pair may be its mate and the cell's end: "on "Tools"","2007".
    const bool closes = stray && (rest.size() == 1 || rest[1] == separator_);
    if (rest.starts_with('"') && !closes) {
      rest.remove_prefix(1);
    } else if (continues) {
      return Row::broken;
    } else {
      stray = !stray;
    }
    copy().append(part) += '"';
  }
}

}  // namespace tiecast
