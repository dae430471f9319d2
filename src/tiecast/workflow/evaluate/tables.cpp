#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>

#include "tiecast/base/text.hpp"
#include "tiecast/workflow/evaluate.hpp"

namespace tiecast {
namespace {

Cell figure(double value) {
  return std::isfinite(value) ? Cell(value) : Cell();
}

Cell whole(double count) {
  return static_cast<std::int64_t>(std::llround(count));
}

template <class Field>
double trial_mean(const MethodResult& result, Field field) {
  double sum = 0;
  for (const Trial& trial : result.trials) sum += std::invoke(field, trial);
  return sum / result.trials.size();
}

Cell standing_cell(Standing standing) {
  constexpr std::array kNames{"best", "undecided", "worse"};
  if (standing == Standing::unknown) return {};
  return kNames[static_cast<std::size_t>(standing)];
}

// Figures from all pairs and from a sample never share a column, except for the AUC.
struct MetricColumn {
  std::string name;
  std::size_t metric;
  std::optional<bool> sampled;

  [[nodiscard]] Cell cell(Negatives negatives, double value) const {
    return sampled && *sampled != (negatives != Negatives::all) ? Cell() : figure(value);
  }
};

std::vector<MetricColumn> metric_columns(const Evaluation& evaluation) {
  std::vector<MetricColumn> columns{{"auc", 0, std::nullopt}};
  for (const bool sampled : {false, true}) {
    if (std::ranges::none_of(evaluation.results, [&](const MethodResult& result) {
          return (result.negatives != Negatives::all) == sampled;
        })) {
      continue;
    }
    for (std::size_t metric = 1; metric < evaluation.metrics.size(); ++metric) {
      const std::string& name = evaluation.metrics[metric];
      if (sampled && name.starts_with("recall")) break;
      columns.push_back({sampled ? "sample_" + name : name, metric, sampled});
    }
  }
  return columns;
}

void add_details(Table& table, const Evaluation& evaluation,
                 const std::vector<MetricColumn>& columns) {
  add_columns(table.columns, Column::text, {"negatives"});
  add_columns(table.columns, Column::count,
              {"candidates", "test_links", "set_aside_newcomer", "set_aside_unlinked",
               "set_aside_other_kind"});
  add_columns(table.columns, Column::text, {"standing"});
  for (const MetricColumn& column : columns) {
    add_columns(table.columns, Column::real, {column.name + "_low", column.name + "_high"});
  }
  const SplitCounts counts = evaluation.mean_counts();
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    const MethodResult* result = i < evaluation.results.size() ? &evaluation.results[i] : nullptr;
    std::vector<Cell>& row = table.rows[i];
    row.insert(
        row.end(),
        {std::string(negatives_name(result ? result->negatives : evaluation.negatives)),
         whole(counts.candidates), whole(counts.test_links), whole(counts.set_aside.newcomer),
         whole(counts.set_aside.unlinked), whole(counts.set_aside.other_kind)});
    if (result != nullptr) {
      row.push_back(standing_cell(result->standing));
      for (const MetricColumn& column : columns) {
        row.push_back(column.cell(result->negatives, result->metrics[column.metric].low));
        row.push_back(column.cell(result->negatives, result->metrics[column.metric].high));
      }
    }
    row.resize(table.columns.size());
  }
}

// Counts are summed over the splits, and thresholds averaged.
Table confusion_of(const MethodResult& result) {
  Table table{{{"threshold", Column::real}}};
  add_columns(table.columns, Column::count,
              {"true_positives", "false_positives", "false_negatives", "true_negatives"});
  add_columns(table.columns, Column::real, {"precision", "recall", "false_positive_rate"});
  if (!result.trials.front().confusion) return table;
  Confusion sum;
  for (const Trial& trial : result.trials) {
    sum.threshold += trial.confusion->threshold / result.trials.size();
    sum.true_positives += trial.confusion->true_positives;
    sum.false_positives += trial.confusion->false_positives;
    sum.false_negatives += trial.confusion->false_negatives;
    sum.true_negatives += trial.confusion->true_negatives;
  }
  table.rows.push_back({figure(sum.threshold), whole(sum.true_positives),
                        whole(sum.false_positives), whole(sum.false_negatives),
                        whole(sum.true_negatives), figure(sum.precision()), figure(sum.recall()),
                        figure(sum.false_positive_rate())});
  return table;
}

Table calibration_of(const MethodResult& result) {
  Table table{{{"from", Column::real},
               {"to", Column::real},
               {"pairs", Column::count},
               {"mean_chance", Column::real},
               {"share_true", Column::real}}};
  for (const CalibrationBin& bin : result.calibration) {
    table.rows.push_back({bin.from, bin.to, whole(bin.pairs), bin.mean_chance, bin.share_true});
  }
  return table;
}

Table stacked_by_method(const Evaluation& evaluation, Table (*table_of)(const MethodResult&)) {
  Table all;
  for (const MethodResult& result : evaluation.results) {
    Table part = table_of(result);
    all.columns = std::move(part.columns);
    for (std::vector<Cell>& row : part.rows) {
      row.insert(row.begin(), {result.method, std::string(negatives_name(result.negatives))});
      all.rows.push_back(std::move(row));
    }
  }
  all.columns.insert(all.columns.begin(), {{"method", Column::text}, {"negatives", Column::text}});
  return all;
}

Json figure_json(double value) {
  return std::isfinite(value) ? Json(value) : Json();
}

Json interval_json(const Estimate& estimate) {
  return std::isnan(estimate.low) ? Json() : Json::array({estimate.low, estimate.high});
}

Json counts_json(const SplitCounts& counts) {
  return {{"candidates", counts.candidates},
          {"test_links", counts.test_links},
          {"candidate_authors", counts.authors},
          {"training_links", counts.training_links},
          {"set_aside",
           {{"newcomer", counts.set_aside.newcomer},
            {"unlinked", counts.set_aside.unlinked},
            {"other_kind", counts.set_aside.other_kind},
            {"filtered", counts.set_aside.filtered}}}};
}

Json metrics_json(const Evaluation& evaluation, const std::vector<double>& values) {
  Json object = Json::object();
  for (std::size_t i = 0; i < values.size(); ++i) {
    object[evaluation.metrics[i]] = figure_json(values[i]);
  }
  return object;
}

Json result_json(const Evaluation& evaluation, const MethodResult& result) {
  Json object{{"method", result.method},
              {"negatives", negatives_name(result.negatives)},
              {"sampled", result.negatives != Negatives::all}};
  Json intervals = Json::object();
  for (std::size_t i = 0; i < result.metrics.size(); ++i) {
    object[evaluation.metrics[i]] = figure_json(result.metrics[i].value);
    intervals[evaluation.metrics[i]] = interval_json(result.metrics[i]);
  }
  object["seconds"] = {{"fit", trial_mean(result, &Trial::fit_seconds)},
                       {"score", trial_mean(result, &Trial::score_seconds)}};
  object["unscored_links"] = std::llround(trial_mean(result, &Trial::unscored_links));
  object["intervals"] = intervals;
  object["against_best"] = {{"difference", figure_json(result.difference.value)},
                            {"interval", interval_json(result.difference)},
                            {"standing", nullptr}};
  if (result.standing != Standing::unknown) {
    object["against_best"]["standing"] = std::get<std::string>(standing_cell(result.standing));
  }
  if (result.trials.front().confusion) object["confusion"] = to_json(confusion_of(result))[0];
  if (!result.calibration.empty()) object["calibration"] = to_json(calibration_of(result));
  if (result.trials.size() > 1) {
    for (const Trial& trial : result.trials) {
      object["splits"].push_back(metrics_json(evaluation, trial.metrics));
    }
  }
  return object;
}

}  // namespace

