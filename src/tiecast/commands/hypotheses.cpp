#include "tiecast/studies/first/hypotheses.hpp"

#include <nlohmann/json.hpp>

#include "tiecast/commands/command.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/shared_options.hpp"

namespace tiecast {
namespace {

Result run_hypotheses(Call& call) {
  const Study study = run_study(
      {linked_input_of(call), periods_of(call.values), call.values.flag("fine")}, call.context);
  Result result{.lead = study_account(study),
                .summary = [study] { return to_json(study); },
                .report =
                    [study](const Context&) {
                      return hypotheses_report(std::vector<NamedStudy>{{"", &study}});
                    }};
  result.add("results", study_table(study));
  result.add("contrasts", finding_table(study.contrasts), kAllButJson,
             "Differences by predictor, with paired 95% intervals");
  result.add("verdicts", finding_table(study.verdicts), kAllButJson, "Verdicts");
  return result;
}

}  // namespace

Command hypotheses_command() {
  return {"hypotheses", "Rerun Guns's study: do weights and papers improve a forecast?", R"(
tiecast hypotheses papers.csv
tiecast hypotheses papers.csv --split-year 1995 --horizon 5 --report study.html
tiecast hypotheses early.net --test late.net --fine --json)",
          joined({period_options(),
                  {{"fine", takes::nothing(), "Try every tenth of alpha and beta, not five values"},
                   table_output()},
                  report_options({"differences", "sweeps-all-links", "sweeps-new-links"}),
                  input_options()}),
          run_hypotheses};
}

}  // namespace tiecast
