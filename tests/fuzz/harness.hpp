#pragma once

#include <fstream>
#include <stdexcept>
#include <string>
#include <string_view>

#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/input/input.hpp"
#include "tiecast/table/workbook.hpp"

namespace tiecast::fuzz {

inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

inline void check_dataset(const Dataset& data) {
  for (NodeId u = 1; u < data.author_count(); ++u) {
    const std::string_view a = data.names[u - 1];
    const std::string_view b = data.names[u];
    require(std::pair(a.size(), a) < std::pair(b.size(), b), "names are distinct and in order");
  }
  require(data.graph.node_count() == data.author_count(), "each author is a node");
  for (const Link& link : data.graph.links()) require(link.weight > 0, "weights are positive");
  for (const NodeTable::Column& column : data.attributes.columns)
    require(column.values.size() == data.author_count(), "each author has each attribute");
}

/// The input is the parts of a workbook, with "---" lines between them.
inline void read_workbook_parts(std::string_view bytes, const Context& context) {
  const Fields names =
      split_words("workbook.xml _rels/workbook.xml.rels sharedStrings.xml styles.xml sheet.xml");
  const Fields parts = split(bytes, "\n---\n");
  Workbook workbook("workbook");
  for (std::size_t i = 0; i < std::min(names.size(), parts.size()); ++i) {
    workbook.take({"xl/" + std::string(names[i]), blocks_of(parts[i])});
  }
  require(!workbook.first_sheet(context).empty(), "a sheet has cells");
}

inline void read_side_table(const std::string& target, const std::string& path,
                            const Context& context) {
  const std::string papers = path + ".csv";
  std::ofstream(papers) << "year,authors\n2020,Ana Adler; Bo Brandt\n2021,Bo Brandt; Cy Costa\n";
  InputOptions options{.files = {papers}};
  if (target == "nodes") options.nodes = path;
  if (target == "thesaurus") options.thesaurus = path;
  const Dataset data = Input::read(options, context).dataset(context);
  check_dataset(data);
  if (target == "pairs") read_pairs(path, AuthorIndex(data), true, options, context);
}

/// Reads `bytes` as `target`: a name for --format, or any, xlsx, nodes, thesaurus or pairs.
/// False where they are refused. Any other exception is a fault.
inline bool read_as(const std::string& target, std::string_view bytes, const std::string& scratch) {
  const Context context{.threads = 1, .on_note = [](std::string_view) {}};
  std::ofstream(scratch, std::ios::binary) << bytes;
  try {
    if (target == "xlsx") {
      read_workbook_parts(bytes, context);
    } else if (is_one_of(target, "nodes thesaurus pairs")) {
      read_side_table(target, scratch, context);
    } else {
      const Input input =
          Input::read({.files = {scratch}, .format = target == "any" ? "" : target}, context);
      check_dataset(input.dataset(context));
      if (const auto years = input.years()) {
        const Periods periods = input.split_by_year(years->first, 100, context);
        check_dataset(periods.training);
        check_dataset(periods.test);
      }
    }
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace tiecast::fuzz
