// Chinese, Japanese and Korean names have no spaces to tell a whole name from a part of one.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "tiecast/base/scan.hpp"

namespace tiecast {

/// A quick test that rules out most text: in UTF-8, these scripts and their marks start at 0xE3.
inline bool may_be_east_asian(std::string_view text) {
  return std::ranges::any_of(text, [](char c) { return static_cast<unsigned char>(c) >= 0xE3; });
}

/// "杨明伟" for "杨, 明伟" and "杨 明伟". Empty for a name with any other script.
std::string closed_up_name(std::string_view name);

/// Whether it is in those scripts, and longer than the one character of most surnames.
bool is_whole_east_asian_name(std::string_view name);

/// Splits at full-width separators, and at the commas or spaces that can only part whole names.
Fields split_east_asian_names(std::string_view text);

/// The parts between commas of either width.
Fields split_at_any_comma(std::string_view text);

}  // namespace tiecast
