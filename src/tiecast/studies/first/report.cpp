#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/studies/first/hypotheses.hpp"
#include "tiecast/studies/reproduce.hpp"
#include "tiecast/workflow/reports/parts.hpp"

namespace tiecast {
namespace {

struct SweptPredictor {
  const char* name;
  const char* title;
  const char* parameter;
};

report::Panel study_panel(const Study& study, const SweptPredictor& predictor, std::size_t protocol,
                          Estimate StudyFigures::* figure) {
  report::Panel panel{predictor.title,
                      {predictor.parameter, false, 0, 1},
                      {metric_title(figure == &StudyFigures::p20 ? "p@20" : "fmax"), false, 0}};
  for (const auto& [setting, figures] : study.results) {
    if (setting.predictor != predictor.name) continue;
    auto series = std::ranges::find(panel.series, setting.view, &report::Series::name);
    if (series == panel.series.end()) {
      series = panel.series.insert(series,
                                   {setting.view, report::Mark::line, view_style(setting.view, 4)});
    }
    const auto [value, low, high] = figures[protocol].*figure;
    series->points.push_back({setting.parameter, value, low, high});
  }
  return panel;
}

report::Figure study_sweeps(const Study& study, const std::string& prefix, std::size_t protocol) {
  std::vector<report::Panel> panels;
  for (const SweptPredictor& predictor :
       {SweptPredictor{"graph-distance", "Graph distance", "alpha"},
        {"katz", "Katz", "beta"},
        {"rooted-pagerank", "Rooted PageRank", "alpha"}}) {
    panels.push_back(study_panel(study, predictor, protocol, &StudyFigures::p20));
    panels.push_back(study_panel(study, predictor, protocol, &StudyFigures::fmax));
  }
  const std::string links(links_name(kStudyLinks[protocol]));
  return report::plot(
      {fmt::format("{}sweeps-{}-links", prefix, links),
       fmt::format("Sweeps over alpha and beta by view, for {} links", links),
       fmt::format("{} Vertical lines are 95% intervals. Katz takes five steps on every view.",
                   protocol == 0 ? "Guns's protocol, in which links that recur count too."
                                 : "Only pairs that have not worked together count.")},
      std::move(panels));
}

report::Figure study_differences(const Study& study, const std::string& prefix) {
  std::vector<std::string> labels;
  std::vector<report::IntervalColumn> columns{{"Difference in precision at 20", 0},
                                              {"Difference in best F score", 0}};
  for (const StudyFinding& contrast : study.contrasts) {
    labels.push_back(fmt::format("{}: {}{}", contrast.hypothesis, contrast.subject,
                                 contrast.counted ? "" : "*"));
    columns[0].rows.push_back(interval_of(contrast.difference[0].p20));
    columns[1].rows.push_back(interval_of(contrast.difference[0].fmax));
  }
  return report::interval_chart(
      {prefix + "differences", "The evidence for each hypothesis",
       "What a hypothesis expects to do better, minus what it is compared with, with paired 95% "
       "intervals. To the right of 0 is support. An asterisk marks a comparison that is not "
       "counted, "
       "since its two sides differ in reach or repeat another."},
      labels, columns);
}

report::Section study_section(const NamedStudy& named) {
  const Study& study = *named.study;
  const std::string prefix = named.name.empty() ? "" : ascii_lower(named.name) + '-';
  report::Section section{named.name.empty() ? "Results" : named.name, study_account(study)};
  if (!study.contrasts.empty()) section.figures.push_back(study_differences(study, prefix));
  for (std::size_t protocol = 0; protocol < kStudyLinks.size(); ++protocol) {
    section.figures.push_back(study_sweeps(study, prefix, protocol));
  }
  section.tables = {
      {"The differences behind the verdicts", "Means over the counted predictors.",
       finding_table(study.verdicts)},
      {"Differences by predictor", "Means over alpha or beta.", finding_table(study.contrasts)},
      {"Every predictor, view and setting", "The parameter is alpha or beta.", study_table(study)}};
  return section;
}

std::string verdict_sentence(const NamedStudy& named) {
  // By Verdict.
  std::array<std::vector<std::string>, 4> claims;
  for (const StudyFinding& finding : named.study->verdicts) {
    const Verdict verdict = verdict_of(finding.difference[0]);
    const bool decided = verdict == Verdict::supported || verdict == Verdict::contradicted;
    claims[static_cast<std::size_t>(verdict)].push_back(
        decided ? fmt::format("that {} ({})", finding.subject, finding.hypothesis)
                : finding.hypothesis);
  }
  const auto& [supported, contradicted, undecided, untested] = claims;
  std::vector<std::string> parts;
  if (!supported.empty()) parts.push_back("supports the claim " + listed(supported));
  if (!contradicted.empty()) parts.push_back("contradicts the claim " + listed(contradicted));
  if (!undecided.empty()) parts.push_back("does not decide " + listed(undecided, "or"));
  if (!untested.empty()) parts.push_back("cannot test " + listed(untested, "or"));
  std::string text = fmt::format("The {}data", named.name.empty() ? "" : named.name + ' ');
  for (const std::string& part : parts)
    text += fmt::format(" {}{}.", &part == parts.data() ? "" : "It ", part);
  return text;
}

Table verdict_overview(std::span<const NamedStudy> studies) {
  // In the order of Study::verdicts, from the study's text.
  constexpr std::array kPublished{"strong support", "limited evidence", "mixed",
                                  "best for Katz and rooted PageRank"};
  Table table{{"hypothesis", "claim", "Guns found"}};
  for (const StudyFinding& finding : studies.front().study->verdicts) {
    table.rows.push_back({finding.hypothesis, finding.subject, kPublished.at(table.rows.size())});
  }
  for (std::size_t protocol = 0; protocol < kStudyLinks.size(); ++protocol) {
    for (const auto& [name, study] : studies) {
      table.columns.push_back((name.empty() ? "here" : name) + (protocol > 0 ? ", new links" : ""));
      for (std::size_t i = 0; i < table.rows.size(); ++i) {
        table.rows[i].emplace_back(
            std::string(verdict_name(verdict_of(study->verdicts[i].difference[protocol]))));
      }
    }
  }
  return table;
}

}  // namespace

report::Report hypotheses_report(std::span<const NamedStudy> studies) {
  report::Report page{"Do weights and papers improve a forecast?", {""}};
  for (const NamedStudy& named : studies) {
    if (!page.finding[0].empty()) page.finding[0] += " ";
    page.finding[0] += verdict_sentence(named);
  }
  page.finding.emplace_back(
      "These are the hypotheses of Raf Guns's Predictive Characteristics of Co-authorship Networks "
      "(2016). A link recurs more often when it carries more joint papers (H1a), and when those "
      "papers have fewer authors (H1b). A weighted network (H2a) and one of authors and papers "
      "(H2b) "
      "forecast better than a plain one.");
  page.sections = {
      {"Verdicts",
       {},
       {},
       {{"The four verdicts",
         "Supported: a 95% interval of the difference lies above 0 for precision at 20 or "
         "for the best F score, and neither lies below. Contradicted is the reverse. "
         "Untested: the data or the kind of link does not allow a test.",
         verdict_overview(studies)}}}};
  for (const NamedStudy& named : studies) page.sections.push_back(study_section(named));
  return page;
}

std::optional<Reproduction> reproduce_first_study(const ReproduceOptions& options,
                                                  const Context& context) {
  std::deque<Study> results;
  std::vector<NamedStudy> studies;
  std::vector<std::string> inputs;
  std::vector<std::string> absent;
  const auto find = [&](const std::string& name) {
    auto path = find_data_file(options.data, name);
    if (!path) absent.push_back(name);
    return path;
  };
  const auto run = [&](const std::string& name, const std::string& file,
                       const SplitOptions& split) {
    context.note(fmt::format("First study: {}.", name));
    studies.push_back({name, &results.emplace_back(run_study({{{file}}, split}, context))});
    inputs.push_back(file);
    inputs.insert(inputs.end(), split.test_files.begin(), split.test_files.end());
  };
  const auto early = find(kFirstStudyFiles[0]);
  const auto late = find(kFirstStudyFiles[1]);
  if (early && late) run("Informetrics", *early, {.test_files = {*late}});
  if (const auto papers = find(kFirstStudyFiles[2]))
    run("NBER", *papers, {.years = {2005}, .horizon = 5});
  if (!absent.empty())
    context.note(fmt::format("Not found in {}: {}.", options.data, listed(absent)));
  if (studies.empty()) return {};

  report::Report page = hypotheses_report(studies);
  page.finding.emplace_back(
      "Guns used papers from the University of Antwerp and from informetrics. The informetrics "
      "networks that come with his software have weights but no papers, so H1b and H2b need a "
      "paper "
      "list, for which the working papers of the NBER stand in. His infinite Katz sum diverges at "
      "these values of beta; like his software, this run stops at five steps.");
  if (!absent.empty())
    page.finding.push_back(fmt::format("Not found, and so left out: {}.", listed(absent)));
  return Reproduction{std::move(page), std::move(inputs)};
}

}  // namespace tiecast
