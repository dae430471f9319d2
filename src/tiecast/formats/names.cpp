#include "tiecast/formats/names.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/uscript.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <utility>

#include "tiecast/base/random.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/formats/east_asian_names.hpp"

namespace tiecast {
namespace {

// Letters whose stroke or ligature Unicode does not count as an accent.
constexpr std::array<std::pair<char16_t, std::u16string_view>, 22> kPlainLetters = {{
    {u'ø', u"o"},  {u'Ø', u"O"},  {u'ł', u"l"},  {u'Ł', u"L"},  {u'đ', u"d"},  {u'Đ', u"D"},
    {u'ð', u"d"},  {u'Ð', u"D"},  {u'ħ', u"h"},  {u'Ħ', u"H"},  {u'ı', u"i"},  {u'ȷ', u"j"},
    {u'ß', u"ss"}, {u'æ', u"ae"}, {u'Æ', u"Ae"}, {u'œ', u"oe"}, {u'Œ', u"Oe"}, {u'þ', u"th"},
    {u'Þ', u"Th"}, {u'’', u"'"},  {u'‘', u"'"},  {u'ʼ', u"'"},
}};

/// Keeps the case of ASCII letters, which tells initials from names, and folds all else.
std::string without_accents(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii)) return std::string(text);
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeString wide = icu::UnicodeString::fromUTF8(text);
  wide.findAndReplace(u"´", u"'");
  wide = icu::Normalizer2::getNFKDInstance(status)->normalize(wide, status);
  icu::UnicodeString plain;
  for (std::int32_t i = 0; i < wide.length(); i = wide.moveIndex32(i, 1)) {
    const UChar32 c = wide.char32At(i);
    const auto* letter =
        c < 0x80 ? kPlainLetters.end()
                 : std::ranges::find(
                       kPlainLetters, c,
                       [](const auto& entry) { return static_cast<UChar32>(entry.first); });
    if (c < 0x80) {
      plain.append(c);
    } else if (letter != kPlainLetters.end()) {
      for (const char16_t unit : letter->second) plain.append(unit);
    } else if (u_charType(c) == U_DASH_PUNCTUATION) {
      plain.append(u'-');
    } else if (u_ispunct(c) || u_isUWhiteSpace(c)) {
      plain.append(u' ');
    } else if ((c < 0x300 || c > 0x36f) && u_charType(c) != U_FORMAT_CHAR) {
      // Marks outside that range are the vowels of Indic and other scripts, and stay.
      plain.append(u_foldCase(c, U_FOLD_CASE_DEFAULT));
    }
  }
  std::string narrow;
  return plain.toUTF8String(narrow);
}

void append_folded(std::string& key, std::string_view plain) {
  bool gap = true;
  for (const char c : plain) {
    if (is_letter(c) || is_digit(c) || !is_ascii(c)) {
      if (gap && !key.empty()) key += ' ';
      key += to_lower(c);
      gap = false;
    } else if (c != '\'' && c != '`') {
      gap = true;
    }
  }
}

std::size_t first_letter_size(std::string_view word) {
  return word.empty() ? 0 : 1 + U8_COUNT_TRAIL_BYTES(word.front());
}

// A lone character of three bytes or more is a whole Chinese, Japanese or Korean name.
bool is_initial(std::string_view word) {
  return word.size() <= 2 && word.size() == first_letter_size(word) && !all_digits(word);
}

struct NameParts {
  Fields given;
  Fields surname;
  std::string suffix;
  /// Whether a comma or the format says which words are given names.
  bool marked = false;
};

NameParts name_parts(std::string_view plain, NameStyle style) {
  NameParts parts;
  Fields words;
  std::size_t before_comma = 0;
  for (std::string_view rest = plain; !rest.empty();) {
    if (before_comma == 0) before_comma = words.size();
    std::string_view part = take_until(rest, ',');
    for (auto word = take_word(part); !word.empty(); word = take_word(part)) {
      // "JR" or "IV" may be initials, so they are suffixes only after a given name.
      const bool late = words.size() > before_comma && words.size() > 1 && rest.empty() &&
                        trim(part).empty() && style != NameStyle::surname_first;
      if ((!words.empty() && is_name_suffix(word)) ||
          (late && is_one_of(ascii_lower(word), "jr jr. sr sr. ii iii iv"))) {
        append_folded(parts.suffix, word);
      } else {
        words.push_back(word);
      }
    }
  }
  std::size_t surname_words = before_comma;
  if (surname_words == 0 || surname_words == words.size()) {
    surname_words = words.size();
    while (style == NameStyle::surname_first && surname_words > 1 &&
           looks_like_initials(words[surname_words - 1])) {
      --surname_words;
      // "DE LA O J" has one word of initials, not three.
      if (!contains(words[surname_words], ".")) break;
    }
  }
  parts.marked = surname_words < words.size();
  if (parts.marked) {
    parts.surname.assign(words.begin(), words.begin() + surname_words);
    parts.given.assign(words.begin() + surname_words, words.end());
  } else if (!words.empty()) {
    parts.surname = {words.back()};
    parts.given.assign(words.begin(), words.end() - 1);
  }
  return parts;
}

