// A row has up to four parts: past partners, retrieved strangers, other strangers nearby, and
// everyone else. Each gets a chance, so they rank on one scale, at falling cost per pair.

#include "tiecast/methods/auto/model.hpp"

#include <algorithm>

#include "tiecast/methods/auto/reasons.hpp"
#include "tiecast/methods/row_buffer.hpp"

namespace tiecast {
namespace {

/// By Reach, the factor that an author brings to the odds of a pair that was not retrieved.
using AuthorOdds = std::array<double, kReaches>;

AuthorOdds odds_from_traits(const Ranker& ranker, const Traits& traits, std::size_t first_feature) {
  AuthorOdds odds{};
  for (std::size_t reach = 0; reach < kReaches; ++reach) {
    const LinearLogit& model = ranker.unretrieved[reach];
    double margin = first_feature == feature::source_traits ? model.intercept : 0;
    for (std::size_t t = 0; t < trait::count; ++t)
      margin += model.term(first_feature + t, traits[t]);
    odds[reach] = std::exp(margin);
  }
  return odds;
}

class AutoScorer final : public Scorer {
 public:
  AutoScorer(const AutoFit& fit, std::span<const AuthorOdds> target_odds)
      : fit_(fit), target_odds_(target_odds), ego_(fit.now, fit.without) {}

  void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                  RowSink sink) override {
    for (const NodeId u : sources) {
      prepare(u);
      for (const auto& [v, chance] : head_) row_.add(v, chance);
      const bool head_suffices = request.linked_only || request.floor > ceiling_ ||
                                 (request.best > 0 && request.best <= above_ceiling_);
      if (fit_.fresh && !head_suffices && graph().degree(u) > 0) add_unretrieved(request);
      row_.flush(u, sink);
    }
  }

  void score_pairs(std::span<const Pair> pairs, std::span<double> scores) override {
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const auto [u, v] = pairs[i];
      prepare(u);
      const auto found = std::ranges::lower_bound(head_, std::pair(v, kUnscored));
      if (found != head_.end() && found->first == v) {
        scores[i] = found->second;
      } else if (!fit_.fresh || graph().degree(u) == 0 || !ego_.is_stranger(v)) {
        scores[i] = kUnscored;
      } else {
        scores[i] = fit_.task.head_only && !ego_.is_nearby(v) ? kUnscored : crude_chance(v);
      }
    }
  }

  std::vector<std::string> reasons(NodeId source, std::span<const NodeId> targets) override {
    prepare(source);
    std::vector<std::string> all;
    for (const NodeId v : targets) {
      const std::optional<Ranker>& ranker = graph().linked(source, v) ? fit_.repeat : fit_.fresh;
      all.push_back(explain(ego_, fit_.terms, ranker ? &*ranker : nullptr, v));
    }
    return all;
  }

 private:
  [[nodiscard]] const Graph& graph() const { return fit_.now.data.graph; }

  void prepare(NodeId u) {
    if (ego_.source() == u) return;
    ego_.explore(u);
    head_.clear();
    if (fit_.fresh && graph().degree(u) > 0) {
      add_ranked(*fit_.fresh, ego_.retrieved());
      set_ceiling();
      source_odds_ = odds_from_traits(*fit_.fresh, fit_.now.traits[u], feature::source_traits);
    }
    if (fit_.repeat) {
      add_ranked(*fit_.repeat, graph().neighbors(u));
    } else if (fit_.task.links == Links::all) {
      for (const NodeId v : graph().neighbors(u)) head_.emplace_back(v, 1 + ego_.walk(v));
    }
    std::ranges::sort(head_);
  }

  void add_ranked(const Ranker& ranker, std::span<const NodeId> targets) {
    features_.resize(targets.size());
    for (std::size_t i = 0; i < targets.size(); ++i) ego_.all_features(targets[i], features_[i]);
    const std::vector<float> margins = ranker.margins(features_);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      head_.emplace_back(targets[i], ranker.chance(margins[i]));
    }
  }

  // The crude score of those not retrieved stays out of the head that the back-test vouches for.
  void set_ceiling() {
    constexpr std::size_t kVouched = 20;
    above_ceiling_ = std::min(kVouched, head_.size());
    ceiling_ = 1;
    if (head_.empty()) return;
    const auto last = head_.begin() + (above_ceiling_ - 1);
    std::ranges::nth_element(head_, last, std::greater(), &std::pair<NodeId, double>::second);
    ceiling_ = just_below(just_below(last->second));
  }

  [[nodiscard]] double crude_chance(NodeId v) const {
    const auto reach = static_cast<std::size_t>(ego_.reach(v));
    double odds = source_odds_[reach] * target_odds_[v][reach];
    if (ego_.is_nearby(v)) {
      const PairFeatures pair = ego_.pair_features(v);
      double margin = 0;
      for (std::size_t f = 0; f < pair.size(); ++f)
        margin += fit_.fresh->unretrieved[reach].term(f, pair[f]);
      odds *= std::exp(margin);
    }
    // Rises with the odds, equals them while they are small, and never passes the ceiling.
    return ceiling_ * odds / std::sqrt(odds * odds + ceiling_ * ceiling_);
  }

  void add_unretrieved(const RowRequest& request) {
    const NodeId lowest = request.upper_only ? ego_.source() + 1 : 0;
    for (const NodeId v : ego_.nearby()) {
      if (v >= lowest && !ego_.is_retrieved(v)) row_.add(v, crude_chance(v));
    }
    // Metrics want an order for every pair, but a list is never padded.
    if (fit_.task.head_only) return;
    for (NodeId v = lowest; v < graph().node_count(); ++v) {
      if (!ego_.is_nearby(v) && ego_.is_stranger(v)) row_.add(v, crude_chance(v));
    }
  }

  const AutoFit& fit_;
  std::span<const AuthorOdds> target_odds_;
  EgoNetwork ego_;
  std::vector<Features> features_;
  /// The partners and the retrieved, by id.
  std::vector<std::pair<NodeId, double>> head_;
  double ceiling_ = 1;
  std::size_t above_ceiling_ = 0;
  AuthorOdds source_odds_{};
  RowBuffer row_;
};

class AutoModel final : public Model {
 public:
  explicit AutoModel(AutoFit fit) : fit_(std::move(fit)) {
    if (!fit_.fresh) return;
    for (const Traits& traits : fit_.now.traits) {
      target_odds_.push_back(odds_from_traits(*fit_.fresh, traits, feature::target_traits));
    }
  }

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& /*context*/) const override {
    return std::make_unique<AutoScorer>(fit_, target_odds_);
  }
  [[nodiscard]] bool serves(const Task& task) const override {
    return task.links == fit_.task.links && task.head_only == fit_.task.head_only;
  }
  [[nodiscard]] bool gives_chances() const override { return fit_.calibrated; }
  [[nodiscard]] bool gives_reasons() const override { return true; }
  [[nodiscard]] std::string account() const override { return fit_.account(); }

 private:
  AutoFit fit_;
  std::vector<AuthorOdds> target_odds_;
};

}  // namespace

std::unique_ptr<Model> make_auto_model(AutoFit fit) {
  return std::make_unique<AutoModel>(std::move(fit));
}

}  // namespace tiecast
