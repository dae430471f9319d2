#include "tiecast/evaluate/trial.hpp"

#include <fmt/core.h>

#include <atomic>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/stopwatch.hpp"

namespace tiecast {
namespace {

// Judged by the length of some rows and not by the clock, so that a run can be repeated.
bool out_of_reach(const Model& model, const Candidates& candidates, double max_scores,
                  const Context& context) {
  const std::size_t rows = candidates.authors.size();
  if (static_cast<double>(rows) * candidates.eligible.size() <= max_scores) return false;
  std::vector<NodeId> probes;
  for (std::size_t i = 0; i < rows; i += rows / 64 + 1) probes.push_back(candidates.authors[i]);
  std::atomic<std::uint64_t> scores{0};
  for_each_row(model, probes, {}, context.silent(),
               [&](const Row& row, unsigned) { scores += row.targets.size(); });
  return static_cast<double>(scores) * rows / probes.size() > max_scores;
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

std::unique_ptr<Model> fit_for_trial(const Method& method, const Candidates& candidates,
                                     int horizon, const Context& context) {
  const Dataset& training = candidates.training;
  const Task task{.links = candidates.links,
                  .rows = training.author_count(),
                  .horizon = horizon,
                  .self_test = false};
  return method.fit(training, task, context);
}

Trial run_trial(const Method& method, const Candidates& candidates, const TrialOptions& options,
                const Context& context, std::unique_ptr<Model>* fitted) {
  Negatives negatives = options.negatives.value_or(Negatives::all);
  std::vector<Pair> sample = sample_negatives(candidates, negatives, context);

  const Stopwatch fitting;
  std::unique_ptr<Model> model = fit_for_trial(method, candidates, options.horizon, context);
  const double fit_seconds = fitting.seconds();

  if (!options.negatives && out_of_reach(*model, candidates, options.max_scores, context)) {
    negatives = Negatives::random;
    sample = sample_negatives(candidates, negatives, context);
  }
  MeasureOptions measure = options.measure;
  if (options.confusion) {
    measure.threshold =
        validated_threshold(method, candidates, negatives, options.horizon, context);
  }

  const Stopwatch scoring;
  Trial trial{negatives == Negatives::all
                  ? measure_all(*model, candidates, measure, context)
                  : measure_sample(*model, candidates, sample, measure, context),
              negatives, fit_seconds, scoring.seconds()};
  if (fitted != nullptr) *fitted = std::move(model);
  return trial;
}

}  // namespace tiecast
