#include "tiecast/input/texts.hpp"

#include <fmt/core.h>

#include "tiecast/base/error.hpp"
#include "tiecast/base/interner.hpp"
#include "tiecast/formats/open_input.hpp"
#include "tiecast/table/table_reader.hpp"

namespace tiecast {

namespace {

bool holds_text(const std::string& key) {
  return is_one_of(key,
                   "text summary description title papertitle articletitle documenttitle "
                   "manuscripttitle projecttitle proposaltitle submissiontitle") ||
         key.ends_with("abstract") || key.ends_with("keywords");
}

/// "Submission ID" and the like serve for "query".
std::size_t column_of_names(const Header& header) {
  const std::size_t named = header.find("query id");
  if (named != kNoColumn) return named;
  const std::string first = ascii_lower(header.titles[0]);
  return first.ends_with(" id") || first.ends_with("_id") ||
                 is_one_of(header.keys[0], "name number no")
             ? 0
             : kNoColumn;
}

}  // namespace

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
      if (h.separator == ' ' || std::ranges::none_of(h.keys, holds_text)) return 0;
      return h.keys.size() > 1 ? 2 : 1;
    });
    if (!header) source.fail_at(1, R"(expected a table with the columns "query" and "text".)");
    const std::size_t name = column_of_names(*header);
    for (TableReader table(source, *header); table.next();) {
      table.refuse_extra_columns();
      NamedText row{name == kNoColumn ? std::to_string(texts.size() + 1) : std::string(table[name]),
                    ""};
      for (std::size_t column = 0; column < header->keys.size(); ++column) {
        if (holds_text(header->keys[column]) && !table[column].empty())
          row.text.append(row.text.empty() ? "" : ". ").append(table[column]);
      }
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
