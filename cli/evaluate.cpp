#include "cli/evaluate.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/report_options.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/evaluate/exchange.hpp"
#include "tiecast/workflow/evaluate.hpp"
#include "tiecast/workflow/reports.hpp"

namespace tiecast::cli {
namespace {

class EvaluateCommand : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"evaluate", "Test how well methods forecast links that they have not seen", R"(
tiecast evaluate papers.csv --report accuracy.html --figures figures
tiecast evaluate papers.csv --split-year 2015 --horizon 3 -m adamic-adar -m rooted-pagerank
tiecast evaluate papers.csv --split-year 2005,2010,2015 -m katz --sweep beta=0.001,0.01,0.1
tiecast evaluate early.net --test late.net --links all --authors active
tiecast evaluate network.txt --holdout 0.1 --repeats 5 --negatives random --confusion
tiecast evaluate network.txt --export-split split -m adamic-adar
tiecast evaluate network.txt --scores theirs.csv -m adamic-adar)"};
  }

  void declare(Arguments& arguments) override {
    arguments.group("Methods");
    arguments.option("-m,--method", "METHOD", methods_,
                     "A method to test; repeat for more (simple ones and auto)");
    arguments.option("--sweep", "KEY=V1,V2", options_.sweeps,
                     "Repeat each method that has the key, once per value");
    arguments.option("--scores", "FILE", options_.score_tables,
                     "Also test a table of source,target,score from another tool");

    SplitOptions& split = options_.split;
    arguments.group("Split (the last 3 years of dated papers, or else --holdout 0.1)");
    arguments.option("--split-year", "Y[,Y...]", years_,
                     "Train on papers up to Y; several years give a rolling test");
    arguments.number("--horizon", "H", split.horizon, 1, 1000, "Test on the next H years (3)");
    arguments.option("--test", "FILE", split.test_files, "Test on the links of this file");
    arguments.number("--holdout", "SHARE", split.holdout, 0, 1, "Hide this share of the links");
    arguments.number("--repeats", "N", split.repeats, 1, 1000, "Hold out N times (1)");
    arguments.number("--folds", "K", split.folds, 2, 1000, "Hide each of K parts in turn");

    arguments.group("Candidates");
    arguments.option("--links", "KIND", links_, "new, repeat or all (new)");
    arguments.option("--authors", "WHO", authors_,
                     "known, or active in the test period too (known)");
    arguments.option("--negatives", "KIND", negatives_,
                     "all, or a sample: random, degree or hard (all, if within reach)");

    arguments.group("Results");
    arguments.option("-k,--k", "K[,K...]", cutoffs_, "Also give p@K, hits@K and recall@K");
    arguments.option("--compare-by", "METRIC", options_.compare_by,
                     "The metric that picks the best method (ap; auc in a sample)");
    arguments.flag("--confusion", options_.confusion,
                   "Add a confusion matrix; an extra fit chooses its threshold");
    arguments.option("--curves", "FILE", options_.export_curves,
                     "Write the ROC, precision-recall and F curves as CSV");
    arguments.option("--export-split", "DIR", options_.export_split,
                     "Write train.csv, test.csv, authors.csv and any sample.csv");
    arguments.option("--export-scores", "FILE", options_.export_scores,
                     "Write each ranked pair with its label and score");
    reports_.declare(arguments);
    declare_input(arguments, options_.input);
  }

  [[nodiscard]] FilePlan files() const override {
    FilePlan plan{options_.split.test_files,
                  {options_.export_curves, options_.export_scores, reports_.page},
                  {split_folder(options_.export_split)}};
    std::ranges::copy(options_.score_tables, std::back_inserter(plan.inputs));
    return with_input(plan, options_.input);
  }

  void run(Console& console) override {
    for (const std::string& method : methods_) options_.methods.push_back({method});
    options_.split.years = number_list("--split-year", years_, -9999, 9999);
    for (const int k : number_list("--k", cutoffs_, 1, 1'000'000'000)) {
      options_.metrics.add_cutoff(k);
    }
    options_.links = parse_links(links_);
    options_.authors = parse_authors(authors_);
    if (!negatives_.empty()) options_.negatives = parse_negatives(negatives_);

    OtherFiles others{options_.split.test_files, {options_.export_curves, options_.export_scores}};
    others.read.insert(others.read.end(), options_.score_tables.begin(),
                       options_.score_tables.end());
    Reporter reporter(reports_, console, *this, options_.input, others);
    const Evaluation evaluation = evaluate(options_, reporter.context());
    if (reports_.wanted()) reporter.write(evaluation_report(evaluation, options_));
    say(console, split_account(evaluation));
    if (console.json()) {
      console.print(to_json(evaluation));
    } else {
      print_tables(console, evaluation);
    }
    say(console, evaluation.remarks);
  }

 private:
  static void print_tables(Console& console, const Evaluation& evaluation) {
    if (!console.interactive()) {
      console.print(metrics_table(evaluation, true));
    } else {
      print_section(console, "Metrics (unscored: test links for which a method has no evidence)",
                    metrics_table(evaluation, false));
      if (evaluation.spread != Spread::none) {
        print_section(console,
                      evaluation.spread == Spread::splits ? "95% intervals over the splits"
                                                          : "95% intervals over authors",
                      comparison_table(evaluation));
      }
    }
    print_section(console, "At the threshold with the best Youden index on validation links",
                  confusion_table(evaluation));
    const Table calibration = calibration_table(evaluation);
    if (console.interactive()) {
      print_section(console, "Predicted chances against what came true", calibration);
      if (!evaluation.remarks.empty()) console.out().write("\n");
      return;
    }
    // Unasked for, so it stays out of the CSV.
    for (const MethodResult& result : evaluation.results) {
      for (const CalibrationBin& bin : result.calibration) {
        say(console, {fmt::format("{}: chances of {} to {}: {}, mean {:.3g}, {:.3g} came true.",
                                  result.method, bin.from, bin.to, counted(bin.pairs, "pair"),
                                  bin.mean_chance, bin.share_true)});
      }
    }
  }

  EvaluateOptions options_;
  ReportOptions reports_;
  std::vector<std::string> methods_;
  std::vector<std::string> years_;
  std::vector<std::string> cutoffs_;
  std::string links_ = "new";
  std::string authors_ = "known";
  std::string negatives_;
};

}  // namespace

std::vector<int> number_list(const std::string& option, const std::vector<std::string>& values,
                             int low, int high) {
  std::vector<int> numbers;
  for (const std::string& value : values) {
    for (const std::string_view part : split_at(value, ',')) {
      const auto number = parse_integer(part);
      if (!number || *number < low || *number > high) {
        throw UsageError(fmt::format("{} takes whole numbers from {} to {}, not \"{}\".", option,
                                     low, high, value));
      }
      numbers.push_back(static_cast<int>(*number));
    }
  }
  return numbers;
}

void say(Console& console, const std::vector<std::string>& lines) {
  for (const std::string& line : lines) {
    if (console.interactive() && !console.json()) {
      console.out().write(printable(line) + '\n');
    } else {
      console.context().note(line);
    }
  }
}

void print_section(Console& console, const std::string& heading, const Table& table) {
  if (table.rows.empty()) return;
  console.out().write("\n");
  if (console.interactive() && !heading.empty()) console.out().write(printable(heading) + '\n');
  console.print(table);
}

std::unique_ptr<Command> evaluate_command() {
  return std::make_unique<EvaluateCommand>();
}

}  // namespace tiecast::cli
