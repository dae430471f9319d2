#pragma once

#include <memory>
#include <string>

#include "tiecast/graph/paper_fields.hpp"

namespace tiecast {

/// Titles of a table's columns, where they are not the usual ones.
struct ColumnNames {
  std::string authors;
  std::string author_ids;
  std::string paper;
  std::string year;
  std::string source;
  std::string target;
  std::string weight;
  ByField<std::string> fields;
};

struct MemoryFiles;

/// What the readers need to know. InputOptions explains each.
struct ReadOptions {
  std::string format;
  std::string encoding;
  bool two_mode = false;
  ColumnNames columns;
  std::string author_separator;
  std::shared_ptr<const MemoryFiles> memory;
  /// The fields to store.
  FieldSet fields = FieldSet::all();
  /// Whether names will be matched on evidence.
  bool marks = false;
};

}  // namespace tiecast
