// One pass over the links serves a whole block of roots, which turns a product that waits for
// memory into vector arithmetic. A sweep visits only the nodes that the walks have reached, so
// short walks and small components cost little.
#include "tiecast/methods/walks/block_walk.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tiecast {
namespace {

/// By how much each of Chebyshev's terms is smaller than the last.
double chebyshev_rate(double radius) {
  return radius / (1 + std::sqrt(1 - radius * radius));
}

}  // namespace

WalkSeries WalkSeries::of_powers(std::span<const double> ratios, std::span<const int> lengths) {
  WalkSeries series{Kind::powers};
  for (std::size_t i = 0; i < ratios.size(); ++i) {
    std::vector<double>& weights = series.weights.emplace_back(1, 1.0);
    while (std::ssize(weights) <= lengths[i]) weights.push_back(weights.back() * ratios[i]);
  }
  return series;
}

WalkSeries WalkSeries::of_inverses(std::span<const double> radii, double error, std::size_t least,
                                   std::size_t extra) {
  WalkSeries series{Kind::chebyshev};
  for (const double radius : radii) {
    const double rate = chebyshev_rate(radius);
    const auto needed = static_cast<std::size_t>(std::log(error / 2) / std::log(rate));
    std::vector<double>& weights =
        series.weights.emplace_back(1, 2 / std::sqrt(1 - radius * radius));
    while (weights.size() <= std::max(least, needed + extra))
      weights.push_back(weights.back() * rate);
    weights[0] /= 2;
  }
  return series;
}

WalkSeries WalkSeries::relaxed(double radius, double error) {
  // A sweep is sure to go only one link further, and a list may need three.
  const double steps = std::max(3.0, std::log(error) / (2 * std::log(chebyshev_rate(radius))));
  return {
      Kind::relaxed, {std::vector<double>(static_cast<std::size_t>(std::ceil(steps)) + 1)}, radius};
}

std::size_t WalkSeries::steps() const {
  return std::ranges::max_element(weights, {}, &std::vector<double>::size)->size() - 1;
}

template <class T>
BlockWalk<T>::BlockWalk(const WalkSystem<T>& system, const WalkSeries& series,
                        const std::vector<bool>& wanted)
    : system_(system), series_(series), wanted_(wanted), frontier_(system.layout) {
  const std::size_t nodes = system.layout.graph.node_count();
  const bool relaxed = series.kind == WalkSeries::Kind::relaxed;
  newer_.resize(relaxed ? 0 : nodes * kLanes);
  older_.resize(newer_.size());
  sums_.resize((relaxed ? nodes : system.authors * series.weights.size()) * kLanes);
}

template <class T>
void BlockWalk<T>::solve(std::span<const NodeId> roots, const Context& context) {
  clear();
  frontier_.start(roots);
  series_.kind == WalkSeries::Kind::relaxed ? relax(roots, context) : sum_series(roots, context);
}

template <class T>
void BlockWalk<T>::sum_series(std::span<const NodeId> roots, const Context& context) {
  const bool two_sides = system_.authors < system_.layout.graph.node_count();
  const std::size_t steps = series_.steps();
  for (std::size_t lane = 0; lane < roots.size(); ++lane) newer_[roots[lane] * kLanes + lane] = 1;
  std::vector<T> weights;
  for (std::size_t t = 1; t <= steps; ++t) {
    context.check_cancelled();
    if (frontier_.step()) sort_frontier();
    const bool doubled = series_.kind == WalkSeries::Kind::chebyshev && t > 1;
    // A walk is at an author after an even number of steps, and at a paper after an odd one.
    run_sweep(Sweep<T>{system_.layout.arcs, two_sides ? sides_[t % 2] : frontier_.nodes(),
                       system_.scale.data(), doubled ? T{2} : T{1}, doubled ? T{-1} : T{0},
                       newer_.data(), older_.data()});
    std::swap(newer_, older_);
    // Two terms at a time halve the visits to the sums.
    if (t % 2 == 1 && t < steps) continue;
    weights.clear();
    for (const std::vector<double>& own : series_.weights) {
      for (const std::size_t term : {t - 1, t}) {
        const bool counts = term < own.size() && (t % 2 == 0 || term == t);
        weights.push_back(counts ? static_cast<T>(own[term]) : 0);
      }
    }
    add_terms(SeriesTerms<T>{reported_, series_.weights.size(), weights.data(), older_.data(),
                             newer_.data(), sums_.data()});
  }
}

// A node uses its neighbours' newest values. So a root must have its own share before the nodes
// behind it are swept.
template <class T>
void BlockWalk<T>::relax(std::span<const NodeId> roots, const Context& context) {
  frontier_.fill();
  sort_frontier();
  const std::span<const NodeId> nodes = frontier_.nodes();
  std::vector<std::pair<std::size_t, std::size_t>> stops;
  for (const NodeId root : roots) sums_[root * kLanes] = 1;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (std::exchange(sums_[nodes[i] * kLanes], 0) == 0) continue;
    for (std::size_t lane = 0; lane < roots.size(); ++lane) {
      if (roots[lane] == nodes[i]) stops.emplace_back(i + 1, lane);
    }
  }
  stops.emplace_back(nodes.size(), kLanes);

  // Young's best factor. The last sweep goes without it, which smooths the error that it leaves.
  const double excess = std::pow(chebyshev_rate(series_.radius), 2);
  for (std::size_t t = 0; t < series_.steps(); ++t) {
    context.check_cancelled();
    const double factor = t + 1 < series_.steps() ? 1 + excess : 1;
    for (std::size_t done = 0; const auto& [end, lane] : stops) {
      run_sweep(Sweep<T>{system_.layout.arcs, nodes.subspan(done, end - done), system_.scale.data(),
                         static_cast<T>(factor * series_.radius), static_cast<T>(1 - factor),
                         sums_.data(), sums_.data()});
      done = end;
      if (lane < kLanes) sums_[roots[lane] * kLanes + lane] += static_cast<T>(factor);
    }
  }
}

template <class T>
void BlockWalk<T>::sort_frontier() {
  const bool two_sides = system_.authors < system_.layout.graph.node_count();
  reported_.clear();
  for (std::vector<NodeId>& side : sides_) side.clear();
  for (const NodeId v : frontier_.nodes()) {
    if (two_sides) sides_[v < system_.authors ? 0 : 1].push_back(v);
    if (v < system_.authors && (wanted_.empty() || wanted_[v])) reported_.push_back(v);
  }
}

template <class T>
void BlockWalk<T>::clear() {
  const auto zero = [](AlignedVector<T>& values, std::span<const NodeId> nodes, std::size_t count) {
    for (const NodeId v : nodes) {
      for (std::size_t i = 0; i < count; ++i)
        std::ranges::fill(std::span<T, kLanes>(&values[(v * count + i) * kLanes], kLanes), T{0});
    }
  };
  if (series_.kind == WalkSeries::Kind::relaxed) return zero(sums_, frontier_.nodes(), 1);
  zero(newer_, frontier_.nodes(), 1);
  zero(older_, frontier_.nodes(), 1);
  zero(sums_, reported_, series_.weights.size());
}

template class BlockWalk<float>;
template class BlockWalk<double>;

}  // namespace tiecast
