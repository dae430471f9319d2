#include "tiecast/table/table_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/limits.hpp"
#include "tiecast/base/year.hpp"
#include "tiecast/table/csv_writer.hpp"

namespace tiecast {
namespace {

constexpr int kLinesAboveHeader = 30;

// A header is split loosely, since most lines and separators that are tried are wrong.
Header split_header(std::string_view line, char separator) {
  Header header{.titles = {""}, .separator = separator};
  header.commented = line.starts_with('#') || line.starts_with('%');
  if (header.commented && separator == ' ')
    line.remove_prefix(std::min(line.find_first_not_of("#%"), line.size()));
  bool quoted = false;
  for (const char c : separator == ' ' ? trim(line) : line) {
    if (c == '"') {
      quoted = !quoted;
    } else if (c != separator || quoted) {
      header.titles.back() += c;
    } else if (separator != ' ' || !header.titles.back().empty()) {
      if (header.titles.size() > limits::kColumns) return {};
      header.titles.emplace_back();
    }
  }
  for (std::string& title : header.titles) title = std::string(without_formula_guard(trim(title)));
  while (!header.titles.empty() && header.titles.back().empty()) header.titles.pop_back();
  for (const std::string& title : header.titles) header.keys.push_back(column_key(title));
  return header;
}

bool has_open_quote(std::string_view text) {
  return std::ranges::count(text, '"') % 2 == 1;
}

/// The first line of `text`, and the next few if that closes a title with line breaks in it.
std::string_view header_lines(std::string_view text) {
  const std::string_view first = text.substr(0, text.find('\n'));
  std::string_view lines = first;
  for (int n = 0; n < kLinesAboveHeader && lines.size() < text.size() && has_open_quote(lines); ++n)
    lines = text.substr(0, text.find('\n', lines.size() + 1));
  return has_open_quote(lines) ? first : lines;
}

// Writers of tab-separated text often quote nothing, so a title may start with a quotation.
bool starts_with_quotation(std::string_view line, char separator) {
  const std::string_view field = trim(line.substr(0, line.find('\t')));
  return separator == '\t' && !field.ends_with('"') && !has_open_quote(field);
}

}  // namespace

std::string column_key(std::string_view title) {
  std::string key;
  for (const char c : title) {
    if (is_letter(c) || is_digit(c) || !is_ascii(c)) key += to_lower(c);
  }
  // Spreadsheets leave no-break spaces behind.
  for (std::size_t at = 0; (at = key.find("\xC2\xA0", at)) != std::string::npos;) key.erase(at, 2);
  return key;
}

std::size_t Header::find(std::string_view wanted) const {
  for (auto key = take_word(wanted); !key.empty(); key = take_word(wanted)) {
    const auto at = std::ranges::find(keys, key);
    if (at != keys.end()) return at - keys.begin();
  }
  return kNoColumn;
}

std::optional<Header> find_header(std::string_view head, FunctionRef<int(const Header&)> score) {
  std::optional<Header> best;
  int best_score = 0;
  int tried = 0;
  for (std::uint64_t number = 1;
       !head.empty() && tried < kLinesAboveHeader && best_score < kSureHeader; ++number) {
    const std::string_view line = header_lines(head);
    take_until(head, '\n');
    if (line.find_first_not_of(" \t,;") == std::string_view::npos) continue;
    ++tried;
    for (const char separator : {'\t', ',', ';', '|', kNoSeparator, ' '}) {
      if (separator != kNoSeparator && line.find(separator) == std::string_view::npos) continue;
      Header header = split_header(line, separator);
      header.line = number + std::ranges::count(line, '\n');
      if (const int points = header.keys.empty() ? 0 : score(header); points > best_score) {
        best_score = points;
        best = std::move(header);
      }
    }
  }
  return best;
}

void DecimalMarks::check(std::string_view number, std::string_view what, const TextSource& source,
                         std::uint64_t line) {
  const std::size_t mark = number.find_first_of(".,");
  if (mark == std::string_view::npos) return;
  if (number[mark] == ',') {
    comma_line_ = line;
  } else if (mark >= 1 && mark <= 3 && number.size() == mark + 4 && number.front() != '0') {
    point_line_ = line;
  }
  if (comma_line_ == 0 || point_line_ == 0) return;
  source.fail_at(point_line_,
                 fmt::format("the point in the {} may mark thousands, since line {} has a decimal "
                             "comma. Use one decimal mark, and none for thousands.",
                             what, comma_line_));
}

/// A row with quoting, fed one line at a time. Spaces around a field are dropped.
struct TableReader::Quoted {
  enum class Row { kComplete, kOpen, kBroken };

