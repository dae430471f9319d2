#include "tiecast/methods/auto/pair_table.hpp"

#include <algorithm>

namespace tiecast::forecaster {

void PairTable::start(NodeId u, std::span<const NodeId> others, std::size_t column_count) {
  source_ = u;
  targets_ = others;
  columns_ = column_count;
  first_ = 0;
  // An odd number of cache lines, so that the columns of a row do not share a set of the cache.
  stride_ = ((size() / columns::kPadding + 2) | 1) * columns::kPadding;
  cells_.resize(std::max(cells_.size(), (columns_ + 1) * stride_));
}

void PairTable::index() {
  for (const NodeId v : indexed_) rows_[v] = 0;
  indexed_.assign(targets_.begin(), targets_.end());
  for (std::uint32_t row = 0; const NodeId v : targets_) rows_[v] = ++row;
}

void PairTable::hand_over(std::size_t first, std::size_t count) {
  first_ = first;
  std::fill_n(cells_.begin() + first * stride_, count * stride_, 0.0F);
}

void PairTable::both_ways(std::size_t column, std::size_t from, const SharedArray<float>& factors,
                          float scale) {
  const std::span<float> values = (*this)[from];
  const std::span<float> ours = spare_column();
  const std::span<float> theirs = (*this)[column];
  const float own = factors[source_];
  for (std::size_t i = 0; i < size(); ++i) {
    ours[i] = values[i] * own;
    theirs[i] = values[i] == 0 ? 0 : values[i] * factors[targets_[i]];
  }
  columns::soft_log(ours, scale);
  columns::soft_log(theirs, scale);
  columns::add_scaled(theirs, ours.data(), 1);
}

SparseRow& PairTable::spare_sums(std::size_t items) {
  sums_.clear();
  if (items > items_) sums_.resize(items_ = items);
  return sums_;
}

const SparseRow& PairTable::spread(std::span<const WeightedId> profile, std::size_t items) {
  SparseRow& sums = spare_sums(items);
  for (const auto [id, weight] : profile) {
    if (weight > 0) sums.add(id, weight);
  }
  return sums;
}

void add_likeness(PairTable& table, std::size_t column, const Vectors& vectors) {
  // Those in a file are checked as they are asked for.
  for (const NodeId v : table.targets()) vector_of(vectors, v);
  const float* all = vectors.slice(0, 0).data();
  columns::dots(vector_of(vectors, table.source()), all, table.targets(), table[column].data());
}

}  // namespace tiecast::forecaster
