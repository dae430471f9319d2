#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "tiecast/base/text.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/workflow/reports/parts.hpp"

namespace tiecast {
namespace {

/// The position of `value`, which is added if it is new.
std::size_t position_in(std::vector<std::string>& known, const std::string& value) {
  const std::size_t position = std::ranges::find(known, value) - known.begin();
  if (position == known.size()) known.push_back(value);
  return position;
}

Estimate compared_estimate(const Evaluation& evaluation, const MethodResult& result) {
  const bool alike = result.negatives == evaluation.negatives ||
                     evaluation.metrics[evaluation.compared_by] == "auc";
  return alike ? result.metrics[evaluation.compared_by] : Estimate{};
}

report::Axis compared_axis(const Evaluation& evaluation) {
  return {marked_if_sampled(metric_title(evaluation.metrics[evaluation.compared_by]),
                            evaluation.negatives)};
}

/// Numbers get a scale, which is logarithmic where they span much. Words become categories.
report::Axis sweep_axis(const std::string& key, const std::vector<std::string>& values) {
  report::Axis axis{key};
  std::vector<double> numbers;
  for (const std::string& value : values) {
    if (const auto number = parse_number(value)) numbers.push_back(*number);
  }
  if (numbers.size() < values.size() || numbers.empty()) {
    axis.categories = values;
  } else {
    const auto [least, most] = std::ranges::minmax(numbers);
    axis.log = least > 0 && most >= 30 * least;
  }
  return axis;
}

struct SweptResult {
  std::string method;
  std::string value;
  /// The other options, which make a line.
  std::string line;
  Estimate estimate;
};

std::vector<SweptResult> results_with(const std::string& key, const Evaluation& evaluation,
                                      std::size_t methods) {
  std::vector<SweptResult> found;
  for (const MethodResult& result : std::span(evaluation.results).first(methods)) {
    if (result.settings.find(key + '=') == std::string::npos) continue;
    const MethodSpec spec = MethodSpec::parse(result.settings);
    // A label is followed by the values of the sweeps.
    const std::string title = result.method == result.settings
                                  ? spec.name
                                  : result.method.substr(0, result.method.rfind(", " + key + '='));
    SweptResult entry{title, "", "", compared_estimate(evaluation, result)};
    for (const auto& [option, value] : spec.options) {
      if (option == key) {
        entry.value = value;
      } else {
        entry.line += fmt::format("{}{}{}", entry.line.empty() ? "" : ", ",
                                  option == "view" ? "" : option + '=', value);
      }
    }
    if (entry.line.empty()) entry.line = "default options";
    if (!entry.value.empty()) found.push_back(std::move(entry));
  }
  return found;
}

report::Figure sweep_figure(const std::string& key, const Evaluation& evaluation,
                            std::size_t methods) {
  const std::vector<SweptResult> results = results_with(key, evaluation, methods);
  std::vector<std::string> values;
  std::vector<std::string> lines;
  for (const SweptResult& result : results) {
    position_in(values, result.value);
    position_in(lines, result.line);
  }
  const report::Axis axis = sweep_axis(key, values);
  const bool numeric = axis.categories.empty();
  const bool by_view = std::ranges::all_of(
      lines, [](const std::string& line) { return view_style(line, kNoNode) != kNoNode; });

  // One range for all panels, so that they can be compared.
  report::Axis metric = compared_axis(evaluation);
  metric.low = 0;
  for (const SweptResult& result : results) {
    metric.high = std::fmax(metric.high, std::fmax(result.estimate.value, result.estimate.high));
  }

  std::vector<std::string> titles;
  std::vector<report::Panel> panels;
  for (const SweptResult& result : results) {
    const std::size_t index = position_in(titles, result.method);
    if (index == panels.size()) {
      panels.push_back({result.method, axis, metric});
      for (std::size_t i = 0; i < lines.size(); ++i) {
        panels.back().series.push_back({lines.size() > 1 ? lines[i] : "",
                                        numeric ? report::Mark::line : report::Mark::dots,
                                        by_view ? view_style(lines[i], i) : i});
      }
    }
    auto& points = panels[index].series[position_in(lines, result.line)].points;
    points.push_back({numeric ? *parse_number(result.value) : position_in(values, result.value),
                      result.estimate.value, result.estimate.low, result.estimate.high});
    std::ranges::sort(points, {}, &report::Point::x);
  }
  return report::plot(
      {"sweep-" + key, fmt::format("{} against {}", compared_axis(evaluation).title, key),
       "Vertical lines are 95% intervals, where there are enough test links."},
      std::move(panels));
}

report::Figure year_figure(const Evaluation& evaluation) {
  report::Panel panel{
      "", {.title = "Last year of training", .whole = true}, compared_axis(evaluation)};
  panel.y.low = 0;
  const std::vector<const MethodResult*> results = results_by_style(evaluation);
  for (std::size_t i = 0; i < results.size(); ++i) {
    const MethodResult& result = *results[i];
    if (std::isnan(compared_estimate(evaluation, result).value)) continue;
    report::Series series{result.method, report::Mark::line, i};
    for (std::size_t split = 0; split < result.trials.size(); ++split) {
      series.points.push_back({parse_number(evaluation.splits[split].name).value_or(kUndefined),
                               result.trials[split].metrics[evaluation.compared_by]});
    }
    std::ranges::sort(series.points, {}, &report::Point::x);
    panel.series.push_back(std::move(series));
  }
  return report::plot({"years", "Accuracy by the year of the split",
                       "A growing field has more pairs to rule out, so precision tends to fall."},
                      {panel});
}

report::Figure time_figure(const Evaluation& evaluation) {
  report::Panel panel{"", {"Seconds to fit and score", true}, compared_axis(evaluation)};
  const std::vector<const MethodResult*> results = results_by_style(evaluation);
  for (std::size_t i = 0; i < results.size(); ++i) {
    const MethodResult& result = *results[i];
    const auto [value, low, high] = compared_estimate(evaluation, result);
    panel.series.push_back(
        {result.method, report::Mark::dots, i, {{mean_seconds(result), value, low, high}}});
  }
  return report::plot({"time", "Accuracy against running time",
                       "Higher and further left is better. Times are per split, and include the "
                       "counting behind the metrics."},
                      {panel});
}

}  // namespace

std::size_t view_style(std::string_view view, std::size_t otherwise) {
  constexpr std::array<std::string_view, 4> kViews{"unweighted", "weighted", "bipartite",
                                                   "fractional"};
  const std::size_t style = std::ranges::find(kViews, view) - kViews.begin();
  return style < kViews.size() ? style : otherwise;
}

double mean_seconds(const MethodResult& result) {
  double sum = 0;
  for (const Trial& trial : result.trials) sum += trial.fit_seconds + trial.score_seconds;
  return sum / result.trials.size();
}

std::vector<report::Figure> trend_figures(const Evaluation& evaluation,
                                          const EvaluateOptions& options) {
  std::vector<std::string> keys;
  keys.reserve(options.sweeps.size());
  for (const std::string& sweep : options.sweeps) {
    keys.push_back(ascii_lower(trim(std::string_view(sweep).substr(0, sweep.find('=')))));
  }
  if (keys.size() > 1) std::erase(keys, "view");
  std::vector<report::Figure> figures;
  figures.reserve(keys.size() + 2);
  for (const std::string& key : keys) {
    figures.push_back(
        sweep_figure(key, evaluation, evaluation.results.size() - options.score_tables.size()));
  }
  if (evaluation.kind == SplitKind::year && evaluation.splits.size() > 1) {
    figures.push_back(year_figure(evaluation));
  }
  figures.push_back(time_figure(evaluation));
  return figures;
}

}  // namespace tiecast
