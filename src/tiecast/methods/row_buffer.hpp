#pragma once

#include <vector>

#include "tiecast/rank/model.hpp"

namespace tiecast {

/// Collects the scores of a symmetric method for one row at a time.
class RowBuffer {
 public:
  void add(NodeId target, double score) {
    targets_.push_back(target);
    scores_.push_back(score);
  }

  void flush(NodeId source, RowSink sink, std::size_t setting = 0) {
    sink({source, targets_, scores_, scores_, setting});
    targets_.clear();
    scores_.clear();
  }

 private:
  std::vector<NodeId> targets_;
  std::vector<double> scores_;
};

}  // namespace tiecast
