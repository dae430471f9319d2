#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tiecast/evaluate/uncertainty.hpp"
#include "tiecast/files/output.hpp"
#include "tiecast/table/json.hpp"
#include "tiecast/workflow/evaluate/split_plan.hpp"
#include "tiecast/workflow/predict.hpp"

namespace tiecast {

/// A method string or, with an object of the caller's, the name to show for it.
struct Contender {
  std::string name;
  std::shared_ptr<const Method> method;
  /// What tables and figures call it, where that is not its name.
  std::string label = {};

  [[nodiscard]] const std::string& shown() const { return label.empty() ? name : label; }
};

/// One method on one split: the unit of work that another process can do.
struct TrialJob {
  std::size_t split = 0;
  /// The method's place among the results, and its name there.
  std::size_t position = 0;
  std::string method;
  std::optional<Negatives> negatives;
};

struct EvaluateOptions {
  InputOptions input;
  SplitOptions split;
  /// With none and no score tables, a few simple methods are compared.
  std::vector<Contender> methods;
  /// Each is "key=value,value".
  std::vector<std::string> sweeps;
  /// Files of scores from other tools. Their results follow those of the methods.
  std::vector<std::string> score_tables;

  Links links = Links::fresh;
  Authors authors = Authors::known;
  /// They narrow the candidates of each split, by its training side alone.
  std::vector<Filter> filters;
  /// As in TrialOptions.
  std::optional<Negatives> negatives;
  double max_scores = TrialOptions{}.max_scores;
  MetricSet metrics;
  /// The metric that picks the best method. Empty is ap, or auc where negatives are sampled.
  std::string compare_by;
  bool confusion = false;

  /// If set, they get the files of each split by name, and each ranked pair with its score.
  std::function<Output&(const std::string& name)> export_split;
  TableSink* export_scores = nullptr;

  /// If set, it supplies the trials, in order, each from run_trial_job() in some other process.
  std::function<std::vector<Trial>(const std::vector<TrialJob>&)> run_elsewhere;
};

struct SplitCounts {
  std::string name;
  std::uint64_t authors = 0;
  std::uint64_t training_links = 0;
  std::uint64_t candidates = 0;
  std::uint64_t test_links = 0;
  SetAside set_aside;

  static SplitCounts of(std::string name, const Candidates& candidates);
};

/// How a method stands to the best one. `unknown` is for too few test links, or figures that
/// come from other negatives than the best method's.
enum class Standing { best, undecided, worse, unknown };

struct MethodResult {
  /// As it is shown, which may be the caller's label for `settings`.
  std::string method;
  std::string settings = {};
  Negatives negatives = Negatives::all;
  /// One per split, with the curves.
  std::vector<Trial> trials;
  /// Means over the splits, beside Evaluation::metrics.
  std::vector<Estimate> metrics;
  /// This method minus the best, on Evaluation::compared_by.
  Estimate difference;
  Standing standing = Standing::unknown;
  /// Pooled over the splits. Empty unless the method gives chances and ranked all candidates.
  std::vector<CalibrationBin> calibration;
};

struct Evaluation {
  SplitKind kind = SplitKind::year;
  std::string description;
  Links links = Links::fresh;
  Authors authors = Authors::known;
  /// `all` if any method ranked all candidates. One for which that is out of reach has its own.
  Negatives negatives = Negatives::all;
  std::vector<SplitCounts> splits;

  std::vector<std::string> metrics;
  /// What guessing scores against `negatives`, beside `metrics`.
  std::vector<double> chance;
  std::vector<MethodResult> results;
  Spread spread = Spread::none;
  std::size_t compared_by = 0;
  std::size_t best = 0;
  /// What a reader of the figures has to know.
  std::vector<Message> remarks;

  /// The mean over the splits, rounded.
  [[nodiscard]] SplitCounts mean_counts() const;
};

Evaluation evaluate(const EvaluateOptions& options, const Context& context);
/// On splits of the caller's. The files of `options.input` and `options.split` are not used.
Evaluation evaluate(const SplitPlan& plan, const EvaluateOptions& options, const Context& context);

/// The plan, the options and the seed must be those of the evaluation that the job is for.
Trial run_trial_job(const SplitPlan& plan, const EvaluateOptions& options, const TrialJob& job,
                    const Context& context);

/// Repeats each method that has a swept key, once per value. Throws UsageError if none has it.
std::vector<Contender> swept(std::vector<Contender> methods,
                             const std::vector<std::string>& sweeps);

/// One row per method and one for chance. Columns of figures from a sample start with "sample_".
/// `full` adds intervals and counts, which are too wide for a terminal.
Table metrics_table(const Evaluation& evaluation, bool full);
/// Each method's difference from the best.
Table comparison_table(const Evaluation& evaluation);
/// These two have no rows where there is nothing to show.
Table confusion_table(const Evaluation& evaluation);
Table calibration_table(const Evaluation& evaluation);
/// The ROC, precision-recall and F curves of each method on each split.
void write_curves(const Evaluation& evaluation, TableSink& sink);
Json to_json(const Evaluation& evaluation);
/// The split, its counts and the test links set aside, in sentences.
std::vector<Message> split_account(const Evaluation& evaluation);

}  // namespace tiecast
