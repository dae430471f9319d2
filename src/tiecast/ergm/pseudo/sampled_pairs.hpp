#pragma once

#include "tiecast/ergm/pseudo/pair_groups.hpp"

namespace tiecast::ergm {

struct PairSample {
  PairGroups groups;
  /// Whether every pair is there, each counted once.
  bool exact = true;
};

/// All pairs of the survey, if they fall into about `budget` groups and take little longer to
/// count. Otherwise every link, and a weighted sample of about that many of the other pairs.
/// `stream` picks the random numbers.
PairSample sample_pairs(const Survey& survey, std::size_t budget, std::uint64_t stream,
                        const Context& context);

/// The pairs that a survey with a sequel leaves out, by whether they are linked again.
PairGroups repeat_pairs(const Survey& survey);

}  // namespace tiecast::ergm
