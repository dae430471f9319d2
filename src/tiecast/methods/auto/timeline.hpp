#pragma once

#include <optional>

#include "tiecast/graph/corpus.hpp"

namespace tiecast::forecaster {

/// The years that a paper list really covers. Exports end in a part of a year or in papers in
/// press, and a mistyped year can lie anywhere.
struct Timeline {
  /// Where the bulk of the papers begins, and the last full year.
  YearRange years;
  std::size_t later_papers = 0;
  double undated_share = 0;
};

/// Nothing where most papers are undated.
std::optional<Timeline> timeline_of(const Corpus& corpus);

}  // namespace tiecast::forecaster
