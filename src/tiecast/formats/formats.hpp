#pragma once

#include <string>

#include "tiecast/base/context.hpp"
#include "tiecast/base/function_ref.hpp"
#include "tiecast/formats/read_options.hpp"

namespace tiecast {

struct ParsedRecords;
class TextSource;

/// "table, ris, ... or vosviewer"
std::string format_names();

/// Visits the text of a file, of each file in an archive, or of a workbook's first sheet.
void for_each_text(const std::string& path, const std::string& encoding, const Context& context,
                   FunctionRef<void(TextSource&)> visit);

/// Reads text in the format that the options name, or else in the one that it is recognised as.
void read_text(TextSource& source, ParsedRecords& parsed);
/// Reads text that is known to be a table.
void read_table(TextSource& source, ParsedRecords& parsed);

}  // namespace tiecast
