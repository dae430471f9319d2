// One over the length of the shortest path. Authors are reached in falling order of score, so a
// search ends as soon as the ranking has no use for the rest. Whole rows are
// instead searched together, one to a vector lane.

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <optional>
#include <utility>

#include "tiecast/base/aligned.hpp"
#include "tiecast/methods/families.hpp"
#include "tiecast/methods/row_buffer.hpp"
#include "tiecast/methods/view_method.hpp"
#include "tiecast/methods/walks/sweep.hpp"

namespace tiecast {
namespace {

class DistanceModel final : public Model {
 public:
  DistanceModel(ViewedNetwork network, double alpha) : network_(std::move(network)) {
    if (alpha == 0) return;
    for (const float weight : network_.graph.weights()) {
      length_.push_back(std::pow(static_cast<double>(weight), -alpha));
    }
    if (!length_.empty()) shortest_link_ = std::ranges::min(length_);
  }

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& /*context*/) const override {
    return std::make_unique<DistanceScorer>(*this);
  }

  [[nodiscard]] std::size_t block_size() const override { return kLanes; }

  [[nodiscard]] std::unique_ptr<Model> among(std::span<const NodeId> authors) const override {
    auto narrowed = std::make_unique<DistanceModel>(*this);
    narrowed->wanted_.assign(network_.authors, false);
    for (const NodeId v : authors) narrowed->wanted_[v] = true;
    return narrowed;
  }

 private:
  static constexpr std::size_t kLanes = kSweepLanes<double>;
  static constexpr double kUnreached = std::numeric_limits<double>::infinity();

  [[nodiscard]] bool wants(NodeId v) const {
    return v < network_.authors && (wanted_.empty() || wanted_[v]);
  }

  class BlockSearch {
   public:
    explicit BlockSearch(const DistanceModel& model)
        : model_(model),
          is_reached_(model.network_.graph.node_count()),
          waiting_(is_reached_.size()),
          distances_(is_reached_.size() * kLanes, kUnreached),
          round_(is_reached_.size() + 1),
          next_(round_.size()),
          ones_(model.length_.empty() ? 2 * model.network_.graph.link_count() : 0, 1.0) {}

    void score_rows(std::span<const NodeId> sources, bool upper_only, RowSink sink) {
      search(sources);
      for (const NodeId v : reached_) {
        double* distances = &distances_[v * kLanes];
        for (std::size_t lane = 0; model_.wants(v) && lane < sources.size(); ++lane) {
          if (distances[lane] != kUnreached &&
              (upper_only ? v > sources[lane] : v != sources[lane]))
            rows_[lane].add(v, 1 / distances[lane]);
        }
        std::fill_n(distances, kLanes, kUnreached);
        is_reached_[v] = 0;
      }
      reached_.clear();
      for (std::size_t lane = 0; lane < sources.size(); ++lane)
        rows_[lane].flush(sources[lane], sink);
    }

   private:
    void search(std::span<const NodeId> sources) {
      std::size_t count = 0;
      for (std::size_t lane = 0; lane < sources.size(); ++lane) {
        distances_[sources[lane] * kLanes + lane] = 0;
        if (std::exchange(waiting_[sources[lane]], 1) == 0) round_[count++] = sources[lane];
      }
      for (; count > 0; std::swap(round_, next_)) {
        for (const NodeId v : std::span(round_).first(count)) {
          if (std::exchange(is_reached_[v], 1) == 0) reached_.push_back(v);
        }
        count = extend_paths({model_.network_.graph,
                              (ones_.empty() ? model_.length_ : ones_).data(),
                              {round_.data(), count},
                              distances_.data(),
                              waiting_.data(),
                              next_.data()});
      }
    }

    const DistanceModel& model_;
    std::vector<std::uint8_t> is_reached_;
    std::vector<std::uint8_t> waiting_;
    AlignedVector<double> distances_;
    std::vector<NodeId> round_;
    std::vector<NodeId> next_;
    std::vector<double> ones_;
    std::vector<NodeId> reached_;
    std::array<RowBuffer, kLanes> rows_;
  };