Table metrics_table(const Evaluation& evaluation, bool full) {
  const std::vector<MetricColumn> columns = metric_columns(evaluation);
  Table table{{{"method", Column::text}}};
  for (const MetricColumn& column : columns) table.columns.emplace_back(column.name, Column::real);
  add_columns(table.columns, Column::count, {"unscored"});
  add_columns(table.columns, Column::real, {"fit_s", "score_s"});
  const auto seconds = [](double time) { return std::round(time * 1000) / 1000; };
  for (const MethodResult& result : evaluation.results) {
    std::vector<Cell>& row = table.rows.emplace_back(1, result.method);
    for (const MetricColumn& column : columns) {
      row.push_back(column.cell(result.negatives, result.metrics[column.metric].value));
    }
    row.insert(row.end(), {whole(trial_mean(result, &Trial::unscored_links)),
                           seconds(trial_mean(result, &Trial::fit_seconds)),
                           seconds(trial_mean(result, &Trial::score_seconds))});
  }
  std::vector<Cell>& chance = table.rows.emplace_back(1, "(chance)");
  for (const MetricColumn& column : columns) {
    chance.push_back(column.cell(evaluation.negatives, evaluation.chance[column.metric]));
  }
  chance.resize(table.columns.size());
  if (full) add_details(table, evaluation, columns);
  return table;
}

