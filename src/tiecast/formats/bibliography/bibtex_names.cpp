#include "tiecast/formats/bibliography/bibtex_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string>

#include "tiecast/formats/bibliography/latex.hpp"
#include "tiecast/formats/bibliography/name_marks.hpp"

namespace tiecast {
namespace {

/// `separator_at` gives the length of the separator that starts at a position, or 0.
Fields split_outside_braces(std::string_view text, auto separator_at) {
  Fields parts;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += text[i] == '{' ? 1 : text[i] == '}' ? -1 : 0;
    const std::size_t length = depth == 0 ? separator_at(i) : 0;
    if (length == 0) continue;
    parts.push_back(trim(text.substr(start, i - start)));
    start = i + length;
  }
  parts.push_back(trim(text.substr(start)));
  return parts;
}

Fields split_bibtex_names(std::string_view list) {
  return split_outside_braces(list, [&](std::size_t i) {
    const bool found = is_blank(list[i]) && i + 4 < list.size() && is_blank(list[i + 4]) &&
                       ascii_lower(list.substr(i + 1, 3)) == "and";
    return found ? 4 : 0;
  });
}

Fields split_bibtex_parts(std::string_view name) {
  return split_outside_braces(name, [&](std::size_t i) {
    return name[i] == ',' && (i == 0 || name[i - 1] != '\\') ? 1 : 0;
  });
}

/// The name as text, with any suffix where other sources have it too.
std::string bibtex_name_text(std::string_view markup) {
  const Fields parts = split_bibtex_parts(markup);
  // BibLaTeX's "family=Brandt, given=Bo, prefix=van".
  std::map<std::string, std::string> named;
  for (std::string_view part : parts) {
    const std::string key = ascii_lower(trim(take_until(part, '=')));
    if (!part.empty()) named[key] = part;
  }
  if (named.contains("family")) {
    std::string name = named["prefix"] + ' ' + named["family"];
    for (const char* key : {"given", "suffix"}) {
      if (!named[key].empty()) name += ", " + named[key];
    }
    return latex_to_text(name);
  }
  // In "Dunn, II, Al" the suffix would pass for initials.
  if (parts.size() == 3 && is_one_of(parts[1], "II IV JR JR. SR SR. jr jr. sr sr."))
    return latex_to_text(fmt::format("{}, {}, {}", parts[0], parts[2], parts[1]));
  return latex_to_text(markup);
}

}  // namespace

void add_bibtex_names(std::string_view list, const JoinedNames& joined, PaperRecord& paper) {
  const Fields markups = split_bibtex_names(list);
  for (const std::string_view markup : markups) {
    const std::string_view name = paper.keep(bibtex_name_text(markup));
    // Braces around a whole name mark an organisation, but also guard a long surname.
    const bool braced = markup.starts_with('{') && markup.find('}') == markup.size() - 1;
    const bool group = braced && names_organisation(name);
    for (const std::string_view part :
         braced ? Fields{name} : joined.split(name, markups.size() == 1)) {
      paper.authors.push_back(
          {.name = part, .style = group ? NameStyle::group : NameStyle::natural});
    }
  }
}

}  // namespace tiecast
