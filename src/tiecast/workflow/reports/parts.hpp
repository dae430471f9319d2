// What several reports share.
#pragma once

#include <string>

#include "tiecast/report/comparisons.hpp"
#include "tiecast/report/plot.hpp"
#include "tiecast/report/wording.hpp"
#include "tiecast/workflow/evaluate.hpp"
#include "tiecast/workflow/reports.hpp"

namespace tiecast {

/// "Average precision" for "ap".
std::string metric_title(const std::string& metric);
/// Marks a figure that sampling flatters, since a drawing may be shown without its caption.
inline std::string marked_if_sampled(const std::string& title, Negatives negatives) {
  return negatives == Negatives::all || title == "AUC" ? title : title + " (sample)";
}

inline report::Interval interval_of(const Estimate& estimate) {
  return {estimate.value, estimate.low, estimate.high};
}

/// Of a fit and its scoring, over the splits.
double mean_seconds(const MethodResult& result);

/// By position, a method has one style in every figure. Where there are more methods than colours,
/// the best come first.
std::vector<const MethodResult*> results_by_style(const Evaluation& evaluation);

/// Of the last split. With `auc_in_legend`, each name carries its AUC there.
report::Panel roc_panel(const Evaluation& evaluation, bool auc_in_legend);
report::Figure confusion_figure(const Evaluation& evaluation);

/// The curves of an evaluation, and its figures against an option, the year and the running time.
std::vector<report::Figure> curve_figures(const Evaluation& evaluation);
std::vector<report::Figure> trend_figures(const Evaluation& evaluation,
                                          const EvaluateOptions& options);

report::Figure chord_figure(const Dataset& data, const Context& context);
report::Figure map_figure(const Dataset& data, const AuthorMap& map);

/// The same colour for a view in every figure. Anything else gets `otherwise`.
std::size_t view_style(std::string_view view, std::size_t otherwise);

}  // namespace tiecast
