#include "tiecast/formats/open_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/formats/memory.hpp"
#include "tiecast/formats/unread_formats.hpp"
#include "tiecast/table/binary_workbook.hpp"
#include "tiecast/table/delimited_rows.hpp"
#include "tiecast/table/workbook.hpp"

namespace tiecast {
namespace {

// Archives of data come with notes about it.
bool is_side_file(std::string_view path) {
  const std::string name = ascii_lower(path.substr(path.rfind('/') + 1));
  const auto starts = [&](std::string_view start) { return name.starts_with(start); };
  return std::ranges::any_of(split_words(". readme license licence meta. ent."), starts) ||
         name.ends_with(".dtd");
}

}  // namespace

void for_each_part(const std::string& path, const std::string& encoding, const MemoryFiles* memory,
                   const Context& context, FunctionRef<void(TextSource&)> visit_text,
                   FunctionRef<void(RowSource&)> visit_rows) {
  if (memory != nullptr && memory->tables.contains(path)) {
    MemoryRows rows(path, memory->tables.at(path), memory->first_row, context);
    return visit_rows(rows);
  }
  const std::string name = shown_path(path);
  Workbook workbook(name);
  bool visited = false;
  for_each_member(path, context, [&](const ArchiveMember& member) {
    if (is_side_file(member.name)) return;
    std::string_view start = member.blocks();
    refuse_unread_binary(name, member.name, start);
    const bool binary_workbook = is_binary_workbook(start);
    const ByteBlocks blocks = [&] {
      return start.empty() ? member.blocks() : std::exchange(start, {});
    };
    if (workbook.take({member.name, blocks})) return;
    const std::string part = member.name.empty() ? name : name + ':' + member.name;
    if (binary_workbook) {
      SheetRows rows = read_binary_workbook(part, blocks, context);
      visit_rows(rows);
    } else {
      TextSource source(part, blocks, encoding, worker_count(context));
      visit_text(source);
    }
    visited = true;
  });
  if (!workbook.empty()) {
    SheetRows rows = workbook.first_sheet(context);
    visit_rows(rows);
  } else if (!visited) {
    throw InputError(fmt::format("{} holds no data file.", name));
  }
}

void for_each_table(const std::string& path, const std::string& encoding, const MemoryFiles* memory,
                    const Context& context, FunctionRef<void(RowSource&)> visit) {
  const auto split = [&](TextSource& text) {
    DelimitedRows rows(text);
    visit(rows);
  };
  const auto check = [&](RowSource& rows) {
    rows.require_values([](std::size_t) { return true; });
    visit(rows);
  };
  for_each_part(path, encoding, memory, context, split, check);
}

}  // namespace tiecast
