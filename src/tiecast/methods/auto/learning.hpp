#pragma once

#include "tiecast/methods/auto/examples.hpp"

namespace tiecast::forecaster {

/// How far a model may move from where it starts, as standard deviations in log-odds.
struct Leeway {
  double level;
  /// Of one window's level from the others'.
  double window;
  /// Of the start's margin as a whole, and of each feature's effect over its spread.
  double scale;
  double slope;
  double bend;
};

/// A window's cases of one kind, and how much each counts.
struct Lesson {
  const PairCases* pairs;
  /// 0 without dates.
  int years;
  double weight = 1;
};

/// Bayes' rule, from `start`: few links move only the level, and many move every weight.

Weights corrected(const Weights& start, std::span<const Lesson> lessons, const Leeway& leeway,
                  const Weights& spreads, const Context& context);

/// The start model, corrected by these windows, for chances within `horizon` years.
Weights learn_weights(const Weights& start, PairKind kind, std::span<const Examples* const> windows,
                      int horizon, const Weights& spreads, const Context& context);

}  // namespace tiecast::forecaster
