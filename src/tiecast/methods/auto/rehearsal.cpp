#include "tiecast/methods/auto/rehearsal.hpp"

#include <cmath>
#include <map>

#include "tiecast/base/text.hpp"
#include "tiecast/methods/auto/back_test.hpp"
#include "tiecast/methods/auto/learning.hpp"
#include "tiecast/methods/auto/timeline.hpp"

namespace tiecast::forecaster {
namespace {

class Rehearsal {
 public:
  Rehearsal(const Dataset& data, const Task& task, EvidenceSet without, const StartModel& start,
            const Context& context)
      : data_(data),
        task_(task),
        start_(start),
        context_(context),
        snapshot_(data, without, context),
        timeline_(data.corpus ? timeline_of(*data.corpus) : std::nullopt),
        progress_(context, "Learning", task.self_test ? 7 : 4) {}

  AutoFit run() {
    plans_ = timeline_ ? plan_dated_windows(timeline_->years, task_.horizon)
                       : plan_hidden_windows(data_.graph.link_count());
    AutoFit fit;
    if (task_.self_test) test(fit);
    const std::vector<const Examples*> windows = examples_of(plans_);
    const auto year = timeline_ ? std::optional(timeline_->years.last) : std::nullopt;
    History now = data_.corpus
                      ? History::of_papers(data_, std::vector(data_.corpus->paper_count(), true),
                                           year, context_)
                      : History::of_network(data_, data_.graph);
    const auto weights = learned(windows, task_.horizon);
    if (timeline_) add_base_rates(windows, fit);
    examples_.clear();
    fit.now = std::make_shared<const Snapshot>(
        snapshot_(std::move(now), start_[StartModel::kActive], context_));
    fit.models = models_for(weights, *fit.now);
    if (timeline_) fit.remarks = remarks(fit);
    return fit;
  }

 private:
  /// The last years, forecast as they would have been without any knowledge of them.
  void test(AutoFit& fit) {
    WindowPlan tested{0};
    std::vector<WindowPlan> earlier = plans_;
    if (timeline_) {
      if (plans_.empty()) return;
      tested = plans_[plans_.size() > 1 && plans_[1].years > 1 ? 1 : 0];
      earlier = plan_dated_windows({timeline_->years.first, tested.cutoff}, tested.years);
    }
    const auto weights = learned(examples_of(earlier), tested.years);
    std::erase_if(examples_,
                  [&](const auto& entry) { return std::ranges::count(plans_, entry.first) == 0; });
    Window window = window_of(data_, tested, context_);
    AutoFit trial{std::make_shared<const Snapshot>(
                      snapshot_(std::move(window.past), start_[StartModel::kActive], context_)),
                  {}};
    if (timeline_) collect(tested, *trial.now, window.outcome);
    trial.models = models_for(weights, *trial.now);
    if (task_.links != Links::repeat)
      fit.fresh.back_test = back_test(trial, window.outcome, tested, Links::fresh, context_);
    if (task_.links != Links::fresh && data_.corpus) {
      fit.repeated.back_test = back_test(trial, window.outcome, tested, Links::repeat, context_);
    }
  }

  void collect(WindowPlan plan, const Snapshot& past, const Graph& outcome) {
    PairModels guide = start_models(start_, past, task_.links);
    // A hidden link is never a known one too.
    if (!data_.corpus) guide[repeat].reset();
    examples_.emplace(plan, collect_examples(past, outcome, plan, guide, context_));
    progress_.advance();
  }

  std::vector<const Examples*> examples_of(const std::vector<WindowPlan>& plans) {
    std::vector<const Examples*> windows;
    for (const WindowPlan plan : plans) {
      if (!examples_.contains(plan)) {
        Window window = window_of(data_, plan, context_);
        collect(plan, snapshot_(std::move(window.past), start_[StartModel::kActive], context_),
                window.outcome);
      }
      windows.push_back(&examples_.at(plan));
    }
    return windows;
  }

  [[nodiscard]] ByPairKind<std::optional<Weights>> learned(std::span<const Examples* const> windows,
                                                           int horizon) const {
    ByPairKind<std::optional<Weights>> weights;
    for (const PairKind kind : kPairKinds) {
      if (task_.links == (kind == repeat ? Links::fresh : Links::repeat)) continue;
      weights[kind] = learn_weights(start_[StartModel::title(kind, snapshot_.has_places())], kind,
                                    windows, horizon, start_[StartModel::kSpread], context_);
    }
    // Nothing tells which links of a network recur, but each is surer than any missing one.
    if (weights[repeat] && !data_.corpus) weights[repeat]->level += 10;
    return weights;
  }

  static PairModels models_for(const ByPairKind<std::optional<Weights>>& weights,
                               const Snapshot& snapshot) {
    PairModels models;
    for (const PairKind kind : kPairKinds) {
      if (weights[kind]) models[kind].emplace(*weights[kind], snapshot);
    }
    return models;
  }

  void add_base_rates(std::span<const Examples* const> windows, AutoFit& fit) const {
    if (windows.empty()) return;
    const Examples& longest =
        **std::ranges::max_element(windows, {}, [](auto* window) { return window->plan.years; });
    const auto over_horizon = [&](double rate, PairKind kind) {
      const Weights& model = start_[StartModel::title(kind, true)];
      const double odds =
          rate * std::exp(model.offset_for(task_.horizon) - model.offset_for(longest.plan.years));
      return odds / (odds + 1 - rate);
    };
    fit.fresh.base_rate = over_horizon(longest.new_rate, distant);
    fit.repeated.base_rate = over_horizon(longest.repeat_rate, repeat);
  }

  [[nodiscard]] std::string remarks(const AutoFit& fit) const {
    std::string lines;
    if (!plans_.empty() && (task_.links == Links::repeat ? fit.repeated : fit.fresh).base_rate == 0)
      lines += "No such link came among the active authors of late, so there is no base rate.\n";
    if (plans_.empty()) {
      lines += "One year of papers cannot be tested, so the chances rest on other fields alone.\n";
    } else if (timeline_->later_papers > 0) {
      lines += fmt::format(
          "{} is the last full year, so the back-test ends there. Later work ({}) counts as "
          "evidence.\n",
          timeline_->years.last, counted(timeline_->later_papers, "paper"));
    }
    if (timeline_->undated_share > 0.1) {
      lines += fmt::format("{:.0f}% of the papers have no year, so the chances may be too low.\n",
                           100 * timeline_->undated_share);
    }
    return lines;
  }

  const Dataset& data_;
  const Task& task_;
  const StartModel& start_;
  const Context& context_;
  SnapshotBuilder snapshot_;
  std::optional<Timeline> timeline_;
  Progress progress_;
  std::vector<WindowPlan> plans_;
  std::map<WindowPlan, Examples> examples_;
};

}  // namespace

AutoFit fit_auto(const Dataset& training, const Task& task, EvidenceSet without,
                 const StartModel& start, const Context& context) {
  return Rehearsal(training, task, without, start, context).run();
}

PairModels start_models(const StartModel& start, const Snapshot& snapshot, Links links) {
  PairModels models;
  for (const PairKind kind : kPairKinds) {
    if (links == (kind == repeat ? Links::fresh : Links::repeat)) continue;
    models[kind].emplace(start[StartModel::title(kind, snapshot.has_places())], snapshot);
  }
  return models;
}

}  // namespace tiecast::forecaster
