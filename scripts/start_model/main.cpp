// Fits auto's start model to public data, and prints it. `make start-model DATA=DIR` runs this.
// Usage: tiecast-start-model DIR [FIELD...]. Each FIELD gets a table FIELD.tsv, fitted without it.

#include <fmt/core.h>

#include <fstream>
#include <iostream>

#include "scripts/start_model/sources.hpp"
#include "tiecast/methods/auto/learning.hpp"
#include "tiecast/methods/auto/rehearsal.hpp"
#include "tiecast/methods/auto/timeline.hpp"

namespace tiecast::forecaster {
namespace {

constexpr const char* kHead =
    "# The start model of auto: what other fields taught. `make start-model` writes this file.\n"
    "# docs/auto.md explains the columns, and credits the data.\n";

/// A whole field has so many links that it would drown the exports, so no window counts for more.
constexpr double kMostLinks = 400;
/// The sources differ in level, and the weights are all but free.
constexpr Leeway kFreely{.level = 10, .window = 0.5, .scale = 1e-6, .slope = 0.5, .bend = 0.5};

struct SourceWindow {
  std::string field;
  bool with_places;
  Examples examples;
};

std::vector<WindowPlan> plans_for(const Source& source) {
  return plan_dated_windows(timeline_of(*source.data.corpus).value().years, Weights::kUsualYears);
}

Weights spreads_of(std::span<const Lesson> lessons) {
  Weights spreads;
  for (std::size_t f = 0; f < lessons[0].pairs->cases.width; ++f) {
    double total = 0;
    double sum = 0;
    double squares = 0;
    for (const auto& [pairs, years, weight] : lessons) {
      const LabelledCases* cases = &pairs->cases;
      for (std::size_t i = 0; i < cases->size(); ++i) {
        const double share = weight * cases->weights[i] * cases->labels[i];
        total += share;
        sum += share * cases->row(i)[f];
        squares += share * cases->row(i)[f] * cases->row(i)[f];
      }
    }
    spreads.slopes[f] = std::sqrt(std::max(0.0, squares / total - std::pow(sum / total, 2)));
  }
  return spreads;
}

/// From a flat model, so that the table that is compiled in only guides the sampling.
Weights fitted(std::span<const Lesson> lessons, float exposure, const Context& context) {
  double links = 0;
  double cases = 0;
  for (const Lesson& lesson : lessons) {
    links += lesson.weight * lesson.pairs->cases.positives();
    for (const float weight : lesson.pairs->cases.weights) cases += lesson.weight * weight;
  }
  const Weights flat{.intercept = static_cast<float>(std::log(links / (cases - links))),
                     .exposure = exposure};
  return corrected(flat, lessons, kFreely, spreads_of(lessons), context);
}

Lesson lesson_of(const PairCases& pairs, int years) {
  return {&pairs, years, std::min(1.0, kMostLinks / std::max(1.0, pairs.cases.positives()))};
}

/// For each author with a link, whether they write a joint paper within the usual years.
PairCases staying_cases(const Source& source, const Context& context) {
  const FeatureList& list = feature_list();
  LabelledCases cases{list.feature("staying active")};
  const std::vector<WindowPlan> plans = plans_for(source);
  const auto plan = std::ranges::find(plans, Weights::kUsualYears, &WindowPlan::years);
  if (plan == plans.end()) return {cases};
  Window window = window_of(source.data, *plan, context);
  const Snapshot past =
      SnapshotBuilder(source.data, EvidenceSet().set().reset(list.kind("activity")), context)(
          std::move(window.past), {}, context);
  for (NodeId u = 0; u < source.data.author_count(); ++u) {
    if (past.history.data.graph.degree(u) > 0)
      cases.add(past.features_of(u), window.outcome.degree(u) > 0, 1);
  }
  return {cases, std::vector<float>(cases.size(), 1)};
}

/// The power of the years that turns the odds of a link within one year into those within three.
/// Likely links come sooner, so it is lower for pairs with a common co-author, who stand for the
/// near.
ByPairKind<float> exposures(std::span<const Source> sources, const Context& context) {
  ByPairKind<float> sums{};
  double count = 0;
  for (const Source& source : sources) {
    const std::vector<WindowPlan> plans = plans_for(source);
    if (!source.whole || plans.size() < 2 || plans[1].years != Weights::kUsualYears) continue;
    ByPairKind<std::array<double, 2>> links{};
    for (const int years : {1, Weights::kUsualYears}) {
      const Window window = window_of(source.data, {plans[1].cutoff, years}, context);
      const Graph& past = window.past.data.graph;
      for (const Link link : window.outcome.links()) {
        if (past.degree(link.u) == 0 || past.degree(link.v) == 0) continue;
        const bool close = std::ranges::any_of(past.neighbors(link.u),
                                               [&](NodeId z) { return past.linked(z, link.v); });
        ++links[past.linked(link.u, link.v) ? repeat : close ? near : distant][years > 1];
      }
    }
    for (const PairKind kind : kPairKinds)
      sums[kind] += static_cast<float>(std::log(links[kind][1] / links[kind][0]));
    count += std::log(Weights::kUsualYears);
  }
  for (float& sum : sums) sum /= static_cast<float>(count);
  return sums;
}

std::vector<SourceWindow> collect(const Source& source, const Weights& active,
                                  const Context& context) {
  std::vector<SourceWindow> windows;
  const SnapshotBuilder snapshot(source.data, {}, context);
  std::vector<WindowPlan> plans = plans_for(source);
  // A whole field has links enough in one window.
  if (source.whole && plans.size() > 1) plans = {plans[1]};
  for (const WindowPlan plan : plans) {
    Window window = window_of(source.data, plan, context);
    Snapshot past = snapshot(std::move(window.past), active, context);
    for (bool again = true; again;) {
      again = past.has_places();
      const PairModels guide = start_models(StartModel::shipped(), past, Links::all);
      windows.push_back(
          {source.field, again, collect_examples(past, window.outcome, plan, guide, context)});
      past.leave_out(feature_list().kind("affiliations"));
    }
  }
  return windows;
}

WeightTable fit_table(std::span<const SourceWindow> windows, std::string_view without,
                      const Weights& active, ByPairKind<float> exposure, const Context& context) {
  WeightTable table{{StartModel::kActive, active}};
  for (const bool with_places : {true, false}) {
    for (const PairKind kind : kPairKinds) {
      std::vector<Lesson> lessons;
      for (const SourceWindow& window : windows) {
        if (window.field == without || window.with_places != with_places) continue;
        lessons.push_back(lesson_of(window.examples.pairs[kind], window.examples.plan.years));
      }
      table[StartModel::title(kind, with_places)] = fitted(lessons, exposure[kind], context);
      if (kind == near && with_places) table[StartModel::kSpread] = spreads_of(lessons);
    }
  }
  return table;
}

void run(const std::string& folder, std::span<char*> left_out) {
  const Context context;
  const std::vector<Source> sources = public_sources(folder, context);
  std::vector<PairCases> staying;
  std::vector<Lesson> lessons;
  staying.reserve(sources.size());
  lessons.reserve(sources.size());
  for (const Source& source : sources) {
    lessons.push_back(
        lesson_of(staying.emplace_back(staying_cases(source, context)), Weights::kUsualYears));
  }
  const Weights active = fitted(lessons, 0, context);
  const ByPairKind<float> exposure = exposures(sources, context);
  std::vector<SourceWindow> windows;
  for (const Source& source : sources) {
    std::cerr << fmt::format("{}: {}, {} papers\n", source.field, source.name,
                             source.data.corpus->paper_count());
    std::ranges::move(collect(source, active, context), std::back_inserter(windows));
  }
  std::cout << kHead << weights_text(fit_table(windows, "", active, exposure, context), 4);
  for (const std::string field : left_out) {
    std::ofstream(field + ".tsv") << weights_text(
        fit_table(windows, field, active, exposure, context), 4);
  }
}

}  // namespace
}  // namespace tiecast::forecaster

int main(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument("give the folder of the public data.");
  tiecast::forecaster::run(argv[1], {argv + 2, argv + argc});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
