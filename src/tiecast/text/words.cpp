#include "tiecast/text/words.hpp"

#include <unicode/brkiter.h>
#include <unicode/uchar.h>
#include <unicode/utext.h>
#include <unicode/utf8.h>

#include <array>
#include <memory>

#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"

namespace tiecast {
namespace {

enum class Script : std::uint8_t { none, spaced, unspaced };

constexpr auto kInAsciiWord = [] {
  std::array<bool, 256> table{};
  for (char c = '0'; c <= 'z'; ++c) table[c] = is_letter(c) || is_digit(c);
  return table;
}();

[[gnu::noinline]] Script next_wide_script(std::string_view text, std::size_t& at) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());

  UChar32 c = 0;
  U8_NEXT_OR_FFFD(bytes, at, text.size(), c);  // NOLINT(bugprone-inc-dec-in-conditions)
  if ((U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) == 0) return Script::none;
  const int breaks = u_getIntPropertyValue(c, UCHAR_LINE_BREAK);
  const bool unspaced = breaks == U_LB_IDEOGRAPHIC || breaks == U_LB_COMPLEX_CONTEXT ||
                        breaks == U_LB_CONDITIONAL_JAPANESE_STARTER || breaks == U_LB_NONSTARTER;
  return unspaced ? Script::unspaced : Script::spaced;
}

/// Of the character at `at`, which it moves past.
inline Script next_script(std::string_view text, std::size_t& at) {
  if (!is_ascii(text[at])) return next_wide_script(text, at);
  return kInAsciiWord[text[at++]] ? Script::spaced : Script::none;
}

void cut_by_dictionary(std::string_view run, Gap gap, std::vector<WrittenWord>& words) {
  UErrorCode status = U_ZERO_ERROR;
  thread_local const std::unique_ptr<icu::BreakIterator> breaks(
      icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
  if (!breaks) throw Error("ICU lacks its rules for words.");
  const icu::LocalUTextPointer text(utext_openUTF8(nullptr, run.data(), run.size(), &status));
  breaks->setText(text.getAlias(), status);
  for (int begin = breaks->first(), end = breaks->next(); end != icu::BreakIterator::DONE;
       begin = end, end = breaks->next()) {
    words.push_back({run.substr(begin, end - begin), begin == 0 ? gap : Gap::none});
  }
}

}  // namespace

void split_into_words(std::string_view text, std::vector<WrittenWord>& words) {
  std::size_t last_end = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t begin = at;
    const Script script = next_script(text, at);
    if (script == Script::none) continue;
    while (at < text.size()) {
      while (script == Script::spaced && at + 1 < text.size() &&
             kInAsciiWord[static_cast<std::uint8_t>(text[at])])
        ++at;
      std::size_t after = at;
      if (next_script(text, after) != script) break;
      at = after;
    }
    const std::string_view between = text.substr(last_end, begin - last_end);
    const bool space = (between.size() == 1 && (is_blank(between[0]) || between[0] == '-')) ||
                       between == "\r\n" || between == "\u00A0" || between == "\u2010" ||
                       between == "\u2011";
    const Gap gap = last_end == 0     ? Gap::wide
                    : between.empty() ? Gap::none
                    : space           ? Gap::space
                                      : Gap::wide;
    const std::string_view run = text.substr(begin, at - begin);
    script == Script::spaced ? words.push_back({run, gap}) : cut_by_dictionary(run, gap, words);
    last_end = at;
  }
}

}  // namespace tiecast
