// t-SNE (van der Maaten and Hinton, 2008), with Barnes-Hut repulsion.
#pragma once

#include <cstddef>
#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/learn/matrix.hpp"

namespace tiecast::learn {

struct PlanePoint {
  float x = 0;
  float y = 0;
  bool operator==(const PlanePoint&) const = default;
};

struct TsneOptions {
  /// Lowered to a third of the other points where there are few.
  double perplexity = 30;
  /// The first third of them are exaggerated.
  std::size_t iterations = 750;
};

/// A point for each row, such that rows at a short Euclidean distance lie together. Among many
/// rows, neighbours come from a CellIndex, with a note.
std::vector<PlanePoint> tsne(const Matrix& rows, const TsneOptions& options,
                             const Context& context);

/// A layout of a network, in which each point's weighted links take the place of its nearest rows.
std::vector<PlanePoint> tsne_of_links(const SparseMatrix& links, std::vector<PlanePoint> start,
                                      const Context& context);

}  // namespace tiecast::learn