  class DistanceScorer final : public Scorer {
   public:
    explicit DistanceScorer(const DistanceModel& model)
        : model_(model), distance_(model.network_.graph.node_count(), kUnreached) {}

    void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                    RowSink sink) override {
      const bool whole = request.floor == kUnscored && request.best == 0 && !request.linked_only;
      if (whole && sources.size() > 2) {
        if (!block_) block_.emplace(model_);
        return block_->score_rows(sources, request.upper_only, sink);
      }
      const Graph& links = model_.network_.links;
      for (const NodeId u : sources) {
        limit_ = request.floor > 0 ? 1 / just_below(request.floor) : kUnreached;
        const bool counting = request.linked_only || request.best > 0;
        std::size_t missing = request.linked_only ? links.degree(u) : request.best;
        search(u, [&](NodeId v, double distance) {
          if ((!request.upper_only || v > u) && model_.wants(v)) row_.add(v, 1 / distance);
          if (!counting || missing == 0 || links.linked(u, v) != request.linked_only) return;
          if (--missing == 0) limit_ = std::min(limit_, 1 / just_below(1 / distance));
        });
        row_.flush(u, sink);
      }
    }

   private:
    // Dijkstra's search. With equal lengths the order of discovery is the order of distance, and
    // the heap is not needed.
    template <class Settle>
    void search(NodeId source, Settle settle) {
      const bool uniform = model_.length_.empty();
      distance_[source] = 0;
      reached_.assign(1, source);
      heap_.assign(1, {0, source});
      for (std::size_t next = 0; uniform ? next < reached_.size() : !heap_.empty(); ++next) {
        const NodeId v = uniform ? reached_[next] : pop_nearest();
        if (v == kNoNode) continue;
        if (distance_[v] > limit_) break;
        if (v != source && v < model_.network_.authors) settle(v, distance_[v]);
        if (distance_[v] + model_.shortest_link_ <= limit_) relax(v, uniform);
      }
      for (const NodeId v : reached_) distance_[v] = kUnreached;
    }

    // kNoNode if a shorter path has since been found.
    NodeId pop_nearest() {
      std::ranges::pop_heap(heap_, std::greater());
      const auto [distance, v] = heap_.back();
      heap_.pop_back();
      return distance == distance_[v] ? v : kNoNode;
    }

    void relax(NodeId v, bool uniform) {
      const Graph& graph = model_.network_.graph;
      std::uint64_t arc = graph.adjacency().offsets()[v];
      const double here = distance_[v];
      for (const NodeId z : graph.neighbors(v)) {
        const double distance = here + (uniform ? 1 : model_.length_[arc++]);
        if (distance >= distance_[z] || distance > limit_) continue;
        if (distance_[z] == kUnreached) reached_.push_back(z);
        distance_[z] = distance;
        if (uniform) continue;
        heap_.emplace_back(distance, z);
        std::ranges::push_heap(heap_, std::greater());
      }
    }

    const DistanceModel& model_;
    std::vector<double> distance_;
    std::vector<NodeId> reached_;
    std::vector<std::pair<double, NodeId>> heap_;
    double limit_ = kUnreached;
    RowBuffer row_;
    std::optional<BlockSearch> block_;
  };

  ViewedNetwork network_;
  /// Beside the graph's weights. Empty where every link has length 1.
  std::vector<double> length_;
  double shortest_link_ = 1;
  /// By author. Empty for all.
  std::vector<bool> wanted_;
};

}  // namespace

std::vector<MethodEntry> distance_methods() {
  return {{"graph-distance", "One over the length of the shortest path",
           with_view({{"alpha", takes::real(0, 10), "a link's length is weight^-alpha", "1"}}),
           [](const MethodOptions& given) {
             const double alpha = given.get("alpha");
             return std::make_unique<ViewMethod>(
                 given.view(), [alpha](ViewedNetwork network, const Task&, const Context&) {
                   return std::make_unique<DistanceModel>(std::move(network), alpha);
                 });
           }}};
}

}  // namespace tiecast
