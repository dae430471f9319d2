#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tiecast {

[[gnu::always_inline]] inline std::string_view trim(std::string_view text) {
  const auto blank = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}
std::string ascii_lower(std::string_view text);
/// The parts between separators as they stand, empty ones too.
std::vector<std::string_view> split_at(std::string_view text, char separator);

/// The whole text as a finite number, whatever the locale.
std::optional<double> parse_number(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);

/// Text with its control characters spelled out, so that it cannot steer a terminal.
std::string printable(std::string_view text);

/// "18,772"
std::string with_commas(std::uint64_t count);
/// "1 paper", "1,200 papers". The plural defaults to the noun with an s.
std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural = {});
/// "a, b and c"
std::string listed(std::span<const std::string> items, std::string_view conjunction = "and");

/// " Did you mean "a" or "b"?" for the options closest to `typed`, or "" if none is close.
std::string did_you_mean(std::string_view typed, std::span<const std::string_view> options);

}  // namespace tiecast