void append_initials(std::string& key, std::string_view word) {
  for (std::size_t i = 0; i < word.size(); ++i) append_folded(key, word.substr(i, 1));
}

// "Xiao-Ming" is "Xiaoming", but "Yu-An" is not "Yuan".
bool may_close_up(std::string_view word) {
  const std::size_t hyphen = word.find('-');
  return hyphen != std::string_view::npos && !looks_like_initials(word) &&
         !contains("aeiou", ascii_lower(word.substr(hyphen + 1, 1)));
}

bool compatible_words(std::string_view a, std::string_view b) {
  if (a.size() > b.size()) std::swap(a, b);
  return a == b || (is_initial(a) && b.starts_with(a));
}

// Whether `few` is `many` with words left out. Unless `any_gap`, only initials may be.
bool abridges(std::string_view few, std::string_view many, bool any_gap) {
  std::string_view wanted = take_word(few);
  for (auto word = take_word(many); !word.empty(); word = take_word(many)) {
    if (!wanted.empty() && compatible_words(wanted, word)) {
      wanted = take_word(few);
    } else if (!any_gap && !is_initial(word)) {
      return false;
    }
  }
  return wanted.empty();
}

}  // namespace

KeyWords::KeyWords(std::string_view key) : suffix(key) {
  middle = take_until(suffix, ',');
  surname = middle.substr(middle.rfind(' ') + 1);
  middle.remove_suffix(surname.size());
  first = take_word(middle);
}

bool is_east_asian(std::string_view text) {
  if (text.empty() || is_ascii(text.front())) return false;
  const icu::UnicodeString wide = icu::UnicodeString::fromUTF8(text);
  for (std::int32_t i = 0; i < wide.length(); i = wide.moveIndex32(i, 1)) {
    const UChar32 c = wide.char32At(i);
    const auto in = [&](UScriptCode script) { return uscript_hasScript(c, script) != 0; };
    if (!u_isUWhiteSpace(c) && c != u',' && c != u'，' &&
        std::ranges::none_of(
            std::array{USCRIPT_HAN, USCRIPT_HANGUL, USCRIPT_HIRAGANA, USCRIPT_KATAKANA}, in))
      return false;
  }
  return true;
}

std::string fold_text(std::string_view text) {
  std::string key;
  append_folded(key, without_accents(text));
  return key;
}

std::string fold_case(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii)) return ascii_lower(text);
  UErrorCode status = U_ZERO_ERROR;
  std::string folded;
  return icu::Normalizer2::getNFKCCasefoldInstance(status)
      ->normalize(icu::UnicodeString::fromUTF8(text), status)
      .toUTF8String(folded);
}

bool looks_like_initials(std::string_view word) {
  if (word.empty() || word.size() > 16) return false;
  if (word.size() <= 4 && std::ranges::all_of(word, is_upper)) return true;
  const std::string letters = fold_text(word);
  // Scopus writes the initials of transliterated names as "Yu." or "Zh.".
  const std::size_t longest = word.ends_with('.') && is_upper(word.front()) ? 2 : 1;
  return !letters.empty() && std::ranges::all_of(split_words(letters), [&](std::string_view part) {
    return is_initial(part) || (part.size() <= longest && !all_digits(part));
  });
}

bool is_name_suffix(std::string_view word) {
  return word.size() <= 3 && is_one_of(word, "Jr Jr. Sr Sr. III 2nd 3rd 4th");
}

FoldedName fold_name(std::string_view name, NameStyle style) {
  const std::string closed_up = closed_up_name(name);
  const std::string plain = without_accents(closed_up.empty() ? name : closed_up);
  const NameParts parts = name_parts(plain, style);
  const bool one_case =
      std::ranges::none_of(plain, is_upper) || std::ranges::none_of(plain, is_lower);
  FoldedName folded;
  for (const std::string_view word : parts.given) {
    const bool short_word = word.size() <= 4 && std::ranges::all_of(word, is_letter);
    if (short_word && std::ranges::all_of(word, is_upper) &&
        (!one_case || (style == NameStyle::surname_first && !contains(plain, ",")))) {
      append_initials(folded.key, word);
      // In "LI Jin" the capitals mark a surname.
      parts.marked ? append_initials(folded.alternative, word)
                   : append_folded(folded.alternative, word);
    } else if (short_word && one_case && word.size() <= 3) {
      append_folded(folded.key, word);
      append_initials(folded.alternative, word);
    } else {
      append_folded(folded.key, word);
      std::string joined(word);
      if (may_close_up(word)) std::erase(joined, '-');
      append_folded(folded.alternative, joined);
    }
  }
  for (std::string* key : {&folded.key, &folded.alternative}) {
    for (const std::string_view word : parts.surname) append_folded(*key, word);
    if (!parts.suffix.empty()) key->append(",").append(parts.suffix);
  }
  if (folded.alternative == folded.key) folded.alternative.clear();
  return folded;
}

