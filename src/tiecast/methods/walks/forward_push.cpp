// Andersen, Chung and Lang's push: a node passes its waiting visits on to its neighbours, and only
// while they are worth the links that this costs. The threshold goes by degree and not by strength,
// so that the work is bounded whatever the scale of the weights.
//
// A node passes on somewhat more than it holds, since some will come back. What is left waiting
// then has both signs, and largely cancels. The rest would end up spread by strength, so each node
// gets that share of it. Without this, well-connected authors would be missing from the lists.
#include "tiecast/methods/walks/forward_push.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "tiecast/base/prefetch.hpp"

namespace tiecast {

class LocalPageRank::ForwardPush final : public Scorer {
 public:
  explicit ForwardPush(const LocalPageRank& model)
      : model_(model),
        graph_(model.network_.graph),
        // Young's factor for an exact solution. Beyond 1.3 the pushes grew in number, in trials.
        excess_(std::min(1.3, 2 / (1 + std::sqrt(1 - model.alpha_ * model.alpha_)))),
        nodes_(graph_.node_count()),
        reached_(nodes_.size() + 1),
        round_(nodes_.size() + 1),
        next_round_(nodes_.size() + 1),
        unlinked_(model.network_.links, Links::fresh) {
    for (NodeId v = 0; v < graph_.node_count(); ++v) {
      if (graph_.degree(v) == 0) continue;
      nodes_[v].degree = graph_.degree(v);
      nodes_[v].share = static_cast<float>(model.alpha_ / model.strength_[v]);
    }
  }

  void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                  RowSink sink) override {
    for (const NodeId u : sources) {
      spread_from(u);
      estimate(u);
      std::size_t count = 0;
      scores_.resize(targets_.size());
      for (std::size_t i = 0; i < targets_.size(); ++i) {
        const NodeId v = targets_[i];
        const double rank = ranks_[i];
        const double score = rank + rank * model_.strength_[u] / model_.strength_[v];
        targets_[count] = v;
        ranks_[count] = rank;
        scores_[count] = score;
        count += static_cast<std::size_t>(rank > 0 && score >= request.floor);
      }
      sink({u, {targets_.data(), count}, {scores_.data(), count}, {ranks_.data(), count}});
    }
  }

  /// Returns the number of links that it visited.
  std::uint64_t spread_from(NodeId root) {
    for (const NodeId v : reached())
      nodes_[v] = {.degree = nodes_[v].degree & kDegree, .share = nodes_[v].share};
    // The walk from a well-connected root spreads thinner, and needs a finer threshold.
    const double tolerance = model_.tolerance_ / std::sqrt(std::max(graph_.degree(root), 4U) / 4.0);
    reached_[0] = next_round_[0] = root;
    count_ = next_count_ = 1;
    nodes_[root].waiting = 1;
    nodes_[root].degree |= kReached | kQueued;
    std::uint64_t visits = 0;
    while (next_count_ > 0) {
      std::swap(round_, next_round_);
      const std::span round(round_.data(), std::exchange(next_count_, 0));
      // Each node's bounds, then its links and then its neighbours are asked for ahead of its push.
      prefetch_each(graph_.adjacency().offsets(), round);
      for (std::size_t i = 0; i < round.size() + 4; ++i) {
        if (i < round.size()) {
          prefetch_items(graph_.neighbors(round[i]));
          if (graph_.weighted()) prefetch_items(graph_.weights_of(round[i]));
        }
        if (i >= 3 && i - 3 < round.size() && nodes_.size() > kCachedNodes)
          prefetch_each(nodes_, graph_.neighbors(round[i - 3]));
        if (i >= 4) visits += push(round[i - 4], static_cast<float>(tolerance));
      }
    }
    return visits;
  }

 private:
  static constexpr std::uint32_t kReached = 1U << 31;
  static constexpr std::uint32_t kQueued = 1U << 30;
  static constexpr std::uint32_t kDegree = kQueued - 1;
  static constexpr std::size_t kCachedNodes = 60'000;

  struct Node {
    /// Visits that have arrived but not moved on.
    float waiting = 0;
    /// With the two marks.
    std::uint32_t degree = 0;
    float spread = 0;
    /// alpha over the node's strength.
    float share = 0;
  };

