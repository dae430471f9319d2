#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "tiecast/formats/bibliography/affiliations.hpp"
#include "tiecast/formats/bibliography/author_cells.hpp"
#include "tiecast/formats/bibliography/tagged_record.hpp"
#include "tiecast/formats/opening.hpp"

namespace tiecast {

struct TaggedLine {
  std::string_view tag;
  std::string_view value;
};

/// A paper while it is made from its record.
struct TaggedPaper {
  const TaggedRecord& record;
  const JoinedNames& joined;
  ParsedRecords& parsed;
  PaperRecord paper = {};
  Affiliations affiliations{parsed};

  void add_names(const Fields& names, NameStyle style) {
    for (const std::string_view name : names) paper.authors.push_back({name, {}, style});
  }
};

/// How one format lays out records of tagged lines. Tags are separated by spaces, the preferred
/// first.
struct TaggedDialect {
  /// Its names for --format.
  std::string_view formats;
  std::string_view title;
  bool (*fits)(const Opening&);
  /// Nothing for a line without a tag.
  std::optional<TaggedLine> (*split)(std::string_view line);

  /// The tags that start and end a record. Without a closer, it runs up to the next record.
  std::string_view opener;
  std::string_view closer;
  /// Tags that stand outside records, and the one of them that ends the file.
  std::string_view frame;
  std::string_view file_closer;
  /// If one record ends with the first of these, the last must have one of them.
  std::string_view last_tags;
  /// Whether a field's further lines are indented, so that any other line is damage.
  bool indents = false;
  /// Fields with one item on each line. The others are wrapped.
  std::string_view itemised;

  std::string_view authors;
  /// Whether writers put a whole byline into one of those fields.
  bool joins_names = true;
  NameStyle style = NameStyle::surname_first;
  std::string_view groups;
  std::string_view years;
  /// Of the paper as a whole, with semicolons between them.
  std::string_view addresses;
  std::vector<std::pair<PaperField, std::string_view>> fields;
  /// Adds what no tag alone says.
  void (*refine)(TaggedPaper&) = nullptr;
};

std::span<const TaggedDialect> tagged_dialects();

}  // namespace tiecast
