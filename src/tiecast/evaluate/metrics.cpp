#include "tiecast/evaluate/metrics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"

namespace tiecast {
namespace {

Confusion nothing_predicted(std::span<const Step> steps) {
  Confusion matrix;
  for (const Step& step : steps) {
    matrix.false_negatives += step.links;
    matrix.true_negatives += step.non_links;
  }
  return matrix;
}

void predict_step(Confusion& matrix, const Step& step) {
  matrix.threshold = step.threshold;
  matrix.true_positives += step.links;
  matrix.false_negatives -= step.links;
  matrix.false_positives += step.non_links;
  matrix.true_negatives -= step.non_links;
}

// Averaged over all orders of the tie that the cut falls in.
double links_in_first(std::span<const Step> steps, double places) {
  double found = 0;
  for (const Step& step : steps) {
    const double size = step.links + step.non_links;
    if (size > places) return found + step.links * places / size;
    found += step.links;
    places -= size;
  }
  return found;
}

double links_above_non_link(std::span<const Step> steps, double k) {
  double found = 0;
  for (const Step& step : steps) {
    k -= step.non_links;
    if (k <= 0) return found;
    found += step.links;
  }
  return kUndefined;
}

double harmonic_number(double n) {
  if (n >= 64) return std::log(n) + std::numbers::egamma + (0.5 - 1 / (12 * n)) / n;
  double sum = 0;
  for (int i = 1; i <= n; ++i) sum += 1.0 / i;
  return sum;
}

// The mean of 1 / (rank of the first link) over all orders of a tie that `ahead` pairs outrank.
double mean_reciprocal_rank(double ahead, const Step& tie) {
  const double size = tie.links + tie.non_links;
  if (size > 256 && (ahead + 1) * tie.links <= 4 * tie.non_links) {
    // The unscored tie can hold everyone, so go by links, not by places. The recurrence multiplies
    // rounding errors by about exp(ahead * links / size), which the condition keeps small.
    double mean = (harmonic_number(ahead + size) - harmonic_number(ahead)) / size;
    for (int m = 1; m < tie.links; ++m) {
      mean = ((size + ahead - m + 1) * mean - 1) * (m + 1) / (m * (size - m));
    }
    return mean;
  }
  double mean = 0;
  double none_yet = 1;
  for (std::uint32_t place = 0; place <= tie.non_links && none_yet > 1e-14; ++place) {
    const double first_here = none_yet * tie.links / (size - place);
    mean += first_here / (ahead + place + 1);
    none_yet -= first_here;
  }
  return mean;
}

}  // namespace

void MetricSet::add_cutoff(std::uint64_t k) {
  if (k == 0) throw UsageError(option("k") + " takes whole numbers from 1.");
  for (auto* cutoffs : {&precision_at, &hits_at, &recall_at}) {
    const auto at = std::ranges::lower_bound(*cutoffs, k);
    if (at == cutoffs->end() || *at != k) cutoffs->insert(at, k);
  }
}

std::vector<std::string> MetricSet::names() const {
  std::vector<std::string> all{"auc", "ap", "fmax"};
  for (const std::uint64_t k : precision_at) all.push_back(fmt::format("p@{}", k));
  for (const std::uint64_t k : hits_at) all.push_back(fmt::format("hits@{}", k));
  for (const std::uint64_t k : recall_at) all.push_back(fmt::format("recall@{}", k));
  all.emplace_back("mrr");
  return all;
}

std::size_t MetricSet::index(std::string_view name) const {
  const std::vector<std::string> all = names();
  const auto found = std::ranges::find(all, name);
  if (found == all.end()) {
    throw UsageError(message("there is no metric \"{}\"; choose {}, or add a cut-off with {}.",
                             name, listed(all, "or"), option("k")));
  }
  return found - all.begin();
}

std::vector<double> ranking_metrics(std::span<const Step> steps, const MetricSet& metrics) {
  Confusion matrix = nothing_predicted(steps);
  const double links = matrix.false_negatives;
  const double non_links = matrix.true_negatives;
  double wins = 0;
  double precisions = 0;
  double fmax = links > 0 ? 0 : kUndefined;
  for (const Step& step : steps) {
    predict_step(matrix, step);
    if (step.links == 0) continue;
    wins += step.links * (matrix.true_negatives + step.non_links / 2);
    precisions += step.links * matrix.precision();
    fmax = std::max(fmax, matrix.f_score());
  }
  std::vector<double> values{wins / (links * non_links), precisions / links, fmax};
  for (const std::uint64_t k : metrics.precision_at) {
    const double places = std::min<double>(k, links + non_links);
    values.push_back(links_in_first(steps, places) / places);
  }
  for (const std::uint64_t k : metrics.hits_at) {
    values.push_back(links_above_non_link(steps, k) / links);
  }
  return values;
}

void add_own_list_metrics(std::span<const Step> steps, double links, const MetricSet& metrics,
                          std::span<double> sums) {
  for (std::size_t i = 0; i < metrics.recall_at.size(); ++i) {
    sums[i] += links_in_first(steps, metrics.recall_at[i]) / links;
  }
  double ahead = 0;
  for (const Step& step : steps) {
    if (step.links > 0) {
      sums.back() += mean_reciprocal_rank(ahead, step);
      return;
    }
    ahead += step.non_links;
  }
}

std::vector<Confusion> curve_points(std::span<const Step> steps) {
  std::vector<Confusion> points;
  Confusion matrix = nothing_predicted(steps);
  for (const Step& step : steps) {
    predict_step(matrix, step);
    points.push_back(matrix);
  }
  return points;
}

Confusion confusion_at(std::span<const Step> steps, double threshold) {
  Confusion matrix = nothing_predicted(steps);
  for (const Step& step : steps) {
    if (step.threshold >= threshold) predict_step(matrix, step);
  }
  matrix.threshold = threshold;
  return matrix;
}

double youden_threshold(std::span<const Step> steps) {
  return std::ranges::max(
             curve_points(steps), {},
             [](const Confusion& point) { return point.recall() - point.false_positive_rate(); })
      .threshold;
}

}  // namespace tiecast