  [[nodiscard]] std::span<const NodeId> reached() const { return {reached_.data(), count_}; }

  std::uint32_t push(NodeId v, float tolerance) {
    Node* const nodes = nodes_.data();
    const float visits = excess_ * nodes[v].waiting;
    nodes[v].waiting -= visits;
    nodes[v].spread += visits;
    nodes[v].degree &= ~kQueued;
    const float share = visits * nodes[v].share;
    NodeId* reached = reached_.data() + count_;
    NodeId* queued = next_round_.data() + next_count_;
    // Neither outcome can be predicted, so both lists grow without a branch.
    const auto receive = [&](NodeId z, float weight) {
      Node& node = nodes[z];
      const std::uint32_t marked = node.degree;
      node.waiting += share * weight;
      const auto degree = static_cast<float>(static_cast<std::int32_t>(marked & kDegree));
      const std::uint32_t joins =
          std::uint32_t{std::abs(node.waiting) > tolerance * degree} & ~(marked >> 30);
      *reached = z;
      reached += ~marked >> 31;
      *queued = z;
      queued += joins;
      node.degree = marked | kReached | joins << 30;
    };
    graph_.for_each_neighbor(v, receive);
    receive(v, 0);
    count_ = reached - reached_.data();
    next_count_ = queued - next_round_.data();
    return graph_.degree(v);
  }

  void estimate(NodeId root) {
    // From trials on four real networks and two invented ones: how many of the best targets get a
    // closer look, and what share of all further steps the visits next door then stand for.
    constexpr std::size_t kLookedAt = 24;
    constexpr double kNearShare = 0.35;
    constexpr std::uint32_t kMostLinks = 500;
    const double restart = 1 - model_.alpha_;
    double waiting = 0;
    for (const NodeId v : reached()) waiting += nodes_[v].waiting;
    const double far = model_.alpha_ * waiting / model_.volume_;
    targets_.clear();
    ranks_.clear();
    unlinked_.select(root);
    head_.start(kLookedAt);
    for (const NodeId v : reached().subspan(1)) {
      if (v >= model_.network_.authors) continue;
      const double rank = restart * (static_cast<double>(nodes_[v].spread) + nodes_[v].waiting) +
                          far * model_.strength_[v];
      targets_.push_back(v);
      ranks_.push_back(rank);
      if (rank >= head_.floor() && unlinked_.wants(v)) head_.add(rank);
    }
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      const NodeId v = targets_[i];
      if (ranks_[i] < head_.floor() || !unlinked_.wants(v) || graph_.degree(v) > kMostLinks)
        continue;
      double near = 0;
      graph_.for_each_neighbor(
          v, [&](NodeId z, float weight) { near += weight * nodes_[z].waiting * nodes_[z].share; });
      ranks_[i] += kNearShare * (near - far * model_.strength_[v]);
    }
  }

  const LocalPageRank& model_;
  Graph graph_;
  float excess_;
  std::vector<Node> nodes_;
  std::vector<NodeId> reached_;
  std::size_t count_ = 0;
  std::vector<NodeId> round_;
  std::vector<NodeId> next_round_;
  std::size_t next_count_ = 0;
  LinkFilter unlinked_;
  Head head_;
  std::vector<NodeId> targets_;
  std::vector<double> ranks_;
  std::vector<double> scores_;
};

LocalPageRank::LocalPageRank(ViewedNetwork network, double alpha, double tolerance)
    : network_(std::move(network)),
      alpha_(alpha),
      tolerance_(tolerance),
      strength_(strengths(network_.graph)),
      volume_(std::accumulate(strength_.begin(), strength_.end(), kMinWeight)) {}

std::unique_ptr<Scorer> LocalPageRank::scorer(const Context& /*context*/) const {
  return std::make_unique<ForwardPush>(*this);
}

double LocalPageRank::visits_per_row(std::span<const NodeId> sources) const {
  ForwardPush push(*this);
  double visits = 0;
  for (const NodeId u : sources) visits += static_cast<double>(push.spread_from(u));
  return visits / static_cast<double>(sources.size());
}

}  // namespace tiecast
