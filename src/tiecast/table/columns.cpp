#include "tiecast/table/columns.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tiecast {

std::size_t choose_column(const Header& header, const std::string& named, std::string_view usual) {
  return header.find(named.empty() ? std::string(usual) : column_key(named));
}

std::size_t require_named_column(const Origin& source, const Header& header,
                                 const std::string& named, std::string_view usual) {
  const std::size_t column = choose_column(header, named, usual);
  if (column != kNoColumn || named.empty()) return column;
  const Fields titles(header.titles.begin(), header.titles.end());
  source.fail_at(header.position,
                 fmt::format("the table has no column {}; {}.{}", excerpt(named),
                             describe_columns(header), did_you_mean(named, titles)));
}

std::size_t require_year_column(const Origin& source, const Header& header,
                                const std::string& named, std::size_t usual) {
  if (named.empty()) return usual;
  return named == kNoYearColumn ? kNoColumn : require_named_column(source, header, named, {});
}

std::string describe_columns(const Header& header) {
  constexpr std::size_t kShown = 12;
  std::vector<std::string> titles;
  for (const std::string& title : header.titles) {
    if (titles.size() < kShown) titles.push_back(excerpt(title));
  }
  if (header.titles.size() > kShown) {
    titles.push_back(fmt::format("{} more", header.titles.size() - kShown));
  }
  return "it has " + listed(titles);
}

std::string describe_years(const Header& header, std::size_t column) {
  return column == kNoColumn ? "no years" : "years in " + excerpt(header.titles[column]);
}

std::size_t columns_needed(std::initializer_list<std::size_t> columns) {
  std::size_t needed = 0;
  for (const std::size_t column : columns) {
    if (column != kNoColumn) needed = std::max(needed, column + 1);
  }
  return needed;
}

}  // namespace tiecast
