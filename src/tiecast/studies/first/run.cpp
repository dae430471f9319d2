#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/studies/first/hypotheses.hpp"

namespace tiecast {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 4> kClaims{{
    {"H1a", "links with more joint papers recur more often"},
    {"H1b", "links from smaller teams recur more often"},
    {"H2a", "the weighted view predicts better than the unweighted"},
    {"H2b", "the bipartite view predicts better than the unweighted"},
}};

// Empty where it could not be measured.
struct StudySeries {
  Series p20;
  Series fmax;

  [[nodiscard]] bool empty() const { return p20.splits.empty(); }
  void add(const StudySeries& other, double factor) {
    p20.add(other.p20, factor);
    fmax.add(other.fmax, factor);
  }
  [[nodiscard]] StudyFigures figures(Spread spread) const {
    return empty() ? StudyFigures{} : StudyFigures{p20.estimate(spread), fmax.estimate(spread)};
  }
};

StudyDesign design_for(const Dataset& training, bool fine, std::vector<Message>& remarks) {
  if (!training.corpus) {
    remarks.emplace_back(
        "Left out, because a network file has no papers: team size, the bipartite view and Katz at "
        "equal reach, and so H1b and H2b.");
  }
  if (!training.graph.weighted()) {
    remarks.emplace_back(
        "Left out, because every training link has weight 1: the weighted view, and so H1a and "
        "H2a.");
  }
  return study_design(training.graph.weighted(), training.corpus.has_value(), fine);
}

// For each split, the candidates of each protocol that can be run.
using StudySplits = std::vector<std::vector<Candidates>>;

/// By method, for methods that share their work.
std::vector<PerProtocol<StudySeries>> measure_group(std::span<const Method* const> group,
                                                    const StudySplits& splits, int horizon,
                                                    const Context& context) {
  const MeasureOptions options{.draw_seed = context.seed, .own_lists = false};
  std::vector<PerProtocol<std::vector<Trial>>> trials(group.size());
  for (std::span<const Candidates> sets : splits) {
    if (group.front()->repeats_only()) sets = sets.first(1);
    std::size_t done = 0;
    for (const auto& model : fit_for_trial(group, sets.front(), horizon, context)) {
      for (Measurement& measured : measure_each(*model, sets, options, context)) {
        trials[done / sets.size()][done % sets.size()].push_back({std::move(measured)});
        ++done;
      }
    }
  }
  std::vector<PerProtocol<StudySeries>> series(group.size());
  for (std::size_t i = 0; i < group.size(); ++i) {
    for (std::size_t protocol = 0; protocol < kStudyLinks.size(); ++protocol) {
      if (trials[i][protocol].empty()) continue;
      series[i][protocol] = {Series::of(trials[i][protocol], options.metrics.index("p@20")),
                             Series::of(trials[i][protocol], options.metrics.index("fmax"))};
    }
  }
  return series;
}

PerProtocol<std::vector<StudySeries>> measure_design(const StudyDesign& design,
                                                     const StudySplits& splits, int horizon,
                                                     const Context& context, Progress& progress) {
  std::vector<std::unique_ptr<Method>> owned;
  std::vector<const Method*> methods;
  methods.reserve(design.settings.size());
  for (const StudySetting& setting : design.settings)
    methods.push_back(owned.emplace_back(make_method(setting.method)).get());
  PerProtocol<std::vector<StudySeries>> series;
  series.fill(std::vector<StudySeries>(methods.size()));
  for (const std::vector<std::size_t>& positions : sharing_groups(methods)) {
    std::vector<const Method*> group(positions.size());
    for (std::size_t i = 0; i < group.size(); ++i) group[i] = methods[positions[i]];
    const auto measured = measure_group(group, splits, horizon, context);
    for (std::size_t i = 0; i < group.size(); ++i) {
      for (std::size_t protocol = 0; protocol < series.size(); ++protocol)
        series[protocol][positions[i]] = measured[i][protocol];
    }
    progress.advance(group.size());
  }
  return series;
}

StudySeries contrast_series(const StudyContrast& contrast, const std::vector<StudySeries>& series) {
  StudySeries mean;
  for (const auto [better, baseline] : contrast.matches) {
    if (series[better].empty() || series[baseline].empty()) return {};
    mean.add(series[better], 1.0 / contrast.matches.size());
    mean.add(series[baseline], -1.0 / contrast.matches.size());
  }
  return mean;
}

void record_findings(Study& study, std::size_t protocol, const StudyDesign& design,
                     const std::vector<StudySeries>& series) {
  const bool enough = study.test_links[protocol] >= kFewestTestLinks;
  const Spread spread = enough ? Spread::authors : Spread::none;
  if (!enough && study.test_links[protocol] > 0) {
    study.remarks.push_back(message("{} has only {}: too few to decide anything.",
                                    option("links", links_name(kStudyLinks[protocol])),
                                    counted(study.test_links[protocol], "test link")));
  }
  for (std::size_t i = 0; i < series.size(); ++i) {
    study.results[i].figures[protocol] = series[i].figures(spread);
  }
  for (StudyFinding& verdict : study.verdicts) {
    std::vector<StudySeries> parts;
    for (std::size_t i = 0; i < design.contrasts.size(); ++i) {
      const StudyContrast& contrast = design.contrasts[i];
      if (contrast.hypothesis != verdict.hypothesis) continue;
      const StudySeries difference = contrast_series(contrast, series);
      study.contrasts[i].difference[protocol] = difference.figures(spread);
      if (contrast.counted && !difference.empty()) parts.push_back(difference);
    }
    StudySeries mean;
    for (const StudySeries& part : parts) mean.add(part, 1.0 / parts.size());
    verdict.difference[protocol] = mean.figures(spread);
  }
}

// A mean can hide that predictors point both ways.
void remark_on_dissent(Study& study, const std::string& hypothesis) {
  std::vector<std::string> in_favour;
  std::vector<std::string> against;
  for (const StudyFinding& contrast : study.contrasts) {
    if (contrast.hypothesis != hypothesis || !contrast.counted) continue;
    const Verdict verdict = verdict_of(contrast.difference[0]);
    if (verdict == Verdict::supported) in_favour.push_back(contrast.subject);
    if (verdict == Verdict::contradicted) against.push_back(contrast.subject);
  }
  if (in_favour.empty() || against.empty()) return;
  study.remarks.push_back(
      fmt::format("{} depends on the predictor: it is supported by {} and contradicted by {}.",
                  hypothesis, listed(in_favour), listed(against)));
}

StudySplits study_candidates(const SplitPlan& plan, Study& study, const Context& context) {
  StudySplits splits;
  std::optional<Message> no_new_links;
  for (std::size_t i = 0; i < plan.names.size(); ++i) {
    const Split split = plan.make(i, i == 0 ? context : context.silent());
    splits.emplace_back().emplace_back(split, kStudyLinks[0], Authors::active);
    try {
      splits.back().emplace_back(split, kStudyLinks[1], Authors::active);
    } catch (const InputError& error) {
      no_new_links = error.message();
    }
  }
  if (no_new_links)
    study.remarks.push_back(message("Left out: {}, because ", option("links", "new")) +
                            *no_new_links);
  for (std::vector<Candidates>& sets : splits) {
    if (no_new_links && sets.size() > 1) sets.pop_back();
    for (std::size_t protocol = 0; protocol < sets.size(); ++protocol) {
      study.candidates[protocol] += sets[protocol].count;
      study.test_links[protocol] += sets[protocol].test_links.size();
    }
  }
  if (!no_new_links) {
    study.recurring_share = static_cast<double>(study.test_links[0] - study.test_links[1]) /
                            (study.candidates[0] - study.candidates[1]);
  }
  return splits;
}

}  // namespace

