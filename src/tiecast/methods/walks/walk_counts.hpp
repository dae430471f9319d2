#pragma once

#include <array>
#include <vector>

#include "tiecast/graph/sparse_row.hpp"
#include "tiecast/methods/row_buffer.hpp"
#include "tiecast/methods/view_method.hpp"

namespace tiecast {

/// Katz's sum up to some length, and what its last steps can add.
struct WalkCounts {
  static constexpr std::size_t kLongestTail = 3;

  WalkCounts(ViewedNetwork viewed, double step_weight, std::size_t length);

  ViewedNetwork network;
  double beta;
  std::size_t steps;
  /// reach[k - 1][v]: what the walks of 1 to k steps from v count together.
  std::array<std::vector<double>, kLongestTail> reach;
  /// The authors, by falling reach.
  std::vector<NodeId> farthest_first;
};

/// One row of that sum, exactly, from the links near its author. One per thread.
class WalkCounter {
 public:
  explicit WalkCounter(const WalkCounts& counts);

  /// Fills the row, and takes the links that it visits off `budget`. Where that would not be
  /// enough, it returns false and adds nothing.
  bool count(NodeId source, const RowRequest& request, double& budget, RowBuffer& row);

 private:
  bool step(double& budget);
  bool find_contenders(NodeId source, const RowRequest& request, std::size_t tail);
  double tail_of(NodeId v, std::size_t tail, double& budget);
  [[nodiscard]] double one_step_to(NodeId v, double& budget) const;

  const WalkCounts& counts_;
  /// The walks of the last length, a spare row, and the sum so far.
  SparseRow last_;
  SparseRow next_;
  SparseRow sum_;
  LinkFilter unlinked_;
  Head head_;
  std::vector<NodeId> contenders_;
  std::vector<double> scores_;
};

}  // namespace tiecast
