// Scores a pair by its conditional log-odds under an ERGM fitted by pseudo-likelihood.
#include <algorithm>
#include <functional>
#include <utility>

#include "tiecast/ergm/pseudo/pseudo_likelihood.hpp"
#include "tiecast/graph/groups.hpp"
#include "tiecast/methods/families.hpp"
#include "tiecast/store/model_reader.hpp"
#include "tiecast/store/model_writer.hpp"

namespace tiecast {
namespace {

// Without `isolates`, gwdegree would be spent on how few authors without links a file lists.
constexpr const char* kDefaultErgmTerms = "edges+gwesp(0.5)+triangle+gwdegree(2)+isolates";

struct FittedErgm {
  /// Follows from the formula, the network and the attributes.
  ergm::Survey survey;
  std::vector<double> coefficients;
  /// Whether pairs that are neither linked nor within the terms' reach stay unscored.
  bool near_only = false;
};

class ErgmScorer final : public Scorer {
 public:
  explicit ErgmScorer(const FittedErgm& fitted)
      : survey_(fitted.survey),
        coefficients_(fitted.coefficients),
        near_only_(fitted.near_only),
        scanner_(survey_),
        rankings_(survey_.classes.size() <= kMaxKeptClasses ? survey_.classes.size() : 1) {}

  void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                  RowSink sink) override {
    for (const NodeId u : sources) {
      targets_.clear();
      scores_.clear();
      unlinked_.clear();
      const NodeId first = request.upper_only ? u + 1 : 0;
      scanner_.scan(u, first, [&](const ergm::Dyad& dyad) {
        const double score = survey_.terms.log_odds(dyad, coefficients_);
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
      const ergm::Dyad dyad = scanner_.dyad(pairs[i].u, pairs[i].v);
      const bool near = dyad.linked || dyad.common > 0 ||
                        std::ranges::any_of(dyad.paths_u, [](auto count) { return count > 0; });
      scores[i] = near || !near_only_ ? survey_.terms.log_odds(dyad, coefficients_) : kUnscored;
    }
  }

 private:
  static constexpr std::size_t kMaxKeptClasses = 1024;
  /// Classes of authors by their score with one source, best first.
  using Ranking = std::vector<std::pair<double, std::uint32_t>>;

  const Ranking& ranking_for(NodeId u) {
    const bool kept = rankings_.size() == survey_.classes.size();
    Ranking& ranking = rankings_[kept ? survey_.class_of[u] : 0];
    if (kept && !ranking.empty()) return ranking;
    ranking.clear();
    for (std::uint32_t c = 0; c < survey_.classes.size(); ++c) {
      ranking.emplace_back(survey_.terms.log_odds(survey_.distant(u, c), coefficients_), c);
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
    for (const auto& [score, author_class] : ranking_for(u)) {
      if (score < with_ties(std::max(cut, request.floor))) break;
      const auto members = survey_.classes[author_class];
      for (auto v = std::ranges::lower_bound(members, first); v != members.end(); ++v) {
        if (*v != u && !scanner_.visited(*v)) targets_.push_back(*v);
      }
      scores_.resize(targets_.size(), score);
      if (request.best > 0 && targets_.size() - near >= request.best) cut = std::max(cut, score);
    }
  }

  const ergm::Survey& survey_;
  std::span<const double> coefficients_;
  bool near_only_;
  ergm::Scanner scanner_;
  std::vector<Ranking> rankings_;
  std::vector<NodeId> targets_;
  std::vector<double> scores_;
  std::vector<double> unlinked_;
};

class ErgmModel final : public Model {
 public:
  ErgmModel(FittedErgm fitted, bool head_only)
      : fitted_(std::move(fitted)), head_only_(head_only) {}

  [[nodiscard]] bool serves(const Task& task) const override {
    return task.head_only == head_only_;
  }

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& /*context*/) const override {
    return std::make_unique<ErgmScorer>(fitted_);
  }

 private:
  FittedErgm fitted_;
  bool head_only_;
};

class ErgmMethod final : public Method {
 public:
  explicit ErgmMethod(const MethodOptions& options) : formula_(options.text("terms")) {
    ergm::Terms::check(formula_);
  }

  [[nodiscard]] FieldSet fields() const override { return fields_for_attributes(formula_); }
  [[nodiscard]] std::unique_ptr<Model> fit(const Dataset& training, const Task& task,
                                           const Context& context) const override {
    return model_for(estimate(training, context), task);
  }
  void save(const Dataset& training, int /*horizon*/, const ModelWriter& file,
            const Context& context) const override {
    const FittedErgm fitted = estimate(training, context);
    stored(fitted, file);
  }
  [[nodiscard]] std::unique_ptr<Model> load(const Dataset& training, const Task& task,
                                            const ModelReader& file,
                                            const Context& /*context*/) const override {
    FittedErgm fitted{{training.graph, terms_for(training)}, {}};
    stored(fitted, file);
    file.require(fitted.coefficients.size() == fitted.survey.terms.size(), "coefficients");
    return model_for(std::move(fitted), task);
  }

 private:
  static void stored(auto& fitted, const auto& file) {
    file.field("coefficients", fitted.coefficients);
    file.field("classes", fitted.survey.classes);
    file.field("class_of", fitted.survey.class_of);
    file.field("shared_partners", fitted.survey.partners);
  }

  static std::unique_ptr<Model> model_for(FittedErgm fitted, const Task& task) {
    // Such a model knows only the degrees of a distant pair, which is no reason to suggest it.
    const ergm::Terms& terms = fitted.survey.terms;
    fitted.near_only =
        task.head_only && terms.reach() >= ergm::Reach::common && terms.traits().empty();
    return std::make_unique<ErgmModel>(std::move(fitted), task.head_only);
  }

  [[nodiscard]] ergm::Terms terms_for(const Dataset& training) const {
    return {formula_, training.names, attributes_for(training, formula_)};
  }

  [[nodiscard]] FittedErgm estimate(const Dataset& training, const Context& context) const {
    FittedErgm fitted{{training.graph, terms_for(training), context}, {}};
    fitted.coefficients = ergm::fit_for_prediction(fitted.survey, context);
    return fitted;
  }

  std::string formula_;
};

}  // namespace

std::vector<MethodEntry> ergm_methods() {
  return {{"ergm",
           "A pair's log-odds under an exponential random graph model, given all other links",
           {{"terms", takes::text(), "a formula, as for " + command("ergm"), kDefaultErgmTerms}},
           [](const MethodOptions& options) { return std::make_unique<ErgmMethod>(options); }}};
}

}  // namespace tiecast