Verdict verdict_of(const StudyFigures& difference) {
  if (std::isnan(difference.fmax.value)) return Verdict::untested;
  // Two rankings that agree wherever it matters still differ by rounding.
  constexpr double kNegligible = 1e-4;
  const bool above = difference.p20.low > kNegligible || difference.fmax.low > kNegligible;
  const bool below = difference.p20.high < -kNegligible || difference.fmax.high < -kNegligible;
  if (above == below) return Verdict::undecided;
  return above ? Verdict::supported : Verdict::contradicted;
}

Study run_study(const SplitPlan& plan, bool fine, const Context& context) {
  if (plan.random()) {
    throw InputError(
        message("the study needs two periods: a paper list that spans several years, or a second "
                "file given with {}.",
                option("test")));
  }
  Study study{.description = plan.description};
  const auto splits = study_candidates(plan, study, context);
  const StudyDesign design = design_for(splits.back()[0].training, fine, study.remarks);
  for (const StudySetting& setting : design.settings) study.results.push_back({setting});
  for (const StudyContrast& contrast : design.contrasts) {
    study.contrasts.push_back({contrast.hypothesis, contrast.predictor, contrast.counted});
  }
  for (const auto& [hypothesis, claim] : kClaims) study.verdicts.push_back({hypothesis, claim});

  // A method's notes, such as that it approximates, become remarks, each said once.
  Context inner = context.silent();
  inner.on_note = [&](const Message& note) {
    if (std::ranges::find(study.remarks, note) == study.remarks.end()) {
      study.remarks.emplace_back(note);
    }
  };
  Progress progress(context, "Testing predictors", design.settings.size());
  const auto series = measure_design(design, splits, plan.horizon, inner, progress);
  for (std::size_t i = 0; i < series.size(); ++i) record_findings(study, i, design, series[i]);
  for (const StudyFinding& verdict : study.verdicts) remark_on_dissent(study, verdict.hypothesis);
  return study;
}

Study run_study(const StudyOptions& options, const Context& context) {
  return run_study(plan_splits(options.input, options.split, context), options.fine, context);
}

}  // namespace tiecast
