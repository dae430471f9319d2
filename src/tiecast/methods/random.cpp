// Seeded noise, as the baseline that every method must beat. A pair's noise is the sum of its
// authors' keys, modulo 1. Any two pairs are then independent, and the head of a row is a run of
// the sorted keys.

#include <algorithm>
#include <numeric>

#include "tiecast/base/random.hpp"

#include "tiecast/methods/families.hpp"
#include "tiecast/methods/row_buffer.hpp"

namespace tiecast {
namespace {

class NoiseModel final : public Model {
 public:
  NoiseModel(const Dataset& training, std::uint64_t seed) : links_(training.graph) {
    const std::uint64_t key = hash_text("random method", seed);
    for (NodeId u = 0; u < training.author_count(); ++u) {
      keys_.push_back(hash_text(training.names[u], key));
    }
    by_key_.resize(keys_.size());
    std::iota(by_key_.begin(), by_key_.end(), 0);
    std::ranges::sort(by_key_, {}, [&](NodeId v) { return keys_[v]; });
  }

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& /*context*/) const override {
    return std::make_unique<NoiseScorer>(*this);
  }

 private:
  // In (0, 1], and a function of the two names alone.
  [[nodiscard]] double noise(NodeId u, NodeId v) const {
    return static_cast<double>(((keys_[u] + keys_[v]) >> 11) + 1) * 0x1p-53;
  }

  class NoiseScorer final : public Scorer {
   public:
    explicit NoiseScorer(const NoiseModel& model) : model_(model) {}

    void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                    RowSink sink) override {
      for (const NodeId u : sources) {
        if (request.linked_only) {
          for (const NodeId v : model_.links_.neighbors(u)) row_.add(v, model_.noise(u, v));
        } else {
          add_head(u, request);
        }
        row_.flush(u, sink);
      }
    }

    void score_pairs(std::span<const Pair> pairs, std::span<double> scores) override {
      for (std::size_t i = 0; i < pairs.size(); ++i) {
        scores[i] = model_.noise(pairs[i].u, pairs[i].v);
      }
    }

   private:
    void add_head(NodeId u, const RowRequest& request) {
      const std::vector<NodeId>& order = model_.by_key_;
      const auto key = [&](NodeId v) { return model_.keys_[v]; };
      std::size_t at = std::ranges::upper_bound(order, ~key(u), {}, key) - order.begin();
      const std::size_t last =
          request.best == 0 ? order.size() : request.best + model_.links_.degree(u);
      double floor = request.floor;
      for (std::size_t i = 0; i < order.size(); ++i) {
        at = (at == 0 ? order.size() : at) - 1;
        const double score = model_.noise(u, order[at]);
        if (score < floor) break;
        if (i == last) floor = std::max(floor, just_below(score));
        if (!request.upper_only || order[at] > u) row_.add(order[at], score);
      }
    }

    const NoiseModel& model_;
    RowBuffer row_;
  };

  Graph links_;
  std::vector<std::uint64_t> keys_;
  std::vector<NodeId> by_key_;
};

class Noise final : public Method {
 public:
  [[nodiscard]] std::unique_ptr<Model> fit(const Dataset& training, const Task& /*task*/,
                                           const Context& context) const override {
    return std::make_unique<NoiseModel>(training, context.seed);
  }
};

}  // namespace

std::vector<MethodEntry> random_methods() {
  return {{"random", "Seeded noise, as a baseline; the same on every view", with_view(),
           [](const MethodOptions& given) {
             (void)given.view();
             return std::make_unique<Noise>();
           }}};
}

}  // namespace tiecast
