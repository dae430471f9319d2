#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tiecast/evaluate/calibration.hpp"
#include "tiecast/evaluate/candidates.hpp"
#include "tiecast/evaluate/metrics.hpp"
#include "tiecast/rank/model.hpp"

namespace tiecast {

struct MeasureOptions {
  MetricSet metrics;
  /// Bootstrap draws. With one seed, every method and split gets the same ones.
  std::size_t draws = 1000;
  std::uint64_t draw_seed = 1;
  /// Where to cut the ranking for a confusion matrix.
  std::optional<double> threshold;
  /// Without them recall@k and mrr are undefined, and half of each row is enough.
  bool own_lists = true;
};

/// How one model ranks the test links.
struct Measurement {
  /// In the order of MetricSet::names(); kUndefined where there is none.
  std::vector<double> metrics;
  /// The same for each bootstrap draw of authors.
  std::vector<std::vector<double>> draws;
  /// The ranking, from which curve_points() makes the curves.
  std::vector<Step> steps;
  /// Test links for which the model has no evidence.
  std::uint64_t unscored_links = 0;
  std::optional<Confusion> confusion;
  /// Where the model gives chances and all candidates are ranked.
  std::optional<Calibration> calibration;
};

/// Exact metrics over all candidates, in one pass over the rows.
Measurement measure_all(const Model& model, const Candidates& candidates,
                        const MeasureOptions& options, const Context& context);

/// The same for several sets of candidates among the same authors, from the same rows. The
/// results go by the model's settings, and then by set.
std::vector<Measurement> measure_each(const Model& model, std::span<const Candidates> sets,
                                      const MeasureOptions& options, const Context& context);

/// Metrics of the test links against `non_links`, by setting. Those of authors' own lists are
/// undefined, since a sample holds no such lists.
std::vector<Measurement> measure_sample(const Model& model, const Candidates& candidates,
                                        std::span<const Pair> non_links,
                                        const MeasureOptions& options, const Context& context);

/// What guessing would score, among all candidates or in a sample.
std::vector<double> chance_metrics(const Candidates& candidates, bool sampled,
                                   const MetricSet& metrics);

}  // namespace tiecast
