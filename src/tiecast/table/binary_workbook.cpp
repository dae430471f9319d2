#include "tiecast/table/binary_workbook.hpp"

#include <fmt/core.h>
#include <freexl.h>

#include <cstdio>
#include <memory>

#include "tiecast/base/error.hpp"
#include "tiecast/base/limits.hpp"

namespace tiecast {
namespace {

using TemporaryFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// FreeXL opens only paths, and the workbook may come from a pipe or an archive.
TemporaryFile unnamed_copy(const std::string& name, const ByteBlocks& blocks, std::size_t& size) {
  TemporaryFile file(std::tmpfile(), std::fclose);
  bool written = file != nullptr;
  for (auto block = blocks(); written && !block.empty(); block = blocks()) {
    size += block.size();
    if (size > limits::kDocumentBytes) {
      throw InputError(fmt::format("{} holds more than the limit of {} MB. Save it as CSV.", name,
                                   limits::kDocumentBytes >> 20));
    }
    written = std::fwrite(block.data(), 1, block.size(), file.get()) == block.size();
  }
  if (!written || std::fseek(file.get(), 0, SEEK_SET) != 0)
    throw InputError(fmt::format("{} needs room in the folder for temporary files.", name));
  return file;
}

std::string text_of_cell(const FreeXL_CellValue& cell) {
  if (cell.type == FREEXL_CELL_INT) return std::to_string(cell.value.int_value);
  if (cell.type == FREEXL_CELL_DOUBLE) return fmt::format("{}", cell.value.double_value);
  const bool empty = cell.type == FREEXL_CELL_NULL || cell.value.text_value == nullptr;
  return empty ? "" : std::string(trim(cell.value.text_value));
}

SheetRows read_active_sheet(const void* book, const std::string& name, std::size_t largest,
                            const Context& context) {
  SheetRows rows(name);
  unsigned height = 0;
  unsigned short width = 0;
  freexl_worksheet_dimensions(book, &height, &width);
  std::size_t size = 0;
  for (unsigned row = 0; row < height; ++row) {
    context.check_cancelled();
    for (unsigned short column = 0; column < width; ++column) {
      FreeXL_CellValue cell{};
      if (freexl_get_cell_value(book, row, column, &cell) != FREEXL_OK) continue;
      const std::string text = text_of_cell(cell);
      size += text.size() + 1;
      if (size > largest)
        rows.fail_at(row + 1, "the sheet expands beyond the limit. Save it as CSV.");
      if (text.empty()) continue;
      rows.add(row + 1, column, text,
               cell.type == FREEXL_CELL_INT || cell.type == FREEXL_CELL_DOUBLE);
    }
  }
  return rows;
}

}  // namespace

bool is_binary_workbook(std::string_view bytes) {
  return bytes.starts_with("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1");
}

SheetRows read_binary_workbook(const std::string& name, const ByteBlocks& blocks,
                               const Context& context) {
  std::size_t size = 0;
  const TemporaryFile file = unnamed_copy(name, blocks, size);
  const void* handle = nullptr;
  const int status = freexl_open(fmt::format("/dev/fd/{}", fileno(file.get())).c_str(), &handle);
  const std::unique_ptr<const void, int (*)(const void*)> book(handle, freexl_close);
  unsigned sheets = 0;
  if (status == FREEXL_OK) freexl_get_info(handle, FREEXL_BIFF_SHEET_COUNT, &sheets);
  for (unsigned sheet = 0; sheet < sheets; ++sheet) {
    if (freexl_select_active_worksheet(handle, sheet) != FREEXL_OK) break;
    SheetRows rows =
        read_active_sheet(handle, name, limits::kExpansionAllowance + 20 * size, context);
    if (rows.empty()) continue;
    const char* title = nullptr;
    freexl_get_worksheet_name(handle, sheet, &title);
    if (sheets > 1 && title != nullptr)
      context.note(fmt::format("Read only the sheet {} of {}.", excerpt(title), name));
    return rows;
  }
  // FreeXL gives up on a text that fills a whole record of the file, which holds 8,224 bytes.
  throw InputError(fmt::format(
      "{} cannot be read as an xls workbook: it has a cell of over 4,000 characters, or is empty, "
      "damaged or locked. Open it in a spreadsheet, and save it as xlsx or CSV.",
      name));
}

}  // namespace tiecast
