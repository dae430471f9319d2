#include "tiecast/table/row_source.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>

namespace tiecast {

std::string column_key(std::string_view title) {
  std::string key;
  for (const char c : title) {
    if (is_letter(c) || is_digit(c) || !is_ascii(c)) key += to_lower(c);
  }
  if (std::ranges::all_of(key, is_ascii)) return key;
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeString apart = icu::Normalizer2::getNFKDInstance(status)->normalize(
      icu::UnicodeString::fromUTF8(key).foldCase(), status);
  icu::UnicodeString kept;
  for (std::int32_t i = 0; i < apart.length(); i = apart.moveIndex32(i, 1)) {
    const UChar32 c = apart.char32At(i);
    const bool accent = c >= 0x300 && c <= 0x36f;
    if (!accent && !u_ispunct(c) && !u_isUWhiteSpace(c) && u_charType(c) != U_FORMAT_CHAR)
      kept.append(c);
  }
  key.clear();
  return icu::Normalizer2::getNFCInstance(status)->normalize(kept, status).toUTF8String(key);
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