  explicit Quoted(char between_fields) : separator(between_fields) {}

  /// Stray quotes within a line are common and harmless. One that swallows later rows is not, so a
  /// line that `continues` a field may have none.
  Row feed(std::string_view line, bool continues) {
    bool stray = false;
    for (bool open = continues;;) {
      if (!open) {
        stray = false;
        line = without_indent(line);
        open = line.starts_with('"');
        if (open) line.remove_prefix(1);
      }
      const std::size_t end = line.find(open ? '"' : separator);
      const std::string_view part = line.substr(0, end);
      if (open) {
        text += part;
        if (end == std::string_view::npos) {
          text += '\n';
          return Row::kOpen;
        }
        line.remove_prefix(end + 1);
        const std::string_view after = without_indent(line);
        if (!after.empty() && after.front() != separator) {
          // After a stray quote, a pair may be its mate and the field's end: "on "Tools"","2007".
          const bool closes = stray && (line.size() == 1 || line[1] == separator);
          const bool doubled = line.starts_with('"') && !closes;
          if (!doubled) stray = !stray;
          if (!doubled && continues) return Row::kBroken;
          if (doubled) line.remove_prefix(1);
          text += '"';
          continue;
        }
        line = after;
        open = false;
      } else {
        if (continues && contains(part, "\"")) return Row::kBroken;
        text += part.substr(0, part.find_last_not_of(' ') + 1);
        line.remove_prefix(part.size());
      }
      ends.push_back(text.size());
      if (line.empty()) return Row::kComplete;
      line.remove_prefix(1);
    }
  }

  static std::string_view without_indent(std::string_view line) {
    return line.substr(std::min(line.find_first_not_of(' '), line.size()));
  }

