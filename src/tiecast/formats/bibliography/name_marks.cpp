#include "tiecast/formats/bibliography/name_marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "tiecast/base/scan.hpp"
#include "tiecast/formats/bibliography/emails.hpp"
#include "tiecast/formats/names.hpp"
#include "tiecast/table/row_source.hpp"

namespace tiecast {
namespace {

enum class Degree { none, doubtful, sure };

/// A degree in capitals may be initials, as in "Adler, MD".
Degree degree_of(std::string_view word) {
  if (word.size() < 2 || word.size() > 8 || !is_upper(word.front())) return Degree::none;
  if (std::ranges::none_of(word.substr(1), is_upper) && word != "Phd") return Degree::none;
  std::string letters(word);
  std::erase(letters, '.');
  if (is_one_of(letters,
                "PhD Phd DPhil MPhil MSc BSc DSc ScD MEd EdD PsyD PharmD DrPH MEng BEng MBChB "
                "MBBCh MHSc MMed MRes MBBS FRCP FRCPC FRCS FRCSC FRACP MRCP FACP FACS FACC FAAN"))
    return Degree::sure;
  return is_one_of(letters,
                   "MD PHD MPH MBA MS MA MSC BS BA RN BSN MSN MSW DO DDS DMD DVM DNP DPT "
                   "JD LLM MHS MSCE MSPH RD PT")
             ? Degree::doubtful
             : Degree::none;
}

// With a capital and no brackets, "Ed" is a given name, unless the name has one already.
bool marks_editor(std::string_view mark, bool after_given_name) {
  if (mark.ends_with('.')) mark.remove_suffix(1);
  return is_one_of(mark, "ed eds Eds editor editors Editor Editors Hrsg Hg comp coord trans") ||
         (after_given_name && is_one_of(mark, "Ed Comp Coord Trans"));
}

std::string_view last_word(std::string_view name) {
  std::size_t start = name.size();
  while (start > 0 && name[start - 1] != ' ' && name[start - 1] != ',') --start;
  return name.substr(start);
}

/// What is left of `name` without its last `size` bytes, and the comma before those.
std::string_view without_tail(std::string_view name, std::size_t size) {
  name.remove_suffix(size);
  return name.substr(0, name.find_last_not_of(" ,") + 1);
}

bool take_any(std::string_view& name, std::initializer_list<std::string_view> starts,
              std::initializer_list<std::string_view> ends) {
  const std::size_t size = name.size();
  for (const std::string_view start : starts) {
    if (name.starts_with(start)) name = trim(name.substr(start.size()));
  }
  for (const std::string_view end : ends) {
    if (name.ends_with(end)) name = without_tail(name, end.size());
  }
  return name.size() < size;
}

/// How the names of the input are written, which settles what one name alone cannot.
struct NamingHabits {
  std::uint64_t names = 0;
  /// "Ana Adler, MD", against "Adler, AB".
  std::uint64_t degrees = 0;
  std::uint64_t initials_after_comma = 0;
  /// "Adler A."
  std::uint64_t initials_last = 0;
  /// Some name ends in a list of numbers. Without one, a number may tell namesakes apart.
  bool footnotes = false;

  void add(std::string_view name) {
    ++names;
    if (!ends_in_capital(name)) return;
    const std::string_view last = last_word(name);
    if (last.size() == name.size()) return;
    const std::size_t comma = name.find(',');
    if (contains(without_tail(name, last.size()).substr(0, comma), " ") &&
        degree_of(last) != Degree::none) {
      ++degrees;
    } else if (comma == std::string_view::npos) {
      initials_last += has_initials_last(name) ? 1 : 0;
    } else {
      ++initials_after_comma;
    }
  }

