// A name ends where a capital follows a small letter within a word. That word cannot be a name's
// first or the byline's last, and it holds one such end at most, which leaves "DeHao" whole.

#include "tiecast/formats/bibliography/run_together.hpp"

#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

namespace tiecast {
namespace {

/// Where the next name starts within `word`, or 0.
std::size_t seam_in(std::string_view word) {
  std::size_t after_particle = 0;
  std::size_t part = 0;
  UChar32 previous = 0;
  for (std::size_t at = 0, next = 0; at < word.size(); at = next) {
    next = at + 1 + U8_COUNT_TRAIL_BYTES(word[at]);
    const UChar32 c = is_ascii(word[at])
                          ? static_cast<unsigned char>(word[at])
                          : icu::UnicodeString::fromUTF8(word.substr(at, next - at)).char32At(0);
    const std::string_view before = word.substr(part, at - part);
    if (u_isUUppercase(c) && ((u_isalpha(previous) && !u_isUUppercase(previous)) ||
                              before == "Jr." || before == "Sr.")) {
      // These start a surname, but the second kind is also a surname of its own.
      const bool prefix = is_one_of(before, "Mc Mac Fitz");
      if (!prefix && !is_one_of(before, "Da De Del Di Du El La Le Van de di du la van")) return at;
      if (!prefix && after_particle == 0) after_particle = at;
    }
    if (c == '-') part = next;
    previous = c;
  }
  return after_particle;
}

}  // namespace

Fields split_run_together(std::string_view byline) {
  Fields names;
  const Fields words = split_words(byline);
  const char* start = byline.data();
  for (std::size_t i = 1; i + 1 < words.size(); ++i) {
    const std::size_t seam = seam_in(words[i]);
    if (seam == 0) continue;
    names.emplace_back(start, words[i].data() + seam);
    start = words[i].data() + seam;
  }
  names.emplace_back(start, byline.data() + byline.size());
  return names;
}

}  // namespace tiecast
