#pragma once

#include <array>
#include <memory>
#include <optional>

#include "tiecast/evaluate/measure.hpp"
#include "tiecast/evaluate/negatives.hpp"
#include "tiecast/rank/method.hpp"

namespace tiecast {

struct TrialOptions {
  /// Nothing ranks all candidates, unless the method would score more than `max_scores` pairs.
  /// Then it is ranked against random negatives.
  std::optional<Negatives> negatives;
  double max_scores = 5e9;
  /// The years ahead that the test side covers.
  int horizon = Task{}.horizon;
  /// Fits once more, on part of the training side, to choose a threshold.
  bool confusion = false;
  MeasureOptions measure;
};

/// One method on one split.
struct Trial : Measurement {
  Negatives negatives = Negatives::all;
  double fit_seconds = 0;
  double score_seconds = 0;
};

/// The methods' positions, in groups that share their work. Each group is in rising order.
std::vector<std::vector<std::size_t>> sharing_groups(std::span<const Method* const> methods);

/// Fits one such group on the training side: nothing that is passed on depends on the test side.
/// The settings of the models, one model after another, are the methods.
std::vector<std::unique_ptr<Model>> fit_for_trial(std::span<const Method* const> group,
                                                  const Candidates& candidates, int horizon,
                                                  const Context& context);

/// Fits and measures one such group. Each trial has an equal share of the time. With
/// `options.confusion` or `fitted`, which receives the model, the group is a single method.
std::vector<Trial> run_trials(std::span<const Method* const> group, const Candidates& candidates,
                              const TrialOptions& options, const Context& context,
                              std::unique_ptr<Model>* fitted = nullptr);

inline Trial run_trial(const Method& method, const Candidates& candidates,
                       const TrialOptions& options, const Context& context) {
  return std::move(run_trials(std::array{&method}, candidates, options, context).front());
}

}  // namespace tiecast
