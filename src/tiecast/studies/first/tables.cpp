#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "tiecast/base/text.hpp"
#include "tiecast/studies/first/hypotheses.hpp"

namespace tiecast {
namespace {

// Rounded, so that a difference of nothing does not show as 1e-17.
Cell study_cell(double value) {
  return std::isfinite(value) ? Cell(std::round(value * 1e6) / 1e6 + 0.0) : Cell();
}

Json findings_json(const std::vector<StudyFinding>& findings, const char* subject) {
  Json all = Json::array();
  for (const StudyFinding& finding : findings) {
    Json object{{"hypothesis", finding.hypothesis},
                {subject, finding.subject},
                {"verdict", verdict_name(verdict_of(finding.difference[0]))},
                {"counted", finding.counted}};
    for (Json row : to_json(finding_table({finding}))) {
      const std::string links = row["links"];
      for (const char* key : {"hypothesis", "links", "subject"}) row.erase(key);
      object[links] = row;
    }
    all.push_back(object);
  }
  return all;
}

}  // namespace

std::string_view verdict_name(Verdict verdict) {
  constexpr std::array kNames{"supported", "contradicted", "undecided", "untested"};
  return kNames[static_cast<std::size_t>(verdict)];
}

Table study_table(const Study& study) {
  Table table;
  add_columns(table.columns, Column::text, {"predictor", "view"});
  add_columns(table.columns, Column::real, {"parameter", "p@20", "fmax", "new_p@20", "new_fmax"});
  add_columns(table.columns, Column::text, {"method"});
  for (const auto& [setting, figures] : study.results) {
    table.rows.push_back({setting.predictor, setting.view, study_cell(setting.parameter),
                          study_cell(figures[0].p20.value), study_cell(figures[0].fmax.value),
                          study_cell(figures[1].p20.value), study_cell(figures[1].fmax.value),
                          setting.method});
  }
  return table;
}

Table finding_table(const std::vector<StudyFinding>& findings) {
  Table table;
  add_columns(table.columns, Column::text, {"hypothesis", "links", "verdict"});
  add_columns(table.columns, Column::real,
              {"p@20", "p@20_low", "p@20_high", "fmax", "fmax_low", "fmax_high"});
  add_columns(table.columns, Column::text, {"subject"});
  for (const StudyFinding& finding : findings) {
    for (std::size_t protocol = 0; protocol < kStudyLinks.size(); ++protocol) {
      const StudyFigures& difference = finding.difference[protocol];
      const Verdict verdict = verdict_of(difference);
      if (protocol > 0 && verdict == Verdict::untested) continue;
      std::vector<Cell> row{finding.hypothesis, std::string(links_name(kStudyLinks[protocol])),
                            std::string(verdict_name(verdict))};
      for (const Estimate& estimate : {difference.p20, difference.fmax}) {
        row.insert(row.end(), {study_cell(estimate.value), study_cell(estimate.low),
                               study_cell(estimate.high)});
      }
      row.emplace_back(finding.subject + (finding.counted ? "" : " (not counted)"));
      table.rows.push_back(std::move(row));
    }
  }
  return table;
}

Json to_json(const Study& study) {
  Json split{{"description", study.description}, {"recurring_share", study.recurring_share}};
  for (std::size_t protocol = 0; protocol < kStudyLinks.size(); ++protocol) {
    split[std::string(links_name(kStudyLinks[protocol]))] = {
        {"candidates", study.candidates[protocol]}, {"test_links", study.test_links[protocol]}};
  }
  return {{"split", split},
          {"results", to_json(study_table(study))},
          {"contrasts", findings_json(study.contrasts, "predictor")},
          {"remarks", to_json(study.remarks)},
          {"verdicts", findings_json(study.verdicts, "claim")}};
}

std::vector<Message> study_account(const Study& study) {
  std::vector<Message> lines{
      study.description + '.',
      fmt::format("Among authors active in both periods: {} in {}, {} of them new.",
                  counted(study.test_links[0], "test link"), counted(study.candidates[0], "pair"),
                  with_commas(study.test_links[1]))};
  if (!std::isnan(study.recurring_share)) {
    lines.push_back(
        fmt::format("{:.1f}% of their training links recur.", 100 * study.recurring_share));
  }
  lines.insert(lines.end(), study.remarks.begin(), study.remarks.end());
  return lines;
}

}  // namespace tiecast
