#pragma once

#include <span>
#include <vector>

#include "tiecast/expertise/paper_index.hpp"

namespace tiecast {

/// How alike each paper is to one text. The work follows the postings, and not the papers.
class Likeness {
 public:
  struct Postings {
    std::span<const PaperIndex::Posting> list;
    float factor;
  };

  explicit Likeness(std::size_t papers) : sums_(papers) {}

  /// To the sum of these, whose weights are positive.
  void set(std::span<const Postings> lists);

  float operator[](PaperId paper) const { return sums_[paper]; }
  /// The papers above 0.
  [[nodiscard]] std::span<const PaperId> touched() const { return {touched_.data(), count_}; }

 private:
  std::vector<float> sums_;
  std::vector<PaperId> touched_;
  std::size_t count_ = 0;
};

}  // namespace tiecast
