#pragma once

#include <optional>

#include "tiecast/methods/auto/snapshot.hpp"

namespace tiecast::forecaster {

/// A model of one kind of pair, applied to the authors of one snapshot.
struct PairModel {
  PairModel() = default;
  PairModel(Weights fitted, const Snapshot& snapshot);

  Weights weights;
  /// What each author's own features add to the margin.
  SharedArray<float> author_terms;

  /// By target, in the table's spare column.
  std::span<float> chances(PairTable& table, PairKind kind) const;
};

/// Nothing for a kind that was not asked for.
using PairModels = ByPairKind<std::optional<PairModel>>;

}  // namespace tiecast::forecaster
