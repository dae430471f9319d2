#pragma once

#include "tiecast/learn/logistic.hpp"
#include "tiecast/methods/auto/chances.hpp"
#include "tiecast/methods/auto/windows.hpp"

namespace tiecast::forecaster {

struct PairCases {
  LabelledCases cases = {};
  /// How much each case says about the weights. One large paper brings many links at once, which
  /// together say little more than one would.
  std::vector<float> independence = {};
};

/// A sample of one window's pairs. Its weights add up to all of them, or to a part of a large
/// field.
struct Examples {
  WindowPlan plan;
  ByPairKind<PairCases> pairs = {};
  /// Of the new and the repeated pairs among authors with a recent paper, the share that came true.
  double new_rate = 0;
  double repeat_rate = 0;
};

/// For the kinds of pairs that `guide` has, which says which non-links are likely and so tell most.
Examples collect_examples(const Snapshot& past, const Graph& outcome, WindowPlan plan,
                          const PairModels& guide, const Context& context);

/// By author, how many links of this kind came with others who had a link already.
std::vector<float> links_that_came(const Graph& past, const Graph& outcome, bool repeats);

}  // namespace tiecast::forecaster
