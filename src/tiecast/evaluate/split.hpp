#pragma once

#include <cstdint>
#include <vector>

#include "tiecast/graph/dataset.hpp"
#include "tiecast/input/input.hpp"
#include "tiecast/rank/links.hpp"

namespace tiecast {

/// A training side, and the links to forecast from it. Methods are given `training` alone.
struct Split {
  Dataset training;
  /// The test links between authors of `training`, by their ids there.
  Graph test;
  /// Who has any link on the test side, be it to a newcomer.
  std::vector<bool> active;
  /// Test links to someone whom the training side does not know.
  std::uint64_t newcomer_links = 0;
  /// Whether the test side was cut out of the same network at random.
  bool random = false;
};

/// Throws InputError where both sides have authors but none in common.
Split split_of(const Periods& periods);

/// Hides `share` of the links.
Split holdout_split(const Dataset& data, double share, std::uint64_t seed);

/// Hides one of `folds` parts. With one seed, each link is hidden in exactly one fold.
Split fold_split(const Dataset& data, unsigned folds, unsigned fold, std::uint64_t seed);

/// Cuts the training side again, the way it was cut from the test side as far as the data allows:
/// its last years, or else some of its papers, or else some of its links.
Split validation_split(const Dataset& training, Links links, int horizon, const Context& context);

}  // namespace tiecast
