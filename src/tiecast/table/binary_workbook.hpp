#pragma once

#include <string>
#include <string_view>

#include "tiecast/files/archive.hpp"
#include "tiecast/table/sheet_rows.hpp"

namespace tiecast {

/// By its first bytes: an xls file, as Excel wrote them until 2003 and Web of Science still does.
bool is_binary_workbook(std::string_view bytes);

/// Its first sheet that holds anything.
SheetRows read_binary_workbook(const std::string& name, const ByteBlocks& blocks,
                               const Context& context);

}  // namespace tiecast
