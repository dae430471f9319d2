#include "tiecast/input/texts.hpp"

#include <fmt/core.h>

#include "tiecast/base/error.hpp"
#include "tiecast/base/interner.hpp"
#include "tiecast/formats/open_input.hpp"
#include "tiecast/table/table_reader.hpp"

namespace tiecast {

void check_length(std::string_view text, std::string_view what) {
  if (text.size() <= kMostTextBytes) return;
  throw InputError(
      fmt::format("{} is longer than the limit of {} bytes. Give its summary, or the part that "
                  "names its topics.",
                  what, with_commas(kMostTextBytes)));
}

NamedText read_text_file(const std::string& path, const InputOptions& options,
                         const Context& context) {
  NamedText read{shown_path(path), ""};
  for_each_member(path, context, [&](const ArchiveMember& member) {
    std::string_view start = member.blocks();
    if (!member.name.empty() || start.starts_with("%PDF") || start.starts_with("{\\rtf") ||
        start.starts_with("\xD0\xCF\x11\xE0")) {
      throw InputError(
          fmt::format("{} is a document or an archive. Save it as plain text.", read.name));
    }
    const auto blocks = [&] { return start.empty() ? member.blocks() : std::exchange(start, {}); };
    TextSource source(read.name, blocks, options.encoding);
    for (auto chunk = source.next_chunk(); !chunk.empty(); chunk = source.next_chunk())
      check_length(read.text += chunk, read.name);
  });
  return read;
}

std::vector<NamedText> read_texts(const std::string& path, const InputOptions& options,
                                  const Context& context) {
  std::vector<NamedText> texts;
  Interner names;
  for_each_table(path, options.encoding, options.memory.get(), context, [&](RowSource& source) {
    const auto header = find_header(source, [](const Header& h) {
      if (h.separator == ' ' || h.find("text title abstract") == kNoColumn) return 0;
      return h.keys.size() > 1 ? 2 : 1;
    });
    if (!header) source.fail_at(1, R"(expected a table with the columns "query" and "text".)");
    const std::size_t name = header->find("query id");
    const std::size_t first = header->find("text title");
    const std::size_t second =
        header->find("text") == kNoColumn ? header->find("abstract") : kNoColumn;
    for (TableReader table(source, *header); table.next();) {
      table.refuse_extra_columns();
      NamedText row{name == kNoColumn ? std::to_string(texts.size() + 1) : std::string(table[name]),
                    std::string(table[first])};
      if (!table[second].empty()) row.text.append(". ").append(table[second]);
      if (row.name.empty()) table.fail("the row lacks the name of its query.");
      if (names.intern(row.name) != texts.size())
        table.fail(fmt::format("the query {} has a second row. Give each its own name.",
                               excerpt(row.name)));
      if (row.text.size() > kMostTextBytes)
        check_length(row.text, fmt::format("{}: the text of {}", source.name(), excerpt(row.name)));
      texts.push_back(std::move(row));
    }
    if (texts.empty()) source.fail("the table has no texts.");
  });
  return texts;
}

}  // namespace tiecast