  static bool ends_in_capital(std::string_view name) {
    return !name.empty() && (is_upper(name.back()) || name.back() == '.');
  }
  static bool has_initials_last(std::string_view name) {
    const std::string_view first = name.substr(0, name.find(' '));
    return ends_in_capital(name) && !contains(name, ",") && first.size() < name.size() &&
           std::ranges::any_of(first, is_lower) && looks_like_initials(last_word(name)) &&
           !is_name_suffix(last_word(name));
  }
};

/// "3 others", or Semantic Scholar's "+2 authors".
bool counts_further_authors(std::string_view name) {
  if (name.starts_with('+')) name = trim(name.substr(1));
  return !name.empty() && is_digit(name.front()) && all_digits(take_word(name)) &&
         is_one_of(take_word(name), "other others more author authors");
}

/// A quick test that passes most names by.
bool may_have_marks(std::string_view name) {
  static constexpr auto kMarks = [] {
    std::array<std::uint8_t, 256> marks{};
    // The last two begin the ellipsis, the dagger and the Chinese "and others".
    for (const char c : std::string_view("@([*\xE2\xE7")) marks[static_cast<unsigned char>(c)] = 2;
    marks[','] = 1;
    return marks;
  }();
  unsigned sum = 0;
  for (const char c : name) sum += kMarks[static_cast<unsigned char>(c)];
  if (sum > 1 || name.empty()) return sum > 1;
  const std::string_view last = last_word(name);
  return name.front() == '.' || counts_further_authors(name) || name.ends_with("..") ||
         name.starts_with("Dr") || name.starts_with("Prof") || degree_of(last) != Degree::none ||
         (sum == 1 && !last.empty() &&
          (is_lower(last.front()) || last.front() == 'E' || last.front() == 'H') &&
          marks_editor(last, false));
}

struct MarkedName {
  Spelling spelling;
  /// Holds the name, where it had to be built.
  std::string text;
  bool cut = false;
  bool editor = false;
  /// "(Eds.)" speaks for the names before it too.
  bool editors = false;
};

void take_editor_mark(std::string_view& name, MarkedName& marked) {
  const bool bracketed = name.ends_with(')') || name.ends_with(']');
  const std::size_t open = name.find_last_of(bracketed ? "([" : ",");
  if (open == std::string_view::npos) return;
  const std::string_view mark = trim(name.substr(open + 1, name.size() - open - 1 - bracketed));
  const std::string_view before = name.substr(0, open);
  // In "Dunn, Jr., Ed" the given name comes third.
  const bool given = contains(before, ",") && !is_name_suffix(last_word(before));
  marked.editor = marks_editor(mark, bracketed || given);
  marked.editors = marked.editor && (contains(mark, "ds") || mark.ends_with("ors"));
}

void take_degrees(std::string_view& name, bool degrees_usual) {
  const std::string_view whole = name;
  bool sure = false;
  while (last_word(name).size() < name.size()) {
    const Degree degree = degree_of(last_word(name));
    const std::string_view rest = without_tail(name, last_word(name).size());
    if (degree == Degree::none || (degree == Degree::doubtful && !contains(rest, " "))) break;
    const bool after_comma = contains(whole.substr(rest.size()), ",");
    const bool third = after_comma && contains(rest, ",") && !is_name_suffix(last_word(rest));
    sure = sure || degree == Degree::sure;
    if (!sure && !third && !degrees_usual && degree_of(last_word(rest)) != Degree::sure) break;
    name = rest;
  }
}

void take_marks(MarkedName& marked, bool degrees_usual) {
  Spelling& spelling = marked.spelling;
  std::string_view& name = spelling.name;
  if (contains(name, "@")) {
    marked.text = without_emails(name);
    // An address alone still tells one person from another. An initial keeps its full stop.
    const std::string_view rest = trim(marked.text);
    const bool stop = name.starts_with(rest) && name.substr(rest.size()).starts_with('.');
    if (!rest.empty()) name = stop ? name.substr(0, rest.size() + 1) : rest;
  }
  // Scopus writes its id after the name, and other programs pass that on.
  constexpr std::size_t kShortestScopusId = 10;
  if (const Spelling parts = split_name_and_id(name);
      spelling.id.empty() && parts.id.size() >= kShortestScopusId && all_digits(parts.id))
    spelling = {parts.name, parts.id, spelling.style, IdSource::scopus};
  marked.cut = take_any(name, {"…", "..."}, {"…", "...", "，等", "等"});
  if (counts_further_authors(name)) {
    marked.cut = true;
    name = {};
  }
  while (name.size() > 3 && take_any(name, {}, {"*", "†", "‡", "✉"})) {
  }
  while (std::ranges::count(name, ' ') > 1 &&
         take_any(name, {"Prof. ", "Prof ", "Dr. ", "Dr "}, {})) {
  }
  // Since August 2025, Scopus puts the initials first: "A., Adler, Ana".
  if (const Fields parts = split(name, ","); parts.size() > 2 && parts[0].ends_with('.') &&
                                             looks_like_initials(parts[0]) &&
                                             !looks_like_initials(parts[1]))
    name = trim(name.substr(name.find(',') + 1));
  take_editor_mark(name, marked);
  if (!marked.editor) take_degrees(name, degrees_usual);
  if (marked.editor || name.empty()) spelling.style = NameStyle::group;
}

/// Applies the marks that speak of a whole byline. Returns how many bylines are cut short.
std::uint64_t mark_bylines(PaperStore& store, const std::vector<bool>& cut,
                           const std::vector<bool>& editors) {
  std::uint64_t cut_bylines = 0;
  for (PaperId paper = 0; paper < store.size(); ++paper) {
    const auto byline =
        std::span(store.mentions).subspan(store.offsets[paper], store.byline(paper).size());
    cut_bylines += std::ranges::any_of(byline, [&](auto s) { return cut[s]; }) ? 1 : 0;
    if (byline.empty() || !editors[byline.back()]) continue;
    for (std::uint32_t& s : byline)
      s = store.intern({.name = store.spelling(s).name, .style = NameStyle::group});
  }
  return cut_bylines;
}

}  // namespace

bool marks_no_author(std::string_view text) {
  // In capitals, these are initials.
  if (text == "n.a." || text == "n.a" || text == "n.d.") return true;
  return (text.size() <= 4 || text.starts_with('#')) && marks_missing(text) &&
         !is_one_of(text, "Na Nan NAN na Null");
}

std::string_view footnotes_of(std::string_view name) {
  if (name.empty() || !is_digit(name.back()) || !contains(name, " ")) return {};
  const std::size_t last = name.find_last_not_of("0123456789,");
  return is_lower(name[last]) || !is_ascii(name[last]) ? name.substr(last + 1) : std::string_view();
}

bool is_name_mark(std::string_view part) {
  const auto degree = [](std::string_view word) { return degree_of(word) != Degree::none; };
  const bool email = contains(part, "@") && !contains(part, " ");
  const std::string_view first = part.substr(0, part.find(' '));
  // One that may be initials is the caller's to judge.
  return email || marks_editor(part, false) ||
         (degree(first) && std::ranges::all_of(split_words(part), degree) &&
          (first.size() < part.size() || degree_of(first) == Degree::sure));
}

bool names_organisation(std::string_view name) {
  const Fields words = split_words(name);
  const auto organisational = [](std::string_view word) {
    return is_one_of(word, "and & of for on the The") ||
           is_one_of(column_key(word),
                     "forum lab labs laboratories project center centre council panel board study "
                     "trust fund alliance coalition federation union academy office bureau service "
                     "services program programme community developers authors company corp inc "
                     "ltd llc gmbh research systems technologies software bank survey observatory "
                     "museum library hospital college school authority partnership taskforce");
  };
  return words.size() > 1 && !contains(name, ",")
             ? std::ranges::any_of(words, organisational)
             : contains(name, " and ") || contains(name, " of ");
}

void remove_name_marks(ParsedRecords& parsed, bool exact) {
  PaperStore& store = parsed.papers;
  const std::uint32_t count = store.spelling_count();
  const auto is_free_text = [&](const Spelling& spelling) {
    return spelling.style == NameStyle::natural || (spelling.style == NameStyle::own && !exact);
  };
  NamingHabits habits;
  std::vector<std::uint32_t> candidates;
  for (std::uint32_t s = 0; s < count; ++s) {
    const Spelling spelling = store.spelling(s);
    if (!is_free_text(spelling) && spelling.style != NameStyle::surname_first) continue;
    const std::uint64_t initials_last = habits.initials_last;
    if (is_free_text(spelling)) habits.add(spelling.name);
    const std::string_view numbers = is_free_text(spelling) ? footnotes_of(spelling.name) : "";
    habits.footnotes = habits.footnotes || contains(numbers, ",");
    if (habits.initials_last > initials_last || !numbers.empty() || may_have_marks(spelling.name))
      candidates.push_back(s);
  }
  std::vector<std::uint32_t> becomes;
  std::vector<bool> cut(count);
  std::vector<bool> editors(count);
  for (const std::uint32_t s : candidates) {
    const Spelling old = store.spelling(s);
    MarkedName marked{old};
    if (habits.footnotes && is_free_text(old))
      marked.spelling.name.remove_suffix(footnotes_of(old.name).size());
    take_marks(marked, is_free_text(old) &&
                           habits.degrees > habits.initials_after_comma + habits.initials_last);
    if (marked.spelling.name.empty()) marked.spelling.name = old.name;
    if (2 * habits.initials_last > habits.names && marked.spelling.style != NameStyle::group &&
        NamingHabits::has_initials_last(marked.spelling.name))
      marked.spelling.style = NameStyle::surname_first;
    if (marked.spelling.name == old.name && marked.spelling.style == old.style) continue;
    if (becomes.empty()) {
      becomes.resize(count);
      std::iota(becomes.begin(), becomes.end(), 0);
    }
    cut[s] = marked.cut;
    editors[s] = marked.editors;
    becomes[s] = store.intern(marked.spelling);
  }
  if (becomes.empty()) return;
  const std::uint64_t cut_bylines = mark_bylines(store, cut, editors);
  for (std::uint32_t& s : store.mentions) s = s < count ? becomes[s] : s;
  if (cut_bylines == 0) return;
  parsed.context.note(
      fmt::format("The source has cut short the authors of {}, so some links "
                  "are missing.",
                  counted(cut_bylines, "paper")));
}

}  // namespace tiecast
