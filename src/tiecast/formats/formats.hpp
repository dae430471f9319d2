#pragma once

#include <string>

namespace tiecast {

struct ParsedRecords;

/// "table, ris, ... or vosviewer"
std::string format_names();

/// Adds the papers and networks of a file, or of what stands for it in memory. Its format is the
/// one that the options name, or else the one that it is recognised as.
void read_input(const std::string& path, ParsedRecords& parsed);

/// What the checks of the result need to know. InputOptions explains each.
struct ResultChecks {
  bool exact_names = false;
  bool needs_links = false;
};

/// Once all files are read: tidies names and years, notes what each file was taken for, and
/// refuses a result that is implausible.
void finish_reading(ParsedRecords& parsed, ResultChecks checks);

}  // namespace tiecast
