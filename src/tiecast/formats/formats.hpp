#pragma once

#include <string>

namespace tiecast {

struct ParsedRecords;

/// "table, ris, ... or vosviewer"
std::string format_names();

/// Adds the papers and networks of a file, or of what stands for it in memory. Its format is the
/// one that the options name, or else the one that it is recognised as.
void read_input(const std::string& path, ParsedRecords& parsed);

}  // namespace tiecast
