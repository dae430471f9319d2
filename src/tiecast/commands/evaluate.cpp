#include "tiecast/workflow/evaluate.hpp"

#include <nlohmann/json.hpp>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/commands/command.hpp"
#include "tiecast/commands/filters.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/packing.hpp"
#include "tiecast/commands/shared_options.hpp"
#include "tiecast/evaluate/exchange.hpp"

#include "tiecast/workflow/reports.hpp"

namespace tiecast {
namespace {

OptionSpecs contender_options() {
  return group(
      "Methods",
      {OptionSpec("method", takes::text(), "A method to test (simple ones and auto)")
           .with_letter('m')
           .repeated()
           .shown_as("METHOD"),
       OptionSpec("label", takes::text(),
                  "What tables and figures call each method, in their order")
           .repeated()
           .shown_as("TEXT"),
       OptionSpec("sweep", takes::text(), "Repeat each method that has the key, once per value")
           .repeated()
           .shown_as("KEY=V1,V2"),
       OptionSpec("scores", takes::input(OptionType::scores),
                  "Also test a table of source, target and score from another tool")
           .repeated()});
}

OptionSpecs split_options() {
  return group("Split (the last 3 years of dated papers, or else a tenth of the links)",
               joined({period_options(),
                       {OptionSpec("holdout", takes::real(0, 1), "Hide this share of the links")
                            .shown_as("SHARE"),
                        {"repeats", takes::whole(1, 1000), "Hold out N times (1)"},
                        OptionSpec("folds", takes::whole(2, 1000), "Hide each of K parts in turn")
                            .shown_as("K")}}));
}

OptionSpecs candidate_options() {
  return group("Candidates",
               {{"links", takes::one_of({"new", "repeat", "all"}),
                 "Pairs that have not worked together, that have, or both", "new"},
                {"authors", takes::one_of({"known", "active"}),
                 "All with a training link, or only those active in the test period too", "known"},
                OptionSpec("negatives", takes::one_of({"all", "random", "degree", "hard"}),
                           "All candidates, or a sample: random, degree or hard (all, if in reach)")
                    .shown_as("KIND")});
}

OptionSpecs measure_options() {
  return group(
      "Results",
      {OptionSpec("k", takes::whole(1, 1e9), "Also give p@K, hits@K and recall@K")
           .with_letter('k')
           .repeated()
           .shown_as("K[,K...]"),
       OptionSpec("compare-by", takes::text(),
                  "The metric that picks the best method (ap; auc in a sample)")
           .shown_as("METRIC"),
       {"confusion", takes::nothing(),
        "Add a confusion matrix; an extra fit chooses its threshold"},
       table_output(),
       {"curves", takes::output_table(), "Write a table of the ROC, precision-recall and F curves"},
       {"export-split", takes::output_folder(split_files()),
        "Write train.csv, test.csv, authors.csv and any sample.csv"},
       {"export-scores", takes::output_table(),
        "Write each ranked pair with its label and score"}});
}

void label_methods(std::vector<Contender>& methods, const std::vector<std::string>& labels) {
  if (labels.empty()) return;
  if (labels.size() != methods.size()) {
    throw UsageError(message("give one {} for each {}. An empty one keeps the method's name.",
                             option("label"), option("method")));
  }
  std::set<std::string> taken{"(chance)"};
  for (std::size_t i = 0; i < labels.size(); ++i) {
    methods[i].label = labels[i];
    if (!taken.insert(methods[i].shown()).second)
      throw UsageError(fmt::format("two methods would be called \"{}\".", methods[i].shown()));
  }
}

EvaluateOptions evaluation_of(Call& call) {
  const Values& values = call.values;
  EvaluateOptions options{
      .input = linked_input_of(call, fields_of_methods(call) | fields_of_filters(call)),
      .split = periods_of(values),
      .sweeps = values.texts("sweep"),
      .score_tables = values.texts("scores"),
      .links = values.get<Links>("links"),
      .authors = values.get<Authors>("authors"),
      .filters = filters_of(call, Filtered::pairs),

      .negatives = values.maybe<Negatives>("negatives"),
      .compare_by = values.text("compare-by"),
      .confusion = values.flag("confusion")};
  for (const std::string& name : values.texts("method")) {
    const auto own = call.attached.methods.find(name);
    options.methods.push_back({name, own == call.attached.methods.end() ? nullptr : own->second});
  }
  label_methods(options.methods, values.texts("label"));
  options.split.holdout = values.maybe<double>("holdout");
  options.split.repeats = values.maybe<unsigned>("repeats");
  options.split.folds = values.maybe<unsigned>("folds");
  for (const int k : values.all<int>("k")) options.metrics.add_cutoff(k);
  return options;
}

auto members_of(TrialJob& job) {
  return std::tie(job.split, job.position, job.method, job.negatives);
}

auto members_of(Trial& trial, std::vector<std::string>& notes) {
  return std::tie(trial.metrics, trial.draws, trial.steps, trial.unscored_links, trial.confusion,
                  trial.calibration, trial.negatives, trial.fit_seconds, trial.score_seconds,
                  notes);
}

std::vector<Trial> try_on_cluster(std::vector<TrialJob> jobs, const Call& call) {
  std::vector<std::string> tasks;
  tasks.reserve(jobs.size());
  for (TrialJob& job : jobs) tasks.push_back(packed(members_of(job)));
  call.attached.cluster->start(tasks, false);
  std::vector<Trial> trials(jobs.size());
  Progress progress(call.context, "Evaluating", jobs.size());
  // The first result may take long.
  if (call.context.on_progress) call.context.on_progress("Evaluating", 0);
  for (Trial& trial : trials) {
    std::vector<std::string> notes;
    unpack(call.attached.cluster->next(), members_of(trial, notes));
    for (const std::string& note : notes) call.context.note(note);
    progress.advance();
  }
  return trials;
}

Worker trial_worker(Call& call) {
  const EvaluateOptions options = evaluation_of(call);
  const SplitPlan plan = plan_splits(options.input, options.split, call.context.silent());
  return [&call, options, plan](std::string_view bytes) {
    TrialJob job;
    unpack(bytes, members_of(job));
    std::vector<std::string> notes;
    Context context = call.context;
    context.on_note = [&](const Message& note) { notes.push_back(note.text()); };
    Trial trial = run_trial_job(plan, options, job, context);
    return packed(members_of(trial, notes));
  };
}

/// A pipe did not ask for these, so they stay out of its CSV.
std::vector<Message> calibration_lines(const Evaluation& evaluation) {
  std::vector<Message> lines;
  for (const MethodResult& result : evaluation.results) {
    for (const CalibrationBin& bin : result.calibration) {
      lines.emplace_back(fmt::format("{}: chances of {} to {}: {}, mean {:.3g}, {:.3g} came true.",
                                     result.method, bin.from, bin.to, counted(bin.pairs, "pair"),
                                     bin.mean_chance, bin.share_true));
    }
  }
  return lines;
}

Result run_evaluate(Call& call) {
  EvaluateOptions options = evaluation_of(call);
  if (call.values.given("export-scores")) options.export_scores = &call.sink("export-scores");
  if (call.values.given("export-split")) {
    options.export_split = [&](const std::string& name) -> Output& {
      return call.claim("export-split").file_in(call.values.text("export-split"), name);
    };
  }
  if (call.attached.cluster) {
    options.run_elsewhere = [&](const auto& jobs) { return try_on_cluster(jobs, call); };
  }
  const auto found = std::make_shared<const Evaluation>(evaluate(options, call.context));

  Result result{
      .lead = split_account(*found),
      .summary = [found] { return to_json(*found); },
      .report = [found, options](const Context&) { return evaluation_report(*found, options); },
      .draw_at_once = true};
  if (call.reader == kPipe) result.remarks = calibration_lines(*found);
  result.remarks.insert(result.remarks.end(), found->remarks.begin(), found->remarks.end());
  constexpr Reader kNoPipe = kAllButJson & ~kPipe;
  result.add("metrics", metrics_table(*found, false), kNoPipe,
             "Metrics (unscored: test links for which a method has no evidence)");
  result.add("details", metrics_table(*found, true), kAllButJson & ~kTerminal);
  result.add("comparison", comparison_table(*found),
             found->spread == Spread::none ? kProgram : kNoPipe,
             found->spread == Spread::splits ? "95% intervals over the splits"
                                             : "95% intervals over authors");
  result.add("confusion", confusion_table(*found), kAllButJson,
             "At the threshold with the best Youden index on validation links");
  result.add("calibration", calibration_table(*found), kNoPipe,
             "Predicted chances against what came true");
  result.tables.push_back({.write = [found](TableSink& sink) { write_curves(*found, sink); },
                           .readers = 0,
                           .option = "curves"});
  return result;
}

}  // namespace

Command evaluate_command() {
  return {"evaluate",
          "Test how well methods forecast links that they have not seen",
          R"(
tiecast evaluate papers.csv --report accuracy.html --figures figures
tiecast evaluate papers.csv --split-year 2015 --horizon 3 -m adamic-adar -m rooted-pagerank
tiecast evaluate papers.csv --split-year 2005,2010,2015 -m katz --sweep beta=0.001,0.01,0.1
tiecast evaluate early.net --test late.net --links all --authors active
tiecast evaluate network.txt --holdout 0.1 --repeats 5 --negatives random --confusion
tiecast evaluate network.txt --export-split split -m adamic-adar
tiecast evaluate network.txt --scores theirs.csv -m adamic-adar)",
          joined({contender_options(), split_options(), candidate_options(),
                  filter_options(Filtered::pairs), measure_options(),
                  report_options({"methods", "precision-recall", "roc", "f-score", "confusion",
                                  "calibration", "sweep-*", "years", "time"}),
                  input_options()}),
          run_evaluate,
          trial_worker,
          [](const OptionSpec& spec) { return spec.name != "scores"; }};
}

}  // namespace tiecast