  char separator;
  std::string text;
  std::vector<std::size_t> ends;
};

TableReader::TableReader(TextSource& source, Header header, bool quoting)
    : source_(source), header_(std::move(header)) {
  if (quoting && header_.separator != ' ') quoted_ = std::make_unique<Quoted>(header_.separator);
  for (std::string_view line; source_.line() < header_.line && source_.next_line(line);) {
  }
}

TableReader::~TableReader() = default;

bool TableReader::next() {
  for (std::string_view line; source_.next_line(line);) {
    line_ = source_.line();
    if (line.empty() || is_comment(line)) continue;
    fields_.clear();
    if (!split_plain(line)) split_quoted(line);
    bool any = false;
    for (std::string_view& field : fields_) {
      if (field.starts_with('\'')) field = without_formula_guard(field);
      any = any || !field.empty();
    }
    const auto& titles = header_.titles;
    const bool repeated = header_.line > 0 && fields_.size() >= titles.size() &&
                          std::equal(titles.begin(), titles.end(), fields_.begin());
    if (any && !repeated) return true;
  }
  return false;
}

bool TableReader::is_comment(std::string_view line) const {
  if (std::ranges::find(comment_marks, line.front()) == comment_marks.end()) return false;
  return header_.line == 0 || header_.commented || header_.separator == ' ' ||
         line.find(header_.separator) == std::string_view::npos || line[1] == ' ';
}

void TableReader::add_field(std::string_view field) {
  if (fields_.size() == limits::kColumns) {
    fail(fmt::format("the row has more than the limit of {} columns.",
                     with_commas(limits::kColumns)));
  }
  fields_.push_back(field);
}

bool TableReader::split_plain(std::string_view line) {
  if (header_.separator == ' ') {
    for (line = trim(line); !line.empty();) add_field(take_quoted_word(line));
    return true;
  }
  for (std::size_t end = 0; end < line.size() || fields_.empty();) {
    if (!fields_.empty()) line.remove_prefix(end + 1);
    if (quoted_ && line.starts_with('"') && !starts_with_quotation(line, header_.separator)) {
      end = line.find('"', 1) + 1;
      if (end == 0 || (end < line.size() && line[end] != header_.separator)) return false;
      add_field(line.substr(1, end - 2));
    } else {
      end = line.find(header_.separator);
      add_field(trim(line.substr(0, end)));
      if (quoted_ && fields_.back().starts_with('"') && !line.starts_with('"')) return false;
    }
  }
  return true;
}

void TableReader::split_quoted(std::string_view line) {
  Quoted& csv = *quoted_;
  fields_.clear();
  csv.text.clear();
  csv.ends.clear();
  Quoted::Row row = csv.feed(line, false);
  for (std::size_t size = 0; row == Quoted::Row::kOpen; row = csv.feed(line, true)) {
    size += line.size() + 1;
    if (size > limits::kFieldBytes) source_.fail_too_long(line_);
    if (!source_.next_line(line)) break;
  }
  if (row != Quoted::Row::kComplete) {
    fail("a quoted field is never closed. The file is truncated, or a quotation mark is missing.");
  }
  std::size_t begin = 0;
  for (const std::size_t end : csv.ends) {
    add_field(std::string_view(csv.text).substr(begin, end - begin));
    begin = end;
  }
}

void TableReader::require_columns(std::size_t needed) const {
  if (fields_.size() >= (source_.cut_short() ? std::max(needed, header_.keys.size()) : needed)) {
    return;
  }
  fail(
      fmt::format("the row has {} where {} are expected. The file is truncated, or a separator "
                  "is missing.",
                  counted(fields_.size(), "field"), std::max(needed, header_.keys.size())));
}

void TableReader::refuse_extra_columns() const {
  for (std::size_t column = std::max(widest, header_.keys.size()); column < fields_.size();
       ++column) {
    if (fields_[column].empty()) continue;
    fail(
        fmt::format("the row has {} where {} are expected. Put quotation marks around a value "
                    "that holds the separator.",
                    counted(fields_.size(), "field"), header_.keys.size()));
  }
}

double TableReader::number(std::size_t column, std::string_view what) const {
  const std::string_view text = trim((*this)[column]);
  marks_.check(text, what, source_, line_);
  // Tables with semicolons come from places where "1.200" is twelve hundred.
  const char doubtful = header_.separator == ';' && contains(text, ".") ? '.' : ',';
  if (const auto value = parse_number(text); value && doubtful == ',') return *value;
  std::string pointed(text);
  std::ranges::replace(pointed, ',', '.');
  const auto value = parse_number(pointed);
  if (!value) fail(fmt::format("the {} {} is not a number.", what, excerpt(text)));
  if (text.size() - text.find(doubtful) == 4 && std::abs(*value) >= 1 && std::abs(*value) < 1000) {
    fail(fmt::format("the {} {} may have decimals or thousands. Write it as {}0 or {}.", what,
                     excerpt(text), pointed, std::llround(*value * 1000)));
  }
  return *value;
}

std::int16_t TableReader::year(std::size_t column) const {
  const std::string_view text = trim((*this)[column]);
  if (const std::int16_t year = year_in(text); year != kNoYear) return year;
  if (std::ranges::none_of(text, [](char c) { return is_digit(c) && c != '0'; })) return kNoYear;
  // Numbered periods serve as years.
  if (all_digits(text) && text.size() <= 4) return static_cast<std::int16_t>(*parse_integer(text));
  fail(fmt::format("{} holds no year. Write the year with four digits.", excerpt(text)));
}

void preview_rows(std::string_view head, const Header& header,
                  FunctionRef<void(const TableReader&)> visit) {
  try {
    TextSource source("", blocks_of(head), "UTF-8");
    for (TableReader table(source, header); table.next();) visit(table);
  } catch (const InputError&) {
    // The head may end inside a row. A true fault is reported when the file itself is read.
    return;
  }
}

}  // namespace tiecast