bool is_person(std::string_view key) {
  constexpr auto kPlaceholders = std::to_array<std::string_view>(
      {"", "et al", "al et", "others", "anonymous", "anon", "unknown", "no author name available",
       "no authorship indicated", "null author id", "deleted author"});
  static const Interner group_words = [] {
    Interner words;
    for (const std::string_view word : split_words(
             "consortium consortia collaboration collaborative collaborators committee "
             "investigators association university institute organization organisation "
             "foundation commission society initiative group grp team network workgroup ministry "
             "department agency laboratory corporation contributors intergovernmental "
             "administration")) {
      words.intern(word);
    }
    return words;
  }();
  if (std::ranges::find(kPlaceholders, key) != kPlaceholders.end()) return false;
  int full_words = 0;
  bool group = false;
  bool maybe_surname = false;
  for (auto word = take_word(key); !word.empty(); word = take_word(key)) {
    if (word.size() < 2 || is_digit(word.front())) continue;
    group = group || group_words.find(word) != Interner::kAbsent;
    maybe_surname = maybe_surname || is_one_of(word,
                                               "study project council panel center centre "
                                               "board force working centers for inc ltd gmbh org");
    ++full_words;
  }
  return !(group && full_words >= 2) && !(maybe_surname && full_words >= 3);
}

bool compatible_names(std::string_view a, std::string_view b) {
  if (a == b) return true;
  const KeyWords x(a);
  const KeyWords y(b);
  // In "adler a" the last word is no surname, and nothing says which is.
  if (x.surname != y.surname || x.surname.empty() || is_initial(x.surname)) return false;
  if (std::ranges::any_of(x.surname, is_digit)) return false;
  if (x.first.empty() || y.first.empty() || !compatible_words(x.first, y.first)) return false;
  if (!x.suffix.empty() && !y.suffix.empty() && x.suffix != y.suffix) return false;
  // "Xiao Li" is not "Xiao Ming Li", but "X. Li" may be.
  return abridges(x.middle, y.middle, is_initial(x.first)) ||
         abridges(y.middle, x.middle, is_initial(y.first));
}

std::uint64_t name_block(std::string_view key) {
  const KeyWords words(key);
  return hash_text(words.surname, hash_text(words.first.substr(0, first_letter_size(words.first))));
}

bool is_abbreviated(std::string_view key) {
  const std::string_view first = KeyWords(key).first;
  return first.empty() ? !is_east_asian(key) : is_initial(first);
}

int fullness(std::string_view key) {
  const auto letters = static_cast<int>(key.size() - std::ranges::count(key, ' '));
  return letters + (is_abbreviated(key) ? 0 : 1 << 20);
}

FoldedName fold_label(std::string_view label, NameStyle style) {
  const bool wordy =
      std::ranges::any_of(label, [](char c) { return is_letter(c) || !is_ascii(c); });
  return wordy ? fold_name(label, style) : FoldedName{std::string(label)};
}

std::string name_with_id(const Spelling& spelling) {
  if (spelling.id.empty() || spelling.name.empty() || spelling.id == spelling.name) {
    return std::string(spelling.name.empty() ? spelling.id : spelling.name);
  }
  return std::string(spelling.name).append(" (").append(spelling.id) + ')';
}

Spelling split_name_and_id(std::string_view shown) {
  const std::size_t open = shown.rfind(" (");
  if (!shown.ends_with(')') || open == std::string_view::npos) return {shown};
  return {shown.substr(0, open), shown.substr(open + 2, shown.size() - open - 3)};
}

bool looks_like_id(std::string_view text) {
  return std::ranges::any_of(text, is_digit) && !contains(text, " ") && !text.starts_with('#');
}

std::string_view without_qualifier(std::string_view shown) {
  const std::string_view name = shown.ends_with(')') ? split_name_and_id(shown).name : shown;
  return name.empty() ? shown : name;
}

std::string as_qualifier(std::string_view institution) {
  std::string text(institution.substr(0, institution.find(" (")));
  std::erase_if(text, [](char c) { return c == '(' || c == ')'; });
  return text;
}

}  // namespace tiecast
