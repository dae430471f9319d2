// Each further step out from an author reaches many more nodes. For the head of a row, the last
// two steps are instead taken backwards, from the few targets whom they could still lift into it.
#include "tiecast/methods/walks/walk_counts.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace tiecast {

WalkCounts::WalkCounts(ViewedNetwork viewed, double step_weight, std::size_t length)
    : network(std::move(viewed)),
      beta(step_weight),
      steps(length),
      farthest_first(network.authors) {
  const Graph& graph = network.graph;
  for (std::size_t k = 0; k < kLongestTail; ++k) {
    reach[k].resize(graph.node_count());
    for (NodeId v = 0; v < graph.node_count(); ++v) {
      graph.for_each_neighbor(v, [&](NodeId z, double weight) {
        reach[k][v] += beta * weight * (1 + (k == 0 ? 0 : reach[k - 1][z]));
      });
    }
  }
  std::iota(farthest_first.begin(), farthest_first.end(), 0);
  std::ranges::sort(farthest_first, std::greater(), [&](NodeId v) { return reach.back()[v]; });
}

WalkCounter::WalkCounter(const WalkCounts& counts)
    : counts_(counts),
      last_(counts.network.graph.node_count()),
      next_(counts.network.graph.node_count()),
      sum_(counts.network.graph.node_count()),
      unlinked_(counts.network.links, Links::fresh) {}

bool WalkCounter::count(NodeId source, const RowRequest& request, double& budget, RowBuffer& row) {
  for (SparseRow* scratch : {&last_, &next_, &sum_}) scratch->clear();
  unlinked_.select(source);
  last_.add(source, 1);
  std::size_t tail = counts_.steps;
  for (bool settled = false; !settled;) {
    if (!step(budget)) return false;
    --tail;
    // With three steps to go, only an empty row can be settled, and only a floor makes one.
    const bool early = tail == WalkCounts::kLongestTail && request.floor != kUnscored;
    settled = (early || tail < WalkCounts::kLongestTail) &&
              find_contenders(source, request, tail) && (!early || contenders_.empty());
  }
  scores_.clear();
  for (const NodeId v : contenders_) {
    scores_.push_back(sum_[v] + tail_of(v, tail, budget));
    if (budget < 0) return false;
  }
  for (std::size_t i = 0; i < scores_.size(); ++i) {
    if (scores_[i] > 0 && scores_[i] >= request.floor) row.add(contenders_[i], scores_[i]);
  }
  return true;
}

bool WalkCounter::step(double& budget) {
  const Graph& graph = counts_.network.graph;
  double visits = 0;
  for (const NodeId z : last_.touched()) visits += graph.degree(z);
  if (visits > budget) return false;
  budget -= visits;
  last_.drain([&](NodeId z, double walks) {
    const float* weights = graph.weighted() ? graph.weights_of(z).data() : nullptr;
    // A sum of 0 would list its node twice.
    const double amount = std::max(walks * counts_.beta, 1e-290);
    if (weights == nullptr)
      return next_.add_from(0, graph.neighbors(z), [&](auto) { return amount; });
    next_.add_from(0, graph.neighbors(z), [&](std::size_t i) { return amount * weights[i]; });
  });
  std::swap(last_, next_);
  for (const NodeId v : last_.touched()) sum_.add(v, last_[v]);
  return true;
}

// The remaining steps add at most the largest count of the last one, times the target's reach.
// Returns false if that leaves too many.
bool WalkCounter::find_contenders(NodeId source, const RowRequest& request, std::size_t tail) {
  const NodeId authors = counts_.network.authors;
  const auto wanted = [&](NodeId v) {
    return v < authors && v != source && (!request.upper_only || v > source) &&
           (!request.unlinked_only || unlinked_.wants(v));
  };
  contenders_.clear();
  if (request.linked_only) {
    std::ranges::copy_if(counts_.network.links.neighbors(source), std::back_inserter(contenders_),
                         wanted);
    return true;
  }
  head_.start(request.best, request.floor);
  for (const NodeId v : request.best > 0 ? sum_.touched() : std::span<const NodeId>()) {
    if (sum_[v] >= head_.floor() && v < authors && unlinked_.wants(v)) head_.add(sum_[v]);
  }
  const double floor = head_.floor();
  if (tail > 0 && floor == kUnscored) return false;
  double largest = 0;
  for (const NodeId z : last_.touched()) largest = std::max(largest, last_[z]);
  const auto most = [&](NodeId v) { return tail == 0 ? 0 : largest * counts_.reach[tail - 1][v]; };
  for (const NodeId v : sum_.touched()) {
    if (sum_[v] + most(v) >= floor && wanted(v)) contenders_.push_back(v);
  }
  for (std::size_t i = 0; tail > 0 && i < authors; ++i) {
    const NodeId v = counts_.farthest_first[i];
    if (largest * counts_.reach.back()[v] < floor) break;
    if (i > sum_.touched().size()) return false;
    if (sum_[v] == 0 && most(v) >= floor && wanted(v)) contenders_.push_back(v);
  }
  return true;
}

double WalkCounter::one_step_to(NodeId v, double& budget) const {
  budget -= counts_.network.graph.degree(v);
  double sum = 0;
  counts_.network.graph.for_each_neighbor(v, [&](NodeId z, double w) { sum += w * last_[z]; });
  return counts_.beta * sum;
}

double WalkCounter::tail_of(NodeId v, std::size_t tail, double& budget) {
  if (tail == 0) return 0;
  double longer = 0;
  if (tail > 1) {
    counts_.network.graph.for_each_neighbor(v, [&](NodeId z, double weight) {
      if (next_[z] == 0) {
        // No walk at all is remembered as a negative count.
        const double walks = one_step_to(z, budget);
        next_.add(z, walks > 0 ? walks : -1);
      }
      longer += weight * std::max(next_[z], 0.0);
    });
  }
  return one_step_to(v, budget) + counts_.beta * longer;
}

}  // namespace tiecast
