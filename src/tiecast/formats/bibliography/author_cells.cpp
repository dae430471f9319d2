#include "tiecast/formats/bibliography/author_cells.hpp"

#include <algorithm>
#include <array>

#include "tiecast/base/function_ref.hpp"
#include "tiecast/formats/bibliography/name_marks.hpp"
#include "tiecast/formats/bibliography/orcids.hpp"
#include "tiecast/formats/bibliography/run_together.hpp"
#include "tiecast/formats/east_asian_names.hpp"
#include "tiecast/formats/names.hpp"

namespace tiecast {
namespace {

bool has_several_words(std::string_view name) {
  return contains(name, " ") || contains(name, ",") || name.size() > 40;
}

void split_again(Fields& names, FunctionRef<Fields(std::string_view)> parts_of) {
  Fields finer;
  for (const std::string_view name : names)
    std::ranges::copy(parts_of(name), std::back_inserter(finer));
  names = std::move(finer);
}

Fields split_at_conjunctions(std::string_view cell) {
  Fields names = {cell};
  for (const std::string_view word : {" and ", " AND ", " & ", " und "}) {
    if (contains(cell, word) && !contains(cell, "von und zu"))
      split_again(names, [&](std::string_view part) { return split(part, word); });
  }
  return names;
}

/// Not at those of ids, of "N/A", or of "a/l" and "s/o", which mean "son of".
Fields split_at_slashes(std::string_view cell) {
  if (std::ranges::any_of(cell, is_digit) || contains(cell, "://")) return {cell};
  Fields names;
  std::size_t start = 0;
  for (std::size_t at = 0; (at = cell.find('/', at)) != std::string_view::npos; ++at) {
    if (at > 0 && at + 1 < cell.size() && is_letter(cell[at - 1]) && is_letter(cell[at + 1]) &&
        (at == 1 || cell[at - 2] == ' ') && (at + 2 == cell.size() || cell[at + 2] == ' '))
      continue;
    names.push_back(trim(cell.substr(start, at - start)));
    start = at + 1;
  }
  names.push_back(trim(cell.substr(start)));
  return names;
}

/// "Ana R. Adler" and "A. Adler" are whole, since no surname has an initial before its end.
bool has_inner_initial(std::string_view name) {
  const Fields words = split_words(name);
  const auto initial = [](std::string_view word) {
    return is_upper(word.front()) && (word.size() == 1 || word[1] == '.');
  };
  return words.size() > 1 && !initial(words.back()) && std::ranges::any_of(words, initial);
}

Fields names_in(std::string_view name) {
  if (name.starts_with("and ") || name.starts_with("& ")) take_word(name);
  name = trim(name);
  const auto whole = [&](const Fields& names, std::size_t fewest) {
    return names.size() >= fewest && std::ranges::all_of(names, is_whole_name) &&
           is_person(fold_text(name));
  };
  if (may_be_east_asian(name)) {
    if (Fields names = split_east_asian_names(name); names != Fields{name}) return names;
  }
  for (const std::string_view mark : {"|", "\n", " · ", " • "}) {
    if (!contains(name, mark)) continue;
    if (Fields names = split(name, mark); whole(names, 2)) return names;
  }
  if (contains(name, "/")) {
    if (Fields names = split_at_slashes(name); whole(names, 2)) return names;
  }
  const Fields conjoined = split_at_conjunctions(name);
  Fields listed = conjoined;
  split_again(listed, [](std::string_view part) { return split_at_commas(part); });
  const auto inverted = [](std::string_view part) {
    return contains(part, ",") && part.ends_with('.');
  };
  const bool sure =
      std::ranges::all_of(listed, has_inner_initial) || std::ranges::all_of(listed, inverted);
  if (whole(listed, sure ? 2 : 3)) return listed;
  return whole(conjoined, 2) ? conjoined : Fields{name};
}

/// A quick test that passes most names by. Two whole names and what joins them take four spaces
/// and commas, or a rarer mark.
bool may_be_several(std::string_view name) {
  static constexpr std::uint8_t kEnough = 4;
  static constexpr auto kWeights = [] {
    std::array<std::uint8_t, 256> weights{};
    weights[' '] = weights[','] = 1;
    weights['|'] = weights['/'] = weights['\n'] = kEnough;
    std::fill(weights.begin() + 0xE3, weights.end(), kEnough);
    return weights;
  }();
  unsigned sum = 0;
  for (const char c : name) sum += kWeights[static_cast<unsigned char>(c)];
  return sum >= kEnough || name.starts_with("and ") || name.starts_with("& ");
}

}  // namespace

bool is_whole_name(std::string_view name) {
  return has_several_words(name) || is_whole_east_asian_name(name);
}

Fields split_at_commas(std::string_view cell) {
  Fields names;
  bool has_initials = false;
  for (const std::string_view part : split(cell, ",")) {
    if (part.empty()) continue;
    const Fields words = split_words(part);
    const bool initials = std::ranges::all_of(words, [](std::string_view word) {
      return is_name_suffix(word) || looks_like_initials(word);
    });
    // Capitals after a whole name are a degree, such as MD, if they are not its initials.
    const bool degree = initials && words.size() == 1 &&
                        std::ranges::count_if(part, is_upper) > 1 && !names.empty() &&
                        contains(names.back(), ",");
    const bool footnote = all_digits(part) && !names.empty() && !footnotes_of(names.back()).empty();
    const bool suffix =
        is_name_suffix(part) || part == "II" || degree || footnote || is_name_mark(part);
    if (!names.empty() && (suffix || (initials && !has_initials))) {
      names.back() = {names.back().begin(), part.end()};
      has_initials = has_initials || !suffix;
    } else {
      names.push_back(part);
      has_initials =
          words.size() > 1 && !is_name_suffix(words.back()) && looks_like_initials(words.back());
    }
  }
  return names;
}

void SeparatorSurvey::add(std::string_view cell) {
  if (cell.empty() || marks_no_author(cell)) return;
  ++cells_;
  const bool semicolon = contains(cell, ";");
  const bool bar = contains(cell, "|");
  semicolons_ += semicolon ? 1 : 0;
  bars_ += bar ? 1 : 0;
  if (semicolon || bar) {
    inverted_names_ += contains(cell, ",") ? 1 : 0;
  } else if (contains(cell, "\n")) {
    ++line_breaks_;
  } else if (contains(cell, "/") && split_at_slashes(cell).size() > 1) {
    ++slashes_;
  } else if (may_be_east_asian(cell) && !contains(cell, " and ")) {
    const Fields names = split_east_asian_names(cell);
    const Fields parts = split_at_any_comma(cell);
    if (names.size() > 1 && names == parts) {
      ++comma_lists_;
      ++whole_lists_;
    } else if (names.size() > 1) {
      ++held_lists_;
    } else if (parts.size() > 1 && !std::ranges::all_of(parts, is_whole_name)) {
      ++inverted_names_;
    }
  } else {
    const Fields conjoined = split_at_conjunctions(cell);
    if (conjoined.size() > 1 && is_person(fold_text(cell))) ++conjunctions_;
    if (!contains(cell, ",") && split_run_together(cell).size() > 1) ++run_together_;
    for (const std::string_view part : conjoined) add_commas(part);
  }
}

void SeparatorSurvey::add_commas(std::string_view text) {
  Fields names = contains(text, ",") ? split_at_commas(text) : Fields{text};
  // Google Scholar ends a list that it cuts with an ellipsis.
  std::erase_if(names, [](std::string_view name) { return is_one_of(name, "… ..."); });
  const bool whole = std::ranges::all_of(names, has_several_words);
  unpaired_ += static_cast<int>(names.size() % 2);
  paired_ += names.size() > 2 && !whole ? 1 : 0;
  if (names.size() < 2) return;
  ++(names.size() > 2 || whole ? comma_lists_ : inverted_names_);
  whole_lists_ += whole ? 1 : 0;
}

bool SeparatorSurvey::ambiguous() const {
  // Surnames alone would be of odd number in half of the cells, so a tenth is a few odd names.
  return paired_ > 9 * (unpaired_ + semicolons_ + held_lists_);
}

std::string_view SeparatorSurvey::separator() const {
  if (comma_lists_ > inverted_names_ + semicolons_ + bars_ + line_breaks_ + slashes_) return ",";
  // A name such as "Mary JoAnne Smith" is rare, so a third of the cells leaves no doubt.
  const int run_together = 3 * run_together_ > cells_ && run_together_ > 1 ? run_together_ : 0;
  using Count = std::pair<int, std::string_view>;
  return std::ranges::max({Count(semicolons_, ";"), Count(bars_, "|"), Count(line_breaks_, "\n"),
                           Count(slashes_, "/"), Count(conjunctions_, " and "),
                           Count(run_together, kRunTogether)},
                          {}, &Count::first)
      .second;
}

int SeparatorSurvey::lists() const {
  const std::string_view usual = separator();
  return held_lists_ + semicolons_ + bars_ + line_breaks_ + slashes_ + conjunctions_ +
         (usual == "," ? comma_lists_ : 0) + (usual == kRunTogether ? run_together_ : 0);
}

void split_run_on_names(Fields& names) {
  if (std::ranges::none_of(names, may_be_several)) return;
  split_again(names, [&](std::string_view name) {
    return may_be_several(name) ? names_in(name) : Fields{name};
  });
}

void mark_pubmed_groups(PaperRecord& paper) {
  for (Spelling& author : paper.authors) {
    const Fields words = split_words(author.name);
    if (words.size() < 2 || !(looks_like_initials(words.back()) || is_name_suffix(words.back())))
      author.style = NameStyle::group;
  }
}

Spelling spelling_with_id(std::string_view name, std::string_view id) {
  constexpr std::size_t kShortestId = 9;
  Spelling spelling{name, id, NameStyle::own};
  if (id.size() < kShortestId || !identifies_author(id)) return spelling;
  if (all_digits(id)) spelling.id_source = IdSource::scopus;
  if (id.starts_with('A') && all_digits(id.substr(1))) spelling.id_source = IdSource::openalex;
  if (plain_orcid(id) == id) spelling.id_source = IdSource::orcid;
  return spelling;
}

Spelling spelling_of_shown(std::string_view shown) {
  const Spelling parts = split_name_and_id(shown);
  const Spelling spelling = spelling_with_id(parts.name, parts.id);
  if (spelling.id_source != IdSource::any && !parts.name.empty()) return spelling;
  return {.name = shown, .style = NameStyle::own};
}

void JoinedNames::learn(std::string_view field) {
  const auto commas = std::ranges::count(field, ',');
  if (may_be_east_asian(field)) {
    const Fields parts = split_at_any_comma(field);
    const bool whole = std::ranges::all_of(parts, is_whole_name);
    if (parts.size() > (whole ? 2 : 1)) ++(whole ? bylines_ : inverted_names_);
  } else if (commas > 1 && !contains(field, ";") && !contains(field, " and ")) {
    const Fields names = split_at_commas(field);
    ++(names.size() > 2 && std::ranges::all_of(names, is_whole_name) ? bylines_ : inverted_names_);
  } else if (commas > 0 && !contains(field.substr(0, field.find(',')), " ")) {
    ++inverted_names_;
  }
}

Fields JoinedNames::split(std::string_view field, bool alone) const {
  Fields names;
  if (!separator_.empty()) {
    split_authors(field, separator_, names);
  } else {
    if (alone && bylines_ > inverted_names_) split_authors(field, ",", names);
    // After an ampersand, a semicolon may end an HTML entity.
    const bool entity = contains(field, "&");
    if (names.size() < 2 || entity || !std::ranges::all_of(names, is_whole_name))
      names = entity ? Fields{field} : tiecast::split(field, ";");
    split_run_on_names(names);
  }
  std::erase_if(names, [](std::string_view name) { return name.empty() || marks_no_author(name); });
  return names;
}

void split_authors(std::string_view cell, std::string_view separator, Fields& names) {
  names.clear();
  if (separator == "," || separator == " and ") {
    names = split(cell, ";");
    split_again(names, [](std::string_view part) { return split_at_conjunctions(part); });
    if (separator != ",") return;
    if (contains(cell, "，"))
      split_again(names, [](std::string_view part) { return split(part, "，"); });
    split_again(names, [](std::string_view part) { return split_at_commas(part); });
  } else if (separator == "/" || separator == kRunTogether) {
    names = split(cell, ";");
    split_again(names, [&](std::string_view part) {
      return separator == "/" ? split_at_slashes(part) : split_run_together(part);
    });
  } else if (separator.size() == 1) {
    const bool gap_at_end = cell.ends_with(separator);
    while (!cell.empty()) names.push_back(trim(take_until(cell, separator.front())));
    if (gap_at_end && separator != ";") names.emplace_back();
  } else {
    names = split(cell, separator);
  }
}

}  // namespace tiecast