Table comparison_table(const Evaluation& evaluation) {
  const std::size_t metric = evaluation.compared_by;
  const MetricColumn column{
      (metric > 0 && evaluation.negatives != Negatives::all ? "sample_" : "") +
          evaluation.metrics[metric],
      metric, metric > 0 ? std::optional(evaluation.negatives != Negatives::all) : std::nullopt};
  Table table{{{"method", Column::text}}};
  add_columns(table.columns, Column::real,
              {column.name, "low", "high", "minus_best", "minus_best_low", "minus_best_high"});
  add_columns(table.columns, Column::text, {"standing"});
  for (const MethodResult& result : evaluation.results) {
    std::vector<Cell>& row = table.rows.emplace_back(1, result.method);
    for (const Estimate& estimate : {result.metrics[metric], result.difference}) {
      for (const double value : {estimate.value, estimate.low, estimate.high}) {
        row.push_back(column.cell(result.negatives, value));
      }
    }
    row.push_back(standing_cell(result.standing));
  }
  return table;
}

Table confusion_table(const Evaluation& evaluation) {
  return stacked_by_method(evaluation, confusion_of);
}

Table calibration_table(const Evaluation& evaluation) {
  return stacked_by_method(evaluation, calibration_of);
}

void write_curves(const Evaluation& evaluation, TableSink& sink) {
  Columns columns;
  add_columns(columns, Column::text, {"method", "split", "negatives"});
  columns.insert(columns.end(), {{"threshold", Column::real}, {"pairs", Column::count}});
  add_columns(columns, Column::real, {"false_positive_rate", "recall", "precision", "f"});
  sink.start("curves", columns);
  for (const MethodResult& result : evaluation.results) {
    for (std::size_t i = 0; i < result.trials.size(); ++i) {
      for (const Confusion& point : curve_points(result.trials[i].steps)) {
        sink.row(std::vector<Cell>{
            result.method, evaluation.splits[i].name, std::string(negatives_name(result.negatives)),
            figure(point.threshold), whole(point.predicted()), point.false_positive_rate(),
            point.recall(), point.precision(), point.f_score()});
      }
    }
  }
}

Json to_json(const Evaluation& evaluation) {
  constexpr std::array kKinds{"year", "file", "holdout", "folds"};
  constexpr std::array kSpreads{"none", "authors", "splits"};
  Json split{{"kind", kKinds[static_cast<std::size_t>(evaluation.kind)]},
             {"description", evaluation.description},
             {"links", links_name(evaluation.links)},
             {"authors", authors_name(evaluation.authors)},
             {"negatives", negatives_name(evaluation.negatives)}};
  split.update(counts_json(evaluation.mean_counts()));
  for (const SplitCounts& counts : evaluation.splits) {
    split["splits"].push_back(Json::object({{"name", counts.name}}));
    split["splits"].back().update(counts_json(counts));
  }
  Json results = Json::array();
  for (const MethodResult& result : evaluation.results) {
    results.push_back(result_json(evaluation, result));
  }
  return {{"split", split},
          {"results", results},
          {"chance", metrics_json(evaluation, evaluation.chance)},
          {"comparison",
           {{"metric", evaluation.metrics[evaluation.compared_by]},
            {"best", evaluation.results[evaluation.best].method},
            {"intervals_over", kSpreads[static_cast<std::size_t>(evaluation.spread)]}}},
          {"remarks", to_json(evaluation.remarks)}};
}

std::vector<Message> split_account(const Evaluation& evaluation) {
  const SplitCounts counts = evaluation.mean_counts();
  std::vector<Message> lines{
      evaluation.description + '.',
      message("{}{} among {} of {} ({}, {}, {}).",
              evaluation.splits.size() > 1 ? "On average, " : "",
              counted(counts.test_links, "test link"), counted(counts.candidates, "candidate pair"),
              counted(counts.authors, "author"), option("links", links_name(evaluation.links)),
              option("authors", authors_name(evaluation.authors)),
              option("negatives", negatives_name(evaluation.negatives)))};
  if (counts.set_aside.total() > 0) {
    lines.push_back(fmt::format("Set aside {}: {}.",
                                counted(counts.set_aside.total(), "more test link"),
                                counts.set_aside.text(evaluation.links)));
  }
  return lines;
}

}  // namespace tiecast
