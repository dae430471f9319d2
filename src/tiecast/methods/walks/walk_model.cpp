#include "tiecast/methods/walks/walk_model.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace tiecast {

template <class T>
class WalkModel<T>::WalkScorer final : public Scorer {
 public:
  WalkScorer(const WalkModel& model, const Context& context)
      : model_(model), context_(context), walk_(*model.system_, model.series_, model.wanted_) {}

  void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                  RowSink sink) override {
    walk_.solve(sources, context_);
    if (request.best > 0) flip_links(sources);
    for (std::size_t setting = 0; setting < model_.settings(); ++setting) {
      gather(sources, setting, request);
      for (std::size_t lane = 0; lane < sources.size(); ++lane)
        hand_over(sources[lane], lane, setting, sink);
    }
    if (request.best > 0) flip_links(sources);
  }

 private:
  static constexpr std::size_t kLanes = BlockWalk<T>::kLanes;
  using Lanes = std::array<double, kLanes>;

  [[nodiscard]] bool reversible() const { return !model_.restarts_.empty(); }

  void flip_links(std::span<const NodeId> sources) {
    linked_lanes_.resize(model_.links_.node_count());
    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
      for (const NodeId v : model_.links_.neighbors(sources[lane])) linked_lanes_[v] ^= 1U << lane;
    }
  }

  /// Deals the values that the request may read into a list for each lane.
  void gather(std::span<const NodeId> sources, std::size_t setting, const RowRequest& request) {
    // What the request goes by is a value times (slope · s_v + offset), and never a plain 0.
    Lanes slopes{};
    Lanes floors;
    floors.fill(std::numeric_limits<double>::infinity());
    const double restart = reversible() ? model_.restarts_[setting] : 1;
    const double offset = reversible() && request.best > 0 ? 0 : restart;
    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
      if (reversible() && model_.strength_[sources[lane]] > 0)
        slopes[lane] = restart / model_.strength_[sources[lane]];
      floors[lane] = std::max(just_below(request.floor), std::numeric_limits<double>::min());
      heads_[lane].start(request.best, floors[lane]);
    }
    for (const NodeId v : walk_.authors()) {
      const T* values = walk_.values(v, setting);
      const double strength = reversible() ? model_.strength_[v] : 0;
      Lanes scores;
      // The sign of a difference, since the compiler makes no vector code of comparisons.
      std::uint64_t all_below = ~std::uint64_t{0};
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        scores[lane] = values[lane] * (slopes[lane] * strength + offset);
        all_below &= std::bit_cast<std::uint64_t>(scores[lane] - floors[lane]);
      }
      for (std::size_t lane = 0; all_below >> 63 == 0 && lane < sources.size(); ++lane) {
        const NodeId u = sources[lane];
        if (scores[lane] < floors[lane] || v == u || (request.upper_only && v < u)) continue;
        found_[lane].push_back({v, values[lane]});
        if (request.best == 0 || (linked_lanes_[v] >> lane & 1) != 0) continue;
        heads_[lane].add(scores[lane]);
        floors[lane] = heads_[lane].floor();
      }
    }
  }

  void hand_over(NodeId u, std::size_t lane, std::size_t setting, RowSink sink) {
    const std::size_t count = found_[lane].size();
    targets_.resize(count);
    scores_.resize(count);
    own_.resize(reversible() ? count : 0);
    for (std::size_t i = 0; i < count; ++i) {
      const auto [v, value] = found_[lane][i];
      targets_[i] = v;
      scores_[i] = value;
    }
    const double restart = reversible() ? model_.restarts_[setting] : 0;
    const double slope = own_.empty() ? 0 : restart / model_.strength_[u];
    for (std::size_t i = 0; i < own_.size(); ++i) {
      own_[i] = scores_[i] * (slope * model_.strength_[targets_[i]]);
      scores_[i] = own_[i] + scores_[i] * restart;
    }
    found_[lane].clear();
    sink({u, targets_, scores_, reversible() ? own_ : scores_, setting});
  }

  const WalkModel& model_;
  const Context& context_;
  BlockWalk<T> walk_;
  /// By author, a bit for each source who is linked to them.
  std::vector<std::uint32_t> linked_lanes_;
  std::array<Head, kLanes> heads_;
  std::array<std::vector<std::pair<NodeId, T>>, kLanes> found_;
  std::vector<NodeId> targets_;
  std::vector<double> scores_;
  std::vector<double> own_;
};

template <class T>
WalkModel<T>::WalkModel(const ViewedNetwork& network, std::vector<T> scale, WalkSeries series,
                        std::vector<double> restarts)
    : system_(std::make_shared<WalkSystem<T>>(
          WalkSystem<T>{SweepLayout(network.graph), std::move(scale), network.authors})),
      series_(std::move(series)),
      links_(network.links),
      restarts_(std::move(restarts)),
      strength_(restarts_.empty() ? std::vector<double>() : strengths(network.graph)) {}

template <class T>
std::unique_ptr<Scorer> WalkModel<T>::scorer(const Context& context) const {
  return std::make_unique<WalkScorer>(*this, context);
}

template <class T>
std::unique_ptr<Model> WalkModel<T>::among(std::span<const NodeId> authors) const {
  auto narrowed = std::make_unique<WalkModel>(*this);
  narrowed->wanted_.assign(system_->authors, false);
  for (const NodeId v : authors) narrowed->wanted_[v] = true;
  return narrowed;
}

template <class T>
WalkModel<T> WalkModel<T>::with(WalkSeries series) const {
  WalkModel other = *this;
  other.series_ = std::move(series);
  return other;
}

template class WalkModel<float>;
template class WalkModel<double>;

}  // namespace tiecast
