#pragma once

#include <cstdint>

#include <optional>

#include "tiecast/base/lists.hpp"
#include "tiecast/base/year.hpp"
#include "tiecast/graph/field_column.hpp"
#include "tiecast/graph/graph.hpp"
#include "tiecast/graph/paper_fields.hpp"

namespace tiecast {

using PaperId = std::uint32_t;

/// Papers, column by column.
struct Corpus {
  /// Each paper's distinct authors, in byline order.
  IdLists teams;
  SharedArray<std::int16_t> years;
  /// A row for each paper or, in a list by author, for each of teams.items(). A column is empty
  /// where the input lacks the field, or where it was not asked for.
  ByField<FieldColumn> fields;

  const FieldColumn& operator[](PaperField field) const { return fields[field]; }
  [[nodiscard]] PaperId paper_count() const { return static_cast<PaperId>(teams.size()); }
};

struct YearRange {
  int first;
  int last;
};

/// Nothing where no paper is dated.
std::optional<YearRange> year_range(const Corpus& corpus);

/// The papers for which keep[paper] holds, with the same author ids and only these fields.
Corpus select_papers(const Corpus& corpus, const std::vector<bool>& keep,
                     FieldSet fields = FieldSet::all());

}  // namespace tiecast
