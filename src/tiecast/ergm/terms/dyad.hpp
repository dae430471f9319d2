#pragma once

#include <cstdint>
#include <span>

#include "tiecast/graph/covariates/covariates.hpp"

namespace tiecast::ergm {

/// How much of a Dyad a term reads. Each level includes those before it.
enum class Reach { attributes, degrees, common, sides, paths };

/// For a common neighbour z of u and v: the shared partners of the links u-z and v-z.
struct Sides {
  std::uint32_t at_u;
  std::uint32_t at_v;
};

/// A pair and its surroundings, all counted as if the pair itself were not linked.
struct Dyad {
  NodeId u = 0;
  NodeId v = 0;
  bool linked = false;
  std::uint32_t degree_u = 0;
  std::uint32_t degree_v = 0;
  /// The number of common neighbours.
  std::uint32_t common = 0;
  /// One per common neighbour.
  std::span<const Sides> sides;
  /// For each neighbour of v, its shared partners with u. Zeros may be left out.
  std::span<const std::uint32_t> paths_u;
  /// The same, with u and v exchanged.
  std::span<const std::uint32_t> paths_v;
  /// It stands for many pairs of like authors, whose covariates of pairs are all 0.
  bool typical = false;
  /// Rows of u that are filled already.
  std::span<const PairCovariate::Row> rows = {};

  [[nodiscard]] double value_of(const PairCovariate& covariate) const {
    for (const PairCovariate::Row& row : rows) {
      if (row.covariate() == &covariate) return row[v];
    }
    return typical ? 0 : covariate(u, v);
  }
};

}  // namespace tiecast::ergm
