#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "tiecast/graph/graph.hpp"

namespace tiecast {

/// How many roots share a sweep: two cache lines of values for each node.
template <class T>
inline constexpr std::size_t kSweepLanes = 128 / sizeof(T);

/// How many arcs ahead a sweep asks for the values that it will need.
inline constexpr std::size_t kSweepLookahead = 24;

/// A graph's arcs, laid out in the order of a sweep so that it can look ahead past a node's end.
struct SweepArcs {
  struct Range {
    std::uint64_t begin;
    std::uint64_t end;
  };
  std::vector<Range> of_node;
  /// Padded by kSweepLookahead.
  std::vector<NodeId> targets;
  /// Empty where all are 1.
  std::vector<float> weights;
};

/// For each listed node v, in every lane:
/// next[v] = gain * scale[v] * (sum of w_vz * current[z]) + keep * next[v].
template <class T>
struct Sweep {
  const SweepArcs& arcs;
  std::span<const NodeId> nodes;
  const T* scale;
  T gain;
  T keep;
  const T* current;
  T* next;
};

void run_sweep(const Sweep<float>& sweep);
void run_sweep(const Sweep<double>& sweep);

/// For each listed node v and each of `count` sums k, in every lane:
/// sums[v * count + k] += weights[2k] * older[v] + weights[2k + 1] * newer[v].
template <class T>
struct SeriesTerms {
  std::span<const NodeId> nodes;
  std::size_t count;
  const T* weights;
  const T* older;
  const T* newer;
  T* sums;
};

void add_terms(const SeriesTerms<float>& terms);
void add_terms(const SeriesTerms<double>& terms);

/// One round of Bellman and Ford's search, with a source in each lane of `distances`.
struct PathRound {
  const Graph& graph;
  /// Beside the graph's arcs.
  const double* lengths;
  /// Their paths go on over all their links.
  std::span<const NodeId> nodes;
  double* distances;
  /// By node: whether it waits in `nodes` or in `next`.
  std::uint8_t* waiting;
  /// Gets the nodes that came nearer and were not waiting. It has room for all nodes and one more.
  NodeId* next;
};

/// Returns how many nodes `next` got.
std::size_t extend_paths(const PathRound& round);

/// In every lane, the sum over the listed nodes of weights[v] * (scale[v] * values[v])².
void sum_squares(const float* values, std::span<const NodeId> nodes, const float* scale,
                 const float* weights, float* sums);

}  // namespace tiecast
