#include "tiecast/table/row_source.hpp"

#include <algorithm>

namespace tiecast {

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

Header Header::of(std::span<const std::string_view> cells, std::uint64_t position) {
  while (!cells.empty() && trim(cells.back()).empty()) cells = cells.first(cells.size() - 1);
  Header header{.position = position};
  for (const std::string_view cell : cells) {
    header.titles.emplace_back(trim(cell));
    header.keys.push_back(column_key(cell));
  }
  return header;
}

std::optional<Header> find_header(RowSource& source, FunctionRef<int(const Header&)> score) {
  std::optional<Header> best;
  int best_score = 0;
  int tried = 0;
  source.offer_headers([&](std::span<const Header> ways) {
    for (const Header& header : ways) {
      if (const int points = header.keys.empty() ? 0 : score(header); points > best_score) {
        best_score = points;
        best = header;
      }
    }
    return ++tried < kRowsAboveHeader && best_score < kSureHeader;
  });
  return best;
}

}  // namespace tiecast
