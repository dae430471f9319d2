#pragma once

#include <string>

#include "tiecast/files/text_source.hpp"
#include "tiecast/table/row_source.hpp"

namespace tiecast {

struct MemoryFiles;

/// Visits the text of a file or of each file in an archive, or else the rows of a workbook's first
/// sheet or of the table in `memory` that has this name. `memory` may be null.
void for_each_part(const std::string& path, const std::string& encoding, const MemoryFiles* memory,
                   const Context& context, FunctionRef<void(TextSource&)> visit_text,
                   FunctionRef<void(RowSource&)> visit_rows);

/// The same where any text is delimited.
void for_each_table(const std::string& path, const std::string& encoding, const MemoryFiles* memory,
                    const Context& context, FunctionRef<void(RowSource&)> visit);

}  // namespace tiecast
