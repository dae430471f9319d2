#include "tiecast/evaluate/trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/stopwatch.hpp"

namespace tiecast {
namespace {

// Judged by the length of some rows and not by the clock, so that a run can be repeated.
std::vector<Negatives> affordable_negatives(const Model& model, const Candidates& candidates,
                                            double max_scores, const Context& context) {
  std::vector<Negatives> negatives(model.settings(), Negatives::all);
  const std::size_t rows = candidates.authors.size();
  if (static_cast<double>(rows) * candidates.eligible.size() <= max_scores) return negatives;
  std::vector<NodeId> probes;
  for (std::size_t i = 0; i < rows; i += rows / 64 + 1) probes.push_back(candidates.authors[i]);
  std::vector<std::atomic<std::uint64_t>> scores(model.settings());
  for_each_row(model, probes, {}, context.silent(),
               [&](const Row& row, unsigned) { scores[row.setting] += row.targets.size(); });
  for (std::size_t i = 0; i < scores.size(); ++i) {
    if (static_cast<double>(scores[i]) * rows / probes.size() > max_scores)
      negatives[i] = Negatives::random;
  }
  return negatives;
}

double validated_threshold(const Method& method, const Candidates& candidates, Negatives negatives,
                           int horizon, const Context& context) {
  Context inner = context;
  inner.on_note = nullptr;
  try {
    const Candidates validation(
        validation_split(candidates.training, candidates.links, horizon, inner), candidates.links,
        Authors::known);
    const TrialOptions options{.negatives = negatives, .horizon = horizon, .measure = {.draws = 0}};
    return youden_threshold(run_trial(method, validation, options, inner).steps);
  } catch (const InputError& error) {
    throw InputError(
        message("{} splits the training side again to choose a threshold, and there {}",
                option("confusion"), error.message()));
  }
}

}  // namespace

std::vector<std::vector<std::size_t>> sharing_groups(std::span<const Method* const> methods) {
  // Each setting holds a block of rows on each thread.
  constexpr std::size_t kLargestGroup = 10;
  std::vector<std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < methods.size(); ++i) {
    const auto fits = std::ranges::find_if(groups, [&](const auto& group) {
      return group.size() < kLargestGroup && methods[group[0]]->shares_work_with(*methods[i]);
    });
    (fits == groups.end() ? groups.emplace_back() : *fits).push_back(i);
  }
  return groups;
}

std::vector<std::unique_ptr<Model>> fit_for_trial(std::span<const Method* const> group,
                                                  const Candidates& candidates, int horizon,
                                                  const Context& context) {
  const Dataset& training = candidates.training;
  const Task task{.links = candidates.links,
                  .rows = training.author_count(),
                  .horizon = horizon,
                  .self_test = false};
  std::vector<std::unique_ptr<Model>> models;
  if (auto all =
          group.size() > 1 ? group[0]->fit_together(group, training, task, context) : nullptr) {
    models.push_back(std::move(all));
    return models;
  }
  for (const Method* method : group) models.push_back(method->fit(training, task, context));
  return models;
}

std::vector<Trial> run_trials(std::span<const Method* const> group, const Candidates& candidates,
                              const TrialOptions& options, const Context& context,
                              std::unique_ptr<Model>* fitted) {
  // A sample that cannot be drawn is refused before a long fit.
  std::vector<Pair> sample =
      sample_negatives(candidates, options.negatives.value_or(Negatives::all), context);
  const Stopwatch fitting;
  auto models = fit_for_trial(group, candidates, options.horizon, context);
  const double fit_seconds = fitting.seconds() / group.size();

  std::vector<Trial> trials;
  for (const std::unique_ptr<Model>& model : models) {
    const std::vector<Negatives> negatives =
        options.negatives ? std::vector(model->settings(), *options.negatives)
                          : affordable_negatives(*model, candidates, options.max_scores, context);
    const std::size_t whole = std::ranges::count(negatives, Negatives::all);
    if (!options.negatives && whole < negatives.size())
      sample = sample_negatives(candidates, Negatives::random, context);
    MeasureOptions measure = options.measure;
    if (options.confusion) {
      measure.threshold =
          validated_threshold(*group[0], candidates, negatives[0], options.horizon, context);
    }

    const Stopwatch scoring;
    std::vector<Measurement> of_all;
    std::vector<Measurement> of_sample;
    if (whole > 0) of_all = measure_each(*model, {&candidates, 1}, measure, context);
    if (whole < negatives.size())
      of_sample = measure_sample(*model, candidates, sample, measure, context);
    for (std::size_t i = 0; i < negatives.size(); ++i) {
      trials.push_back({std::move((negatives[i] == Negatives::all ? of_all : of_sample)[i]),
                        negatives[i], fit_seconds, scoring.seconds() / negatives.size()});
    }
  }
  if (fitted != nullptr) *fitted = std::move(models.front());
  return trials;
}

}  // namespace tiecast
