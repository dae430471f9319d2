#include "tiecast/workflow/hypotheses.hpp"

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/evaluate.hpp"
#include "cli/report_options.hpp"
#include "tiecast/workflow/reports.hpp"

namespace tiecast::cli {
namespace {

class HypothesesCommand : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"hypotheses", "Rerun Guns's study: do weights and papers improve a forecast?", R"(
tiecast hypotheses papers.csv
tiecast hypotheses papers.csv --split-year 1995 --horizon 5 --report study.html
tiecast hypotheses early.net --test late.net --fine --json)"};
  }

  void declare(Arguments& arguments) override {
    arguments.option("--split-year", "Y[,Y...]", years_,
                     "Train on papers up to Y (all but the last 3 years)");
    arguments.number("--horizon", "H", options_.split.horizon, 1, 1000,
                     "Test on the next H years (3)");
    arguments.option("--test", "FILE", options_.split.test_files, "Test on the links of this file");
    arguments.flag("--fine", options_.fine, "Try every tenth of alpha and beta, not five values");
    reports_.declare(arguments);
    declare_input(arguments, options_.input);
  }

  [[nodiscard]] FilePlan files() const override {
    return with_input({options_.split.test_files, {reports_.page}}, options_.input);
  }

  void run(Console& console) override {
    options_.split.years = number_list("--split-year", years_, -9999, 9999);
    Reporter reporter(reports_, console, *this, options_.input, {options_.split.test_files});
    const Study study = run_study(options_, reporter.context());
    if (reports_.wanted()) reporter.write(hypotheses_report(std::vector<NamedStudy>{{"", &study}}));
    say(console, study_account(study));
    if (console.json()) return console.print(to_json(study));
    if (console.interactive()) console.out().write("\n");
    console.print(study_table(study));
    print_section(console, "Differences by predictor, with paired 95% intervals",
                  finding_table(study.contrasts));
    print_section(console, "Verdicts", finding_table(study.verdicts));
  }

 private:
  StudyOptions options_;
  ReportOptions reports_;
  std::vector<std::string> years_;
};

}  // namespace

std::unique_ptr<Command> hypotheses_command() {
  return std::make_unique<HypothesesCommand>();
}

}  // namespace tiecast::cli
