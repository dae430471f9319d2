#pragma once

#include <span>
#include <vector>

#include "tiecast/graph/graph.hpp"
#include "tiecast/graph/sparse_row.hpp"
#include "tiecast/methods/auto/profiles.hpp"

namespace tiecast::forecaster {

/// The distinct authors whom any evidence brings near one author.
class Shortlist {
 public:
  explicit Shortlist(std::size_t authors) : listed_(authors), authors_(authors + 1) {}

  void add(NodeId v) {
    // Without a branch: whether v is new cannot be predicted.
    authors_[count_] = v;
    count_ += 1 - listed_[v];
    listed_[v] = 1;
  }
  [[nodiscard]] bool contains(NodeId v) const { return listed_[v] != 0; }
  [[nodiscard]] std::span<const NodeId> authors() const { return {authors_.data(), count_}; }
  void clear() {
    for (const NodeId v : authors()) listed_[v] = 0;
    count_ = 0;
  }

 private:
  std::vector<std::uint16_t> listed_;
  std::vector<NodeId> authors_;
  std::size_t count_ = 0;
};

/// One author's pairs, with a column for each feature. One per thread.
class PairTable {
 public:
  explicit PairTable(std::size_t authors) : rows_(authors) {}

  /// `others` are distinct, and must last until the next call.
  void start(NodeId u, std::span<const NodeId> others, std::size_t column_count);
  /// Makes row_of() work for the present targets.
  void index();
  /// From now on, column 0 is this one. It and the `count` - 1 after it are set to 0.
  void hand_over(std::size_t first, std::size_t count);

  [[nodiscard]] NodeId source() const { return source_; }
  [[nodiscard]] std::span<const NodeId> targets() const { return targets_; }
  [[nodiscard]] std::size_t size() const { return targets_.size(); }
  std::span<float> operator[](std::size_t column) { return {data(first_ + column), size()}; }
  /// For anyone else it is -1, a row that may be written and is never read.
  [[nodiscard]] std::ptrdiff_t row_of(NodeId v) const { return std::ptrdiff_t{rows_[v]} - 1; }

  /// Sets a column to value(v) for each target v.
  void fill(std::size_t column, auto value) {
    float* cell = data(first_ + column);
    for (const NodeId v : targets_) *cell++ = value(v);
  }
  /// Sets `column` to the sum over both authors of soft_log(factors[author] * source column), so
  /// that a feature which has a direction counts in both.
  void both_ways(std::size_t column, std::size_t from, const SharedArray<float>& factors,
                 float scale);
  /// A column, and sums by item, for whatever a kind of evidence needs for a moment.
  std::span<float> spare_column() { return {data(columns_), size()}; }
  SparseRow& spare_sums(std::size_t items);
  /// The spare sums, set to a profile.
  const SparseRow& spread(std::span<const WeightedId> profile, std::size_t items);

 private:
  float* data(std::size_t column) { return cells_.data() + column * stride_ + columns::kPadding; }

  NodeId source_ = kNoNode;
  std::span<const NodeId> targets_;
  /// By author, counted from 1.
  std::vector<std::uint32_t> rows_;
  std::vector<NodeId> indexed_;
  std::vector<float> cells_;
  std::size_t stride_ = 0;
  std::size_t columns_ = 0;
  std::size_t first_ = 0;
  SparseRow sums_;
  std::size_t items_ = 0;
};

/// Sets a column to the cosine of the source's vector with each target's.
void add_likeness(PairTable& table, std::size_t column, const Vectors& vectors);

}  // namespace tiecast::forecaster
