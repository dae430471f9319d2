// One pass over the links serves a whole block of roots, which turns a product that waits for
// memory into vector arithmetic. A sweep visits only the nodes that the walks have reached, so
// short walks and small components cost little.

#include "tiecast/methods/walks/block_walk.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

namespace tiecast {

template <class T>
WalkSystem<T>::WalkSystem(Graph network, std::vector<T> node_scale,
                          std::vector<double> step_factors)
    : graph(std::move(network)),
      scale(std::move(node_scale)),
      factors(std::move(step_factors)),
      sweep_order(graph.node_count()) {
  constexpr NodeId kWindow = 256;
  std::iota(sweep_order.begin(), sweep_order.end(), 0);
  std::vector<NodeId> hub = sweep_order;
  for (NodeId v = 0; v < graph.node_count(); ++v) {
    for (const NodeId z : graph.neighbors(v)) {
      if (graph.degree(z) > graph.degree(hub[v])) hub[v] = z;
    }
  }
  std::ranges::sort(sweep_order, {}, [&](NodeId v) { return std::tuple(hub[hub[v]], hub[v], v); });
  for (NodeId first = 0; first < graph.node_count(); first += kWindow) {
    std::stable_sort(sweep_order.begin() + first,
                     sweep_order.begin() + std::min(graph.node_count(), first + kWindow),
                     [&](NodeId a, NodeId b) { return graph.degree(a) < graph.degree(b); });
  }
  arcs.of_node.resize(graph.node_count());
  arcs.targets.reserve(2 * graph.link_count() + kSweepLookahead);
  for (const NodeId v : sweep_order) {
    arcs.of_node[v] = {arcs.targets.size(), arcs.targets.size() + graph.degree(v)};
    graph.for_each_neighbor(v, [&](NodeId z, float weight) {
      arcs.targets.push_back(z);
      if (graph.weighted()) arcs.weights.push_back(weight);
    });
  }
  arcs.targets.resize(arcs.targets.size() + kSweepLookahead);
}

std::vector<double> chebyshev_factors(double radius, double error) {
  const double squared = radius * radius;
  const double rate = radius / (1 + std::sqrt(1 - squared));
  std::vector<double> factors{1 / (1 - squared / 2)};
  while (2 * std::pow(rate, factors.size() + 1) > error) {
    factors.push_back(1 / (1 - squared * factors.back() / 4));
  }
  return factors;
}

template <class T>
BlockWalk<T>::BlockWalk(const WalkSystem<T>& system)
    : system_(system),
      current_(system.graph.node_count() * kLanes),
      previous_(current_.size()),
      frontier_(system.graph, system.sweep_order) {}

template <class T>
void BlockWalk<T>::solve(std::span<const NodeId> roots, NodeId authors, const Context& context) {
  clear();
  frontier_.start(roots);
  for (std::size_t lane = 0; lane < roots.size(); ++lane) {
    current_[roots[lane] * kLanes + lane] = 1;
  }
  for (const double factor : system_.factors) {
    context.check_cancelled();
    frontier_.step();
    run_sweep(Sweep<T>{system_.arcs, frontier_.nodes(), system_.scale.data(),
                       static_cast<T>(factor), static_cast<T>(1 - factor), current_.data(),
                       previous_.data()});
    std::swap(current_, previous_);
    for (std::size_t lane = 0; lane < roots.size(); ++lane) {
      current_[roots[lane] * kLanes + lane] += static_cast<T>(factor);
    }
  }
  transpose(authors);
}

template <class T>
void BlockWalk<T>::clear() {
  std::fill_n(previous_.begin(), authors_.size() * kLanes, 0);
  for (const NodeId v : frontier_.nodes()) {
    std::fill_n(&current_[v * kLanes], kLanes, 0);
    std::fill_n(&previous_[v * kLanes], kLanes, 0);
  }
  authors_.clear();
}

template <class T>
void BlockWalk<T>::transpose(NodeId authors) {
  if (frontier_.nodes().size() > authors / 16) {
    for (NodeId v = 0; v < authors; ++v) {
      if (frontier_.has(v)) authors_.push_back(v);
    }
  } else {
    std::ranges::copy_if(frontier_.nodes(), std::back_inserter(authors_),
                         [&](NodeId v) { return v < authors; });
    std::sort(authors_.begin(), authors_.end());
  }
  constexpr std::size_t kTile = 64;
  const std::size_t count = authors_.size();
  for (std::size_t first = 0; first < count; first += kTile) {
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      for (std::size_t i = first; i < std::min(count, first + kTile); ++i) {
        previous_[lane * count + i] = current_[authors_[i] * kLanes + lane];
      }
    }
  }
}

template struct WalkSystem<float>;
template struct WalkSystem<double>;
template class BlockWalk<float>;
template class BlockWalk<double>;

}  // namespace tiecast
