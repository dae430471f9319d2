// A row has up to three parts, each with its own weights: past partners, near strangers and distant
// ones. All get chances, so they rank on one scale.

#include "tiecast/methods/auto/model.hpp"

#include "tiecast/methods/auto/reasons.hpp"

namespace tiecast::forecaster {
namespace {

class AutoScorer final : public Scorer {
 public:
  AutoScorer(const AutoFit& fit, const Task& task) : fit_(fit), task_(task), describer_(*fit.now) {}

  void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                  RowSink sink) override {
    for (const NodeId u : sources) {
      targets_.clear();
      scores_.clear();
      for (const PairKind kind : kPairKinds) {
        if (!is_scored(u, kind) || (request.linked_only && kind != repeat)) continue;
        describer_.select(u);
        add(u, kind, describer_.targets(kind, request.upper_only ? u + 1 : 0));
      }
      sink({u, targets_, scores_, scores_});
    }
  }

  void score_pairs(std::span<const Pair> pairs, std::span<double> scores) override {
    std::ranges::fill(scores, kUnscored);
    std::vector<NodeId> wanted;
    for (auto first = pairs.begin(), last = first; first != pairs.end(); first = last) {
      const NodeId u = first->u;
      last = std::find_if(first, pairs.end(), [&](Pair pair) { return pair.u != u; });
      describer_.select(u);
      targets_.clear();
      scores_.clear();
      for (const PairKind kind : kPairKinds) {
        wanted.clear();
        for (const Pair pair : std::span(first, last)) {
          if (describer_.kind_of(pair.v) == kind && (wanted.empty() || wanted.back() != pair.v))
            wanted.push_back(pair.v);
        }
        if (is_scored(u, kind)) add(u, kind, wanted);
      }
      for (std::size_t i = 0; i < targets_.size(); ++i) {
        for (const Pair& pair : std::ranges::equal_range(first, last, targets_[i], {}, &Pair::v)) {
          scores[&pair - pairs.data()] = scores_[i];
        }
      }
    }
  }

  std::vector<std::string> reasons(NodeId source, std::span<const NodeId> targets) override {
    return task_.fading ? doubts_for(*fit_.now, source, targets)
                        : reasons_for(*fit_.now, fit_.models, describer_, source, targets);
  }

 private:
  [[nodiscard]] const Graph& graph() const { return fit_.now->history.data.graph; }

  // Metrics want an order for every pair, but a list is never padded with distant ones.
  [[nodiscard]] bool is_scored(NodeId u, PairKind kind) const {
    return fit_.models[kind] && graph().degree(u) > 0 && !(kind == distant && task_.head_only);
  }

  [[nodiscard]] bool is_strong_and_recent(NodeId u, NodeId v) const {
    const History& history = fit_.now->history;
    return graph().weight(u, v) >= kStrongCollaboration &&
           history.last_joint_year(u, v) > *history.year - Weights::kUsualYears;
  }

  void add(NodeId u, PairKind kind, std::span<const NodeId> targets) {
    // So many quick features stay in the first cache. The others cost a pass for each part.
    const std::size_t at_once = kind == distant ? 1024 : targets.size();
    for (std::size_t done = 0; done < targets.size(); done += at_once) {
      const auto part = targets.subspan(done, std::min(at_once, targets.size() - done));
      const std::span<float> chances =
          fit_.models[kind]->chances(describer_.describe(kind, part), kind);
      if (!task_.fading) {
        targets_.insert(targets_.end(), part.begin(), part.end());
        scores_.insert(scores_.end(), chances.begin(), chances.end());
        continue;
      }
      for (std::size_t i = 0; i < part.size(); ++i) {
        if (!is_strong_and_recent(u, part[i])) continue;
        targets_.push_back(part[i]);
        scores_.push_back(1.0 - chances[i]);
      }
    }
  }

  const AutoFit& fit_;
  const Task& task_;
  PairDescriber describer_;
  std::vector<NodeId> targets_;
  std::vector<double> scores_;
};

class AutoModel final : public Model {
 public:
  AutoModel(AutoFit fit, const Task& task) : fit_(std::move(fit)), task_(task) {
    if (task.links == Links::fresh) fit_.models[repeat].reset();
    if (task.links == Links::repeat) fit_.models[near] = fit_.models[distant] = std::nullopt;
  }

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& /*context*/) const override {
    return std::make_unique<AutoScorer>(fit_, task_);
  }
  [[nodiscard]] bool serves(const Task& task) const override {
    Task same = task;
    same.rows = task_.rows;
    same.filters = task_.filters;
    return same == task_;
  }
  [[nodiscard]] bool gives_chances() const override { return fit_.now->history.year.has_value(); }
  [[nodiscard]] bool gives_reasons() const override { return true; }
  [[nodiscard]] double base_rate(bool linked) const override {
    return (linked ? fit_.repeated : fit_.fresh).base_rate;
  }
  [[nodiscard]] std::string account() const override {
    return (task_.links == Links::repeat ? fit_.repeated : fit_.fresh).back_test;
  }

 private:
  AutoFit fit_;
  Task task_;
};

void fit_fields(auto& fit, const auto& file) {
  for (const PairKind kind : kPairKinds)
    file.in(title_of(kind)).field("author_terms", fit.models[kind]->author_terms);
  file.field("new.back_test", fit.fresh.back_test);
  file.field("new.base_rate", fit.fresh.base_rate);
  file.field("repeat.back_test", fit.repeated.back_test);
  file.field("repeat.base_rate", fit.repeated.base_rate);
  file.field("remarks", fit.remarks);
}

}  // namespace

void AutoFit::save(const ModelWriter& file) const {
  WeightTable table;
  for (const PairKind kind : kPairKinds) table[title_of(kind)] = models[kind]->weights;
  // Nine digits give the same float back.
  file.field("weights", weights_text(table, 9));
  fit_fields(*this, file);
  now->save(file.in("evidence"));
}

AutoFit AutoFit::load(const Dataset& data, const ModelReader& file) {
  AutoFit fit{std::make_shared<const Snapshot>(Snapshot::load(data, file.in("evidence"))), {}};
  WeightTable table = parse_weights(file.get<std::string>("weights"));
  for (const PairKind kind : kPairKinds) {
    file.require(table.contains(title_of(kind)), "weights");
    fit.models[kind].emplace().weights = table[title_of(kind)];
  }
  fit_fields(fit, file);
  return fit;
}

std::unique_ptr<Model> make_model(AutoFit fit, const Task& task) {
  return std::make_unique<AutoModel>(std::move(fit), task);
}

}  // namespace tiecast::forecaster
