// What sources attach to a name: degrees, titles, e-mail addresses, ids and marks for editors.
#pragma once

#include <string_view>

#include "tiecast/formats/records.hpp"

namespace tiecast {

/// "NA", "None", "#N/A" and the like, in the letter case that programs write. "Na" is a name.
bool marks_no_author(std::string_view text);

/// Whether this part of a byline, which follows a comma, only adds to the name before it.
bool is_name_mark(std::string_view part);

/// The "1,2" of "Ana Adler1,2", or nothing.
std::string_view footnotes_of(std::string_view name);

/// For a name that its source holds as one unit, as BibTeX does in braces.
bool names_organisation(std::string_view name);

/// EndNote ends the name of an organisation with a comma.
inline bool is_endnote_group(std::string_view name) {
  return name.find(',') + 1 == name.size() && name.find(' ') != std::string_view::npos;
}

/// Takes the marks off all names that were read, and sets editors aside. It works on the distinct
/// spellings, so that it costs nothing for each mention. With `exact`, it leaves the names of
/// users' own tables as they are.
void remove_name_marks(ParsedRecords& parsed, bool exact);

}  // namespace tiecast
