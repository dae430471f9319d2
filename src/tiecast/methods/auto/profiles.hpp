#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/base/function_ref.hpp"
#include "tiecast/graph/sparse_row.hpp"
#include "tiecast/learn/columns.hpp"
#include "tiecast/methods/auto/history.hpp"

namespace tiecast::forecaster {

struct WeightedId {
  std::uint32_t id;
  float weight;
};

/// By author, their strongest items, such as words, cited works or places, in the order of the ids.
using Profiles = Lists<WeightedId>;
using Profile = std::vector<WeightedId>;

/// On all threads. For each author, `sum` adds positive amounts by item, and `weigh` may change
/// them. The `length` strongest that are above 0 are kept.
Profiles build_profiles(
    std::size_t authors, std::size_t items, std::size_t length, const Context& context,
    FunctionRef<void(NodeId, SparseRow&)> sum,
    FunctionRef<float(std::uint32_t, double)> weigh = [](std::uint32_t, double x) {
      return static_cast<float>(x);
    });

/// The same with weigh(author, entry) as each weight.
Profiles reweighed(const Profiles& profiles, FunctionRef<float(NodeId, WeightedId)> weigh);
/// The same with each author's weights, or their squares, summing to 1.
Profiles unit_sums(const Profiles& profiles);
Profiles unit_lengths(const Profiles& profiles);

/// By term, how many of the known papers have it.
std::vector<std::uint32_t> paper_counts(const History& history, const IdLists& terms_of_paper,
                                        std::size_t terms);

/// TF-IDF vectors of unit length over the terms of each author's known papers, recent ones counting
/// more. A term on one paper alone is left out: it can join nobody but that paper's authors.
Profiles term_profiles(const History& history, const IdLists& terms_of_paper, std::size_t terms,
                       std::size_t length, const Context& context);

/// The items that both have, with the products of their weights, the largest first.
Profile shared_items(std::span<const WeightedId> one, std::span<const WeightedId> other);

inline float dot(const SparseRow& spread, std::span<const WeightedId> profile) {
  float sum = 0;
  for (const auto [id, weight] : profile) sum += static_cast<float>(spread[id]) * weight;
  return sum;
}

/// Unit vectors by author, each columns::kVectorWidth long.
using Vectors = SharedArray<float>;

inline const float* vector_of(const Vectors& vectors, std::size_t author) {
  return vectors.slice(author * columns::kVectorWidth, (author + 1) * columns::kVectorWidth).data();
}
inline float likeness(const Vectors& vectors, NodeId u, NodeId v) {
  return std::inner_product(vector_of(vectors, u), vector_of(vectors, u) + columns::kVectorWidth,
                            vector_of(vectors, v), 0.0F);
}

/// Latent semantic analysis: authors are close if their terms tend to occur together, even where
/// they share none.
Vectors topic_vectors(const Profiles& profiles, std::size_t terms, const Context& context);
Vectors random_vectors(const Strings& names, const Context& context);
/// Each author's own vector plus twice the weighted mean of their co-authors'.
Vectors smoothed(const Vectors& vectors, const Graph& graph, const Context& context);

}  // namespace tiecast::forecaster
