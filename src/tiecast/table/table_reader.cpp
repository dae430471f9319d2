#include "tiecast/table/table_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/year.hpp"

namespace tiecast {

void DecimalMarks::check(std::string_view number, std::string_view what, const Origin& source) {
  const std::size_t mark = number.find_first_of(".,");
  if (mark == std::string_view::npos) return;
  if (number[mark] == ',') {
    comma_at_ = source.position();
  } else if (mark >= 1 && mark <= 3 && number.size() == mark + 4 && number.front() != '0') {
    point_at_ = source.position();
  }
  if (comma_at_ == 0 || point_at_ == 0) return;
  source.fail_at(point_at_,
                 fmt::format("the point in the {} may mark thousands, since {} has a decimal "
                             "comma. Use one decimal mark, and none for thousands.",
                             what, source.place(comma_at_)));
}

TableReader::TableReader(RowSource& source, Header header)
    : source_(source), header_(std::move(header)) {
  source_.start(header_);
}

bool TableReader::next() {
  const auto& titles = header_.titles;
  while (source_.next(fields_)) {
    const bool repeated = header_.position > 0 && fields_.size() >= titles.size() &&
                          std::equal(titles.begin(), titles.end(), fields_.begin());
    if (!repeated && !std::ranges::all_of(fields_, [](auto cell) { return cell.empty(); }))
      return true;
  }
  return false;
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
  if (const auto held = source_.number(column); held && std::isfinite(*held)) return *held;
  const std::string_view text = trim((*this)[column]);
  marks_.check(text, what, source_);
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

void preview_rows(RowSource& source, const Header& header,
                  FunctionRef<void(const TableReader&)> visit, std::size_t bytes) {
  try {
    source.preview([&](RowSource& rows) {
      std::size_t seen = 0;
      for (TableReader table(rows, header); seen < bytes && table.next();) {
        visit(table);
        for (const std::string_view cell : table.fields()) seen += cell.size() + 1;
      }
    });
  } catch (const InputError&) {
    // The head of a text may end inside a row. A true fault is reported when the rows are read.
    return;
  }
}

}  // namespace tiecast
