#include "tiecast/formats/bibliography/latex.hpp"

#include <unicode/normalizer2.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "tiecast/base/scan.hpp"

namespace tiecast {
namespace {

// Commands, each followed by what it prints.
constexpr std::string_view kAccents =
    " ` \u0300 ' \u0301 ^ \u0302 ~ \u0303 = \u0304 u \u0306 . \u0307 \" \u0308 r \u030A H \u030B "
    "v \u030C d \u0323 c \u0327 k \u0328 b \u0331 ";
constexpr std::string_view kSymbols =
    " o ø O Ø l ł L Ł ss ß ae æ AE Æ oe œ OE Œ aa å AA Å i ı j ȷ dh ð DH Ð dj đ DJ Đ th þ TH Þ "
    "& & % % $ $ # # _ _ { { } } textquotesingle ' textquoteright ' textendash - textemdash - "
    "TeX TeX LaTeX LaTeX ";

std::string_view printed_by(std::string_view table, std::string_view command) {
  for (auto name = take_word(table); !name.empty(); name = take_word(table)) {
    const std::string_view printed = take_word(table);
    if (name == command) return printed;
  }
  return {};
}

/// Takes what follows a backslash. A word swallows the spaces after it.
std::string_view take_command(std::string_view& rest) {
  if (rest.empty() || !is_ascii(rest.front())) return {};
  const auto size =
      static_cast<std::size_t>(std::ranges::find_if_not(rest, is_letter) - rest.begin());
  const std::string_view command = rest.substr(0, std::max<std::size_t>(size, 1));
  rest.remove_prefix(command.size());
  while (size > 0 && rest.starts_with(' ')) rest.remove_prefix(1);
  return command;
}

}  // namespace

std::string latex_to_text(std::string_view markup) {
  std::string text;
  std::string accents;
  bool accented = false;
  const auto print = [&](std::string_view letter) {
    // The dotless i is only there to carry the accent.
    if (!accents.empty() && letter == "ı") letter = "i";
    text.append(letter).append(accents);
    accents.clear();
  };
  while (!markup.empty()) {
    const std::string_view letter = markup.substr(0, 1 + U8_COUNT_TRAIL_BYTES(markup.front()));
    markup.remove_prefix(letter.size());
    if (letter == "\\") {
      const std::string_view command = take_command(markup);
      const std::string_view accent = printed_by(kAccents, command);
      accents += accent;
      accented = accented || !accent.empty();
      if (const auto symbol = printed_by(kSymbols, command); !symbol.empty()) print(symbol);
      if (command == " " || command == "\\") text += ' ';
    } else if (letter == "~" || is_blank(letter.front())) {
      if (accents.empty()) text += ' ';
    } else if (letter == "}") {
      accents.clear();
    } else if (letter != "{" && letter != "$") {
      print(letter);
    }
  }
  std::string composed;
  if (accented) {
    UErrorCode status = U_ZERO_ERROR;
    icu::Normalizer2::getNFCInstance(status)
        ->normalize(icu::UnicodeString::fromUTF8(text), status)
        .toUTF8String(composed);
  }
  std::string squeezed;
  append_squeezed(squeezed, accented ? composed : text);
  return squeezed;
}

}  // namespace tiecast
