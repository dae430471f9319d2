#include "tiecast/formats/bibliography/author_cells.hpp"

#include <algorithm>

#include "tiecast/base/function_ref.hpp"
#include "tiecast/formats/bibliography/orcids.hpp"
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
  for (const std::string_view word : {" and ", " AND ", " & "}) {
    if (contains(cell, word))
      split_again(names, [&](std::string_view part) { return split(part, word); });
  }
  return names;
}

Fields names_in(std::string_view name) {
  if (name.starts_with("and ") || name.starts_with("& ")) take_word(name);
  const Fields conjoined = split_at_conjunctions(trim(name));
  Fields listed = conjoined;
  split_again(listed, [](std::string_view part) { return split_at_commas(part); });
  const auto whole = [&](const Fields& names, std::size_t fewest) {
    return names.size() >= fewest && std::ranges::all_of(names, has_several_words) &&
           is_person(fold_text(name));
  };
  if (whole(listed, 3)) return listed;
  return whole(conjoined, 2) ? conjoined : Fields{trim(name)};
}

// "['Ana Adler', 'Bo Brandt']", as pandas writes a list.
bool is_list_literal(std::string_view cell) {
  return cell.ends_with(']') && (cell.starts_with("['") || cell.starts_with("[\"") || cell == "[]");
}

}  // namespace

Fields split_at_commas(std::string_view cell) {
  Fields names;
  bool has_initials = false;
  for (const std::string_view part : split(cell, ",")) {
    if (part.empty()) continue;
    const Fields words = split_words(part);
    const bool initials = std::ranges::all_of(words, [](std::string_view word) {
      return is_name_suffix(word) || looks_like_initials(word);
    });
    const bool suffix = is_name_suffix(part) || part == "II";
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
  if (contains(cell, ";") || is_list_literal(cell)) {
    ++semicolons_;
    inverted_names_ += contains(cell, ",") ? 1 : 0;
    return;
  }
  bars_ += contains(cell, "|") ? 1 : 0;
  line_breaks_ += contains(cell, "\n") ? 1 : 0;
  if (cell.empty() || contains(cell, "|") || contains(cell, "\n")) return;
  const Fields conjoined = split_at_conjunctions(cell);
  if (conjoined.size() > 1 && is_person(fold_text(cell))) ++conjunctions_;
  for (const std::string_view part : conjoined) {
    const Fields names = contains(part, ",") ? split_at_commas(part) : Fields{part};
    const bool whole = std::ranges::all_of(names, has_several_words);
    unpaired_ += static_cast<int>(names.size() % 2);
    paired_ += names.size() > 2 && !whole ? 1 : 0;
    if (names.size() > 1) ++(names.size() > 2 || whole ? comma_lists_ : inverted_names_);
  }
}

std::string_view SeparatorSurvey::separator() const {
  if (comma_lists_ > inverted_names_ + semicolons_ + bars_ + line_breaks_) return ",";
  if (semicolons_ > 0) return ";";
  if (bars_ > 0) return "|";
  if (conjunctions_ > line_breaks_) return " and ";
  return line_breaks_ > 0 ? "\n" : "";
}

int SeparatorSurvey::lists() const {
  return semicolons_ + bars_ + line_breaks_ + conjunctions_ +
         (separator() == "," ? comma_lists_ : 0);
}

void split_run_on_names(Fields& names) {
  // Two whole names and what joins them take four spaces.
  const auto doubtful = [](std::string_view name) {
    return name.starts_with("and ") || name.starts_with("& ") || std::ranges::count(name, ' ') >= 4;
  };
  if (std::ranges::none_of(names, doubtful)) return;
  split_again(
      names, [&](std::string_view name) { return doubtful(name) ? names_in(name) : Fields{name}; });
}

void mark_pubmed_groups(PaperRecord& paper) {
  for (Spelling& author : paper.authors) {
    const Fields words = split_words(author.name);
    if (words.size() < 2 || !(looks_like_initials(words.back()) || is_name_suffix(words.back())))
      author.style = NameStyle::group;
  }
}

Spelling spelling_of_shown(std::string_view shown) {
  constexpr std::size_t kShortestId = 9;
  const auto [name, id, style, source] = split_name_and_id(shown);
  if (id.size() >= kShortestId && !name.empty() && identifies_author(id)) {
    if (all_digits(id)) return {name, id, NameStyle::own, IdSource::scopus};
    if (id.starts_with('A') && all_digits(id.substr(1)))
      return {name, id, NameStyle::own, IdSource::openalex};
    if (plain_orcid(id) == id) return {name, id, NameStyle::own, IdSource::orcid};
  }
  return {.name = shown, .style = NameStyle::own};
}

Fields split_joined_names(Fields fields) {
  // After an ampersand, a semicolon may end an HTML entity.
  split_again(fields, [](std::string_view field) {
    return contains(field, "&") ? Fields{field} : split(field, ";");
  });
  split_run_on_names(fields);
  return fields;
}

void split_authors(std::string_view cell, std::string_view separator, Fields& names) {
  names.clear();
  if (is_list_literal(cell)) {
    for (std::size_t open = 0; (open = cell.find_first_of("'\"")) != std::string_view::npos;) {
      const char quote = cell[open];
      cell.remove_prefix(open + 1);
      names.push_back(take_until(cell, quote));
    }
  } else if (separator == "," || separator == " and ") {
    names = split(cell, ";");
    split_again(names, [](std::string_view part) { return split_at_conjunctions(part); });
    if (separator == ",")
      split_again(names, [](std::string_view part) { return split_at_commas(part); });
  } else if (separator.size() == 1) {
    const bool gap_at_end = cell.ends_with(separator);
    while (!cell.empty()) names.push_back(trim(take_until(cell, separator.front())));
    if (gap_at_end && separator != ";") names.emplace_back();
  } else {
    names = split(cell, separator);
  }
}

}  // namespace tiecast
