#pragma once

#include <algorithm>
#include <array>

#include "tiecast/graph/corpus.hpp"

namespace tiecast {

/// The year in which the papers end, or kNoYear. A few that lie years beyond the rest are taken
/// for mistyped.
int last_year_of(const Corpus& corpus);

/// What is left of a paper's weight, by its year.
class Recency {
 public:
  Recency(int last_year, float kept_each_year);

  /// An undated paper among dated ones counts as ten years old.
  float operator()(int year) const {
    const int age = year == last_year_ ? 0 : year == kNoYear ? 10 : last_year_ - year;
    return by_age_[std::clamp<int>(age, 0, by_age_.size() - 1)];
  }

 private:
  int last_year_;
  std::array<float, 40> by_age_{};
};

}  // namespace tiecast
