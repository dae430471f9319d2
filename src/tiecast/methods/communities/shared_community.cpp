// linkpred's community predictor. Someone first met at one level can share only that and the
// coarser ones, so a ranking seldom opens the large communities.
#include <algorithm>
#include <numeric>

#include "tiecast/methods/communities/partitions.hpp"
#include "tiecast/methods/row_buffer.hpp"

namespace tiecast {
namespace {

class SharedCommunityModel final : public Model {
 public:
  SharedCommunityModel(Graph links, Partitions levels)
      : links_(std::move(links)), levels_(std::move(levels)) {
    for (const SharedArray<std::uint32_t>& labels : levels_) {
      std::vector<std::uint64_t> offsets(labels.size() + 1);
      std::iota(offsets.begin(), offsets.end(), 0);
      members_.push_back(transpose({std::move(offsets), labels}, labels.size()));
    }
  }

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& /*context*/) const override {
    return std::make_unique<SharedCommunityScorer>(*this);
  }

 private:
  [[nodiscard]] bool together(std::size_t level, NodeId u, NodeId v) const {
    return levels_[level][u] == levels_[level][v];
  }

  [[nodiscard]] double score(NodeId u, NodeId v) const {
    std::size_t sum = 0;
    for (std::size_t level = 0; level < levels_.size(); ++level) {
      if (together(level, u, v)) sum += levels_.size() - level;
    }
    return sum > 0 ? static_cast<double>(sum) : kUnscored;
  }

  class SharedCommunityScorer final : public Scorer {
   public:
    explicit SharedCommunityScorer(const SharedCommunityModel& model) : model_(model) {}

    void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                    RowSink sink) override {
      const std::size_t levels = model_.levels_.size();
      for (const NodeId u : sources) {
        head_.start(request.best, request.floor);
        for (std::size_t level = 0; level < levels; ++level) {
          const auto left = static_cast<double>(levels - level);
          if (left * (left + 1) / 2 < head_.floor()) break;
          add_level(u, level, request.upper_only ? u + 1 : 0, request.best > 0);
        }
        row_.flush(u, sink);
      }
    }

    void score_pairs(std::span<const Pair> pairs, std::span<double> scores) override {
      std::ranges::transform(pairs, scores.begin(),
                             [&](Pair pair) { return model_.score(pair.u, pair.v); });
    }

   private:
    void add_level(NodeId u, std::size_t level, NodeId lowest, bool counting) {
      const auto members = model_.members_[level][model_.levels_[level][u]];
      for (auto v = std::ranges::lower_bound(members, lowest); v != members.end(); ++v) {
        std::size_t first = 0;
        while (!model_.together(first, u, *v)) ++first;
        if (first < level) continue;
        const double score = model_.score(u, *v);
        row_.add(*v, score);
        if (counting && just_below(score) > head_.floor() && *v != u &&
            !model_.links_.linked(u, *v))
          head_.add(score);
      }
    }

    const SharedCommunityModel& model_;
    Head head_;
    RowBuffer row_;
  };

  Graph links_;
  Partitions levels_;
  /// By level, then by label.
  std::vector<IdLists> members_;
};

}  // namespace

std::unique_ptr<Model> shared_community_model(Graph links, Partitions levels) {
  return std::make_unique<SharedCommunityModel>(std::move(links), std::move(levels));
}

}  // namespace tiecast
