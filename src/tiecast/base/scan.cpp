#include "tiecast/base/scan.hpp"

#include "tiecast/base/year.hpp"

namespace tiecast {

std::string_view take_quoted_word(std::string_view& rest) {
  while (!rest.empty() && is_blank(rest.front())) rest.remove_prefix(1);
  if (!rest.starts_with('"') || rest.find('"', 1) == std::string_view::npos) return take_word(rest);
  rest.remove_prefix(1);
  return take_until(rest, '"');
}

bool is_one_of(std::string_view word, std::string_view words) {
  if (word.empty() || word.size() > words.size()) return false;
  for (std::size_t at = words.find(word); at != std::string_view::npos;
       at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) {
      return !contains(word, " ");
    }
  }
  return false;
}

bool marks_missing(std::string_view text) {
  if (text.starts_with('#') && is_one_of(text, "#DIV/0! #NAME? #NULL! #NUM! #REF! #VALUE!"))
    return true;
  return text.size() <= 4 && (text.empty() || !is_digit(text.front())) &&
         is_one_of(ascii_lower(text), "na n/a #n/a <na> nan none null \\n - ?");
}

Fields split(std::string_view text, std::string_view separator) {
  Fields parts;
  for (;;) {
    const std::size_t end = text.find(separator);
    parts.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + separator.size());
  }
}

Fields split_words(std::string_view text) {
  Fields words;
  for (auto word = take_word(text); !word.empty(); word = take_word(text)) words.push_back(word);
  return words;
}

void append_squeezed(std::string& out, std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  // Nearly all text is tidy, which one pass without branches shows.
  bool doubtful = false;
  bool after_blank = true;
  for (const char c : text) {
    const bool blank = is_blank(c);
    doubtful |= (blank & (after_blank | (c != ' '))) | (c == kNoBreakSpace.front());
    after_blank = blank;
  }
  if (!doubtful && !after_blank) {
    out += text;
    return;
  }
  if (contains(text, kNoBreakSpace)) {
    std::string plain;
    for (const std::string_view part : split(text, kNoBreakSpace)) plain.append(part) += ' ';
    return append_squeezed(out, plain);
  }
  const std::size_t start = out.size();
  for (auto word = take_word(text); !word.empty(); word = take_word(text)) {
    if (out.size() > start) out += ' ';
    out += word;
  }
}

void append_item(std::string& list, std::string_view item) {
  item = trim(item);
  if (item.empty()) return;
  if (!list.empty()) list += "; ";
  list += item;
}

std::string excerpt(std::string_view text) {
  std::size_t end = 60;
  if (text.size() <= end) return '"' + std::string(text) + '"';
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xc0) == 0x80) --end;
  return '"' + std::string(text.substr(0, end)) + "...\"";
}

std::int16_t year_in(std::string_view date) {
  for (std::size_t begin = 0; begin < date.size(); ++begin) {
    std::size_t end = begin;
    while (end < date.size() && is_digit(date[end])) ++end;
    // 2019, 20190305 or 05032019. The last has 19 or 20 where the second has its month.
    if (end - begin == 4 || end - begin == 8) {
      const bool last = end - begin == 8 && date.substr(begin + 4, 2) > "12";
      int year = 0;
      for (const char digit : date.substr(last ? begin + 4 : begin, 4))
        year = 10 * year + digit - '0';
      if (year >= 1000 && year < 3000) return static_cast<std::int16_t>(year);
    }
    begin = end;
  }
  return kNoYear;
}

}  // namespace tiecast
