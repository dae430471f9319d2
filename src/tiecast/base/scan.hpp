#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/base/text.hpp"

namespace tiecast {

using Fields = std::vector<std::string_view>;

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool is_upper(char c) {
  return c >= 'A' && c <= 'Z';
}
constexpr bool is_lower(char c) {
  return c >= 'a' && c <= 'z';
}
constexpr bool is_letter(char c) {
  return is_upper(c) || is_lower(c);
}
constexpr bool is_ascii(char c) {
  return static_cast<unsigned char>(c) < 0x80;
}
constexpr bool is_blank(char c) {
  return static_cast<unsigned char>(c) <= ' ';
}
constexpr char to_lower(char c) {
  return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
}

inline bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Takes the text up to `separator`, and the separator, off the front of `rest`.
inline std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view part = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(rest.size(), part.size() + 1));
  return part;
}

/// Takes the first word off `rest`. Empty where none is left.
inline std::string_view take_word(std::string_view& rest) {
  std::size_t begin = 0;
  while (begin < rest.size() && is_blank(rest[begin])) ++begin;
  std::size_t end = begin;
  while (end < rest.size() && !is_blank(rest[end])) ++end;
  const std::string_view word = rest.substr(begin, end - begin);
  rest.remove_prefix(end);
  return word;
}

/// As take_word, but a word in double quotes may hold spaces.
std::string_view take_quoted_word(std::string_view& rest);

/// Whether `word` is among the space-separated `words`.
bool is_one_of(std::string_view word, std::string_view words);

/// "NA", "#N/A" and the like, which R, pandas, databases and spreadsheets write for no value.
bool marks_missing(std::string_view text);

/// The trimmed parts, empty ones included.
Fields split(std::string_view text, std::string_view separator);
Fields split_words(std::string_view text);

/// Appends `text` trimmed, with one space for each run of white space.
void append_squeezed(std::string& out, std::string_view text);
/// Adds to a list separated by "; ", unless `item` is empty.
void append_item(std::string& list, std::string_view item);

/// The start of `text` in quotes, for a message.
std::string excerpt(std::string_view text);

/// The year in a date of any spelling that has it in four digits, or kNoYear.
std::int16_t year_in(std::string_view date);

}  // namespace tiecast
