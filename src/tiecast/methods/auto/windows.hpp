#pragma once

#include "tiecast/methods/auto/history.hpp"

namespace tiecast::forecaster {

/// A rehearsal inside the training data.
struct WindowPlan {
  /// With dates, the last year known. Without, the fold of papers or links that is hidden.
  int cutoff;
  /// How many years the outcome covers, or 0 without dates.
  int years = 0;

  auto operator<=>(const WindowPlan&) const = default;
};

/// What was known, and the links that then came.
struct Window {
  History past;
  Graph outcome;
};

/// What a forecast from the end of these years learns from, the latest first. None for one year.
std::vector<WindowPlan> plan_dated_windows(YearRange years, int horizon);
/// Fold 0 is left for the back-test.
std::vector<WindowPlan> plan_hidden_windows(std::uint64_t link_count);

Window window_of(const Dataset& data, WindowPlan plan, const Context& context);

}  // namespace tiecast::forecaster
