#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tiecast/base/text.hpp"
#include "tiecast/report/markup.hpp"
#include "tiecast/workflow/reports/parts.hpp"

namespace tiecast {
namespace {

/// The first p@k.
std::size_t precision_metric(const Evaluation& evaluation) {
  const auto precision = [](const std::string& name) { return name.starts_with("p@"); };
  const auto found = std::ranges::find_if(evaluation.metrics, precision);
  return found == evaluation.metrics.end() ? 0 : found - evaluation.metrics.begin();
}

std::string evaluation_headline(const Evaluation& evaluation) {
  const MethodResult& best = evaluation.results[evaluation.best];
  const std::size_t metric = evaluation.compared_by;
  std::string text = best.method;
  if (evaluation.results.size() == 1) {
    text += " was tested on links that it had not seen.";
  } else {
    const bool clear = std::ranges::all_of(evaluation.results, [&](const MethodResult& result) {
      return &result == &best || result.standing == Standing::worse;
    });
    std::string title = metric_title(evaluation.metrics[metric]);
    if (title != "AUC") title = ascii_lower(title.substr(0, 1)) + title.substr(1);
    text += fmt::format(" comes first of the {} methods by {}, {} a clear lead.",
                        evaluation.results.size(), title, clear ? "with" : "but without");
  }
  const std::size_t precision = precision_metric(evaluation);
  if (best.negatives == Negatives::all && precision > 0) {
    const auto places =
        std::min<std::uint64_t>(parse_integer(evaluation.metrics[precision].substr(2)).value_or(0),
                                evaluation.mean_counts().candidates);
    return fmt::format("{} Of its top {}, {} came true, where guessing gets {}.", text,
                       counted(places, "pair"), report::percent_text(best.metrics[precision].value),
                       report::percent_text(evaluation.chance[precision]));
  }
  return fmt::format(
      "{} It puts a true link above a sampled non-link {:.1f}% of the time, where guessing gets "
      "50%.",
      text, 100 * best.metrics[0].value);
}

std::string own_list_sentence(const Evaluation& evaluation, const report::Nouns& nouns) {
  for (std::size_t metric = 0; metric < evaluation.metrics.size(); ++metric) {
    const std::string& name = evaluation.metrics[metric];
    const double recall = evaluation.results[evaluation.best].metrics[metric].value;
    if (!name.starts_with("recall@") || std::isnan(recall)) continue;
    return fmt::format(" Each {}'s first {} suggestions held {} of their test links, on average.",
                       nouns.unit, name.substr(name.find('@') + 1), report::percent_text(recall));
  }
  return "";
}

report::Figure comparison_figure(const Evaluation& evaluation, const report::Nouns& nouns) {
  std::vector<std::size_t> metrics{evaluation.compared_by};
  for (const std::size_t other : {precision_metric(evaluation), std::size_t{0}, std::size_t{1}}) {
    if (metrics.size() < 3 && std::ranges::count(metrics, other) == 0) metrics.push_back(other);
  }
  std::vector<std::string> labels;
  labels.reserve(evaluation.results.size());
  for (const MethodResult& result : evaluation.results) labels.push_back(result.method);
  std::vector<report::IntervalColumn> columns;
  for (const std::size_t metric : metrics) {
    columns.push_back(
        {marked_if_sampled(metric_title(evaluation.metrics[metric]), evaluation.negatives),
         evaluation.chance[metric]});
    if (evaluation.metrics[metric].starts_with("p@")) columns.back().reach = 0.1;
    for (const MethodResult& result : evaluation.results) {
      const bool alike = metric == 0 || result.negatives == evaluation.negatives;
      columns.back().rows.push_back(interval_of(alike ? result.metrics[metric] : Estimate{}));
    }
  }
  const std::string spread =
      evaluation.spread == Spread::none ? "There are too few test links for intervals."
      : evaluation.spread == Spread::splits
          ? "Lines are 95% intervals over the splits."
          : fmt::format("Lines are 95% intervals from resampling {}.", nouns.units);
  return report::interval_chart(
      {"methods", "Methods compared",
       fmt::format("{} The dashed line is what guessing scores.", spread)},
      labels, columns);
}

}  // namespace

std::string metric_title(const std::string& metric) {
  if (metric == "auc") return "AUC";
  if (metric == "ap") return "Average precision";
  if (metric == "fmax") return "Best F score";
  if (metric == "mrr") return "Mean reciprocal rank";
  const std::string cutoff = metric.substr(metric.find('@') + 1);
  return (metric.starts_with("p@")      ? "Precision at "
          : metric.starts_with("hits@") ? "Hits at "
                                        : "Recall at ") +
         cutoff;
}

report::Report evaluation_report(const Evaluation& evaluation, const EvaluateOptions& options) {
  const report::Nouns nouns = report::nouns_of(options.input.unit);
  report::Report page{"How well can these collaborations be forecast?",
                      {evaluation_headline(evaluation) + own_list_sentence(evaluation, nouns),
                       evaluation.description + '.'}};
  page.method = split_account(evaluation);
  page.method.erase(page.method.begin());
  page.finding.insert(page.finding.end(), evaluation.remarks.begin(), evaluation.remarks.end());

  report::Section figures{"Figures", {}, {comparison_figure(evaluation, nouns)}};
  for (const auto& more : {curve_figures(evaluation), trend_figures(evaluation, options)}) {
    figures.figures.insert(figures.figures.end(), more.begin(), more.end());
  }
  report::Section tables{"Tables"};
  tables.tables = {
      {"Metrics",
       "auc: the area under the ROC curve. ap: average precision. fmax: the best F score. p@k: the "
       "share of the top k pairs that came true. hits@k: the share of test links above the k-th "
       "non-link. recall@k and mrr judge each one's own list. unscored: test links without "
       "evidence. Times are in seconds.",
       metrics_table(evaluation, false)},
      {"Differences from the best method", "Each value is followed by its 95% interval.",
       evaluation.spread == Spread::none ? Table() : comparison_table(evaluation)},
      {"At the validated threshold", "", confusion_table(evaluation)},
      {"Calibration", "Pairs by their predicted chance.", calibration_table(evaluation)}};
  page.sections = {std::move(figures), std::move(tables)};
  return page;
}

}  // namespace tiecast
