#pragma once

#include <memory>

#include "tiecast/files/output.hpp"
#include "tiecast/table/table.hpp"

namespace tiecast {

/// Excel's limits. A table past them is refused, since Excel would drop the rest.
inline constexpr std::size_t kSheetRows = 1'048'576;
inline constexpr std::size_t kCellCharacters = 32'767;

/// Writes an xlsx file with a sheet for each table. The header is frozen, numbers are numbers, and
/// text stays text.
std::unique_ptr<TableSink> workbook_writer(Output& output);

}  // namespace tiecast
