#include "tiecast/methods/ergm/model.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace tiecast::ergm {
namespace {

class ErgmScorer final : public Scorer {
 public:
  ErgmScorer(const Fitted& fitted, bool near_only)
      : survey_(fitted.survey),
        coefficients_(fitted.coefficients),
        repeats_(fitted.repeats.empty() ? fitted.coefficients : fitted.repeats),
        near_only_(near_only),
        additive_(survey_.terms.additive()),
        scanner_(survey_),
        rankings_(survey_.classes.size() <= kMaxKeptClasses ? survey_.classes.size() : 1) {}

  void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                  RowSink sink) override {
    for (const NodeId u : sources) {
      targets_.clear();
      scores_.clear();
      unlinked_.clear();
      const NodeId first = request.upper_only ? u + 1 : 0;
      scanner_.scan(u, first, [&](const Dyad& dyad) {
        if (near_only_ && !is_near(dyad)) return;
        const double score = score_of(dyad);
        targets_.push_back(dyad.v);
        scores_.push_back(score);
        if (request.best > 0 && !dyad.linked) unlinked_.push_back(score);
      });
      if (!near_only_ && !request.linked_only) add_distant(u, first, request);
      sink({u, targets_, scores_, scores_});
    }
  }

  void score_pairs(std::span<const Pair> pairs, std::span<double> scores) override {
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const Dyad dyad = scanner_.dyad(pairs[i].u, pairs[i].v);
      scores[i] = !near_only_ || is_near(dyad) ? score_of(dyad) : kUnscored;
    }
  }

 private:
  static constexpr std::size_t kMaxKeptClasses = 1024;
  /// Classes of authors by their score with one source, best first.
  using Ranking = std::vector<std::pair<double, std::uint32_t>>;

  [[nodiscard]] bool is_near(const Dyad& dyad) const {
    return dyad.linked || dyad.common > 0 ||
           std::ranges::any_of(dyad.paths_u, [](auto count) { return count > 0; }) ||
           std::ranges::any_of(survey_.covariates,
                               [&](const auto* values) { return dyad.value_of(*values) != 0; });
  }

  [[nodiscard]] double score_of(const Dyad& dyad) const {
    return survey_.terms.log_odds(dyad, dyad.linked ? repeats_ : coefficients_);
  }

  const Ranking& ranking_for(NodeId u) {
    const bool by_class = rankings_.size() == survey_.classes.size();
    Ranking& ranking = rankings_[by_class ? survey_.class_of[u] : 0];
    if ((by_class || additive_) && !ranking.empty()) return ranking;
    ranking.clear();
    for (std::uint32_t c = 0; c < survey_.classes.size(); ++c) {
      ranking.emplace_back(score_of(survey_.distant(u, c)), c);
    }
    std::ranges::sort(ranking, std::greater());
    return ranking;
  }

  // Whole classes from the best down, until the consumer would read no further.
  void add_distant(NodeId u, NodeId first, const RowRequest& request) {
    // Consumers round scores, so those just below the cut may still tie with it.
    const auto with_ties = [](double score) { return score - 1e-5 * std::abs(score); };
    double cut = kUnscored;
    if (request.best > 0 && unlinked_.size() >= request.best) {
      const auto last = unlinked_.begin() + static_cast<std::ptrdiff_t>(request.best) - 1;
      std::ranges::nth_element(unlinked_, last, std::greater());
      cut = *last;
    }
    const std::size_t near = targets_.size();
    // Under additive terms, all sources put the classes in the same order.
    for (const auto& [ranked, author_class] : ranking_for(additive_ ? 0 : u)) {
      const double score = additive_ ? score_of(survey_.distant(u, author_class)) : ranked;
      if (score < with_ties(std::max(cut, request.floor))) break;
      const auto members = survey_.classes[author_class];
      for (auto v = std::ranges::lower_bound(members, first); v != members.end(); ++v) {
        if (*v != u && !scanner_.visited(*v)) targets_.push_back(*v);
      }
      scores_.resize(targets_.size(), score);
      if (request.best > 0 && targets_.size() - near >= request.best) cut = std::max(cut, score);
    }
  }

  const Survey& survey_;
  std::span<const double> coefficients_;
  std::span<const double> repeats_;
  /// Whether pairs that are neither linked nor within the terms' reach stay unscored.
  bool near_only_;
  bool additive_;
  Scanner scanner_;
  std::vector<Ranking> rankings_;
  std::vector<NodeId> targets_;
  std::vector<double> scores_;
  std::vector<double> unlinked_;
};

class ErgmModel final : public Model {
 public:
  ErgmModel(Fitted fitted, const Task& task) : fitted_(std::move(fitted)), task_(task) {}

  [[nodiscard]] bool serves(const Task& task) const override {
    return task.head_only == task_.head_only &&
           (fitted_.repeats.empty() || task.horizon == task_.horizon);
  }

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& /*context*/) const override {
    // Such a model knows only how busy a distant pair's authors are, which is no reason to suggest
    // that pair.
    const Survey& survey = fitted_.survey;
    const bool blind =
        fitted_.repeats.empty() ? survey.terms.traits().empty() : survey.terms.additive();
    const bool reaches = survey.terms.reach() >= Reach::common || !survey.covariates.empty();
    return std::make_unique<ErgmScorer>(fitted_, task_.head_only && reaches && blind);
  }

 private:
  Fitted fitted_;
  Task task_;
};

}  // namespace

std::unique_ptr<Model> model_of(Fitted fitted, const Task& task) {
  return std::make_unique<ErgmModel>(std::move(fitted), task);
}

}  // namespace tiecast::ergm
