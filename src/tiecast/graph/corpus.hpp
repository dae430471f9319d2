#pragma once

#include <cstdint>

#include <optional>

#include "tiecast/base/lists.hpp"
#include "tiecast/base/year.hpp"
#include "tiecast/graph/graph.hpp"

namespace tiecast {

using PaperId = std::uint32_t;

/// Papers, column by column. `years` has one entry per paper. Each later column has one too, or is
/// empty where the input lacks it.
struct Corpus {
  /// Each paper's distinct authors, in byline order.
  IdLists teams;
  SharedArray<std::int16_t> years;
  Strings titles;
  Strings venues;
  /// Separated by "; ".
  Strings keywords;
  Strings dois;

  /// Per authorship (beside teams.items()), separated by "; ". Empty where the input lacks them.
  Strings institutions;
  Strings countries;

  [[nodiscard]] PaperId paper_count() const { return static_cast<PaperId>(teams.size()); }
};

/// By paper, the affiliations that a source ties to none of the authors. Either may be empty.
struct OtherAffiliations {
  Strings institutions;
  Strings countries;
};

struct YearRange {
  int first;
  int last;
};

/// Nothing where no paper is dated.
std::optional<YearRange> year_range(const Corpus& corpus);

/// The papers for which keep[paper] holds, with the same author ids.
Corpus select_papers(const Corpus& corpus, const std::vector<bool>& keep);

}  // namespace tiecast
