#include "tiecast/report/markup.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <cmath>

#include "tiecast/base/text.hpp"

namespace tiecast::report {
namespace {

constexpr UChar32 kReplacement = 0xfffd;

UChar32 next_character(std::string_view text, std::size_t& at) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 c = 0;
  // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): inside ICU's macro.
  U8_NEXT_OR_FFFD(bytes, at, text.size(), c);
  // XML forbids these two.
  return c == 0xfffe || c == 0xffff ? kReplacement : c;
}

double character_ems(UChar32 c) {
  if (c < 0x20 || c == 0x7f) return 2;
  if (c < 0x80) {
    const auto among = [&](std::string_view set) {
      return set.find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (among(" ijlftI.,:;'!|/")) return 0.29;
    if (among("r-()")) return 0.34;
    if (among("mwMW@%")) return 0.92;
    return c >= 'A' && c <= 'Z' ? 0.73 : 0.57;
  }
  if (u_charType(c) == U_NON_SPACING_MARK || u_charType(c) == U_FORMAT_CHAR) return 0;
  const int east_asian = u_getIntPropertyValue(c, UCHAR_EAST_ASIAN_WIDTH);
  if (east_asian == U_EA_WIDE || east_asian == U_EA_FULLWIDTH) return 1.05;
  return u_islower(c) ? 0.62 : 0.8;
}

/// The bytes of the longest start that fits, and of one character at least.
std::size_t fitting_bytes(std::string_view text, double size, double width) {
  std::size_t end = 0;
  for (std::size_t at = 0; at < text.size(); end = at) {
    width -= size * character_ems(next_character(text, at));
    if (width < 0 && end > 0) break;
  }
  return end;
}

template <class Replace>
std::string with_replacements(std::string_view text, Replace replace) {
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    const UChar32 c = next_character(text, at);
    if (replace(c, result)) continue;
    result += c == kReplacement ? "\xef\xbf\xbd" : text.substr(start, at - start);
  }
  return result;
}

}  // namespace

std::string escaped(std::string_view text) {
  return with_replacements(printable(text), [](UChar32 c, std::string& out) {
    if (c != '<' && c != '>' && c != '&' && c != '"') return false;
    out += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : "&quot;";
    return true;
  });
}

std::string script_string(std::string_view text) {
  const auto replace = [](UChar32 c, std::string& out) {
    if (c >= 0x20 && c != '<' && c != '"' && c != '\\') return false;
    out += fmt::format("\\u{:04x}", c);
    return true;
  };
  return '"' + with_replacements(text, replace) + '"';
}

double text_width(std::string_view text, double size) {
  double ems = 0;
  for (std::size_t at = 0; at < text.size();) ems += character_ems(next_character(text, at));
  return ems * size;
}

std::string shortened(std::string_view text, double size, double width) {
  if (fitting_bytes(text, size, width) == text.size()) return std::string(text);
  return std::string(text.substr(0, fitting_bytes(text, size, width - size))) + "…";
}

std::vector<std::string> wrapped(std::string_view text, double size, double width) {
  std::vector<std::string> lines;
  while (lines.size() < 2) {
    std::size_t end = fitting_bytes(text, size, width);
    if (end == text.size()) break;
    const std::size_t gap = text.substr(0, end).find_last_of(" ,:+/");
    if (gap != std::string_view::npos && gap > 0) end = gap + 1;
    lines.emplace_back(trim(text.substr(0, end)));
    text.remove_prefix(end);
  }
  lines.push_back(shortened(text, size, width));
  return lines;
}

std::string number_text(double value) {
  if (std::isnan(value)) return "undefined";
  const double size = std::abs(value);
  const std::string digits =
      size >= 9999.5 && size < 1e15 ? with_commas(std::llround(size)) : fmt::format("{:.4g}", size);
  return value < 0 ? "−" + digits : digits;
}

std::string percent_text(double share) {
  if (std::isnan(share)) return "undefined";
  if (share >= 0.0995) return fmt::format("{:.0f}%", 100 * share);
  return share > 0 && share < 1e-6 ? "under 0.0001%" : fmt::format("{:.2g}%", 100 * share);
}

}  // namespace tiecast::report
