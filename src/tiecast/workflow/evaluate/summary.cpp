#include "tiecast/workflow/evaluate/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tiecast/base/text.hpp"

namespace tiecast {
namespace {

Spread spread_for(const Evaluation& evaluation) {
  // Repeats hide the same links again, so they add none.
  std::uint64_t links = 0;
  for (const SplitCounts& split : evaluation.splits) {
    links = evaluation.kind == SplitKind::holdout ? std::max(links, split.test_links)
                                                  : links + split.test_links;
  }
  if (links < kFewestTestLinks) return Spread::none;
  const bool random = evaluation.kind == SplitKind::holdout || evaluation.kind == SplitKind::folds;
  return random && evaluation.splits.size() >= 3 ? Spread::splits : Spread::authors;
}

// How many cases stand behind each metric, in the order of MetricSet::names().
std::vector<double> metric_cases(const Evaluation& evaluation, const MetricSet& metrics) {
  const SplitCounts counts = evaluation.mean_counts();
  std::vector<double> cases(evaluation.metrics.size(), counts.test_links);
  for (const std::uint64_t k : metrics.precision_at) {
    cases[metrics.index(fmt::format("p@{}", k))] = std::min(k, counts.candidates);
  }
  return cases;
}

void estimate_metrics(MethodResult& result, Spread spread, const std::vector<double>& cases) {
  for (std::size_t metric = 0; metric < result.trials.front().metrics.size(); ++metric) {
    const Estimate estimate = Series::of(result.trials, metric).estimate(spread);
    result.metrics.push_back(share_estimate(estimate, cases[metric]));
  }
  Calibration pooled;
  for (const Trial& trial : result.trials) {
    if (trial.calibration) pooled += *trial.calibration;
  }
  result.calibration = pooled.bins();
}

void compare_with_best(Evaluation& evaluation) {
  std::vector<MethodResult>& results = evaluation.results;
  const std::size_t metric = evaluation.compared_by;
  // The AUC of a random sample estimates that of all pairs. No other figure carries over.
  const auto comparable = [&](const MethodResult& result) {
    return !std::isnan(result.metrics[metric].value) &&
           (result.negatives == evaluation.negatives || evaluation.metrics[metric] == "auc");
  };
  const auto best = std::ranges::max_element(results, {}, [&](const MethodResult& result) {
    return comparable(result) ? result.metrics[metric].value : -1;
  });
  evaluation.best = best - results.begin();
  const Series leader = Series::of(best->trials, metric);
  for (MethodResult& result : results) {
    if (!comparable(result)) continue;
    result.difference =
        Series::of(result.trials, metric).add(leader, -1).estimate(evaluation.spread);
    if (evaluation.spread == Spread::none) continue;
    result.standing = result.difference.high < 0 ? Standing::worse : Standing::undecided;
    if (&result == &*best) result.standing = Standing::best;
  }
}

void add_remarks(Evaluation& evaluation) {
  std::vector<Message>& remarks = evaluation.remarks;
  const std::string links = counted(evaluation.mean_counts().test_links, "test link") +
                            (evaluation.splits.size() > 1 ? " per split" : "");
  std::vector<std::string> sampled;
  std::vector<std::string> undecided;
  std::vector<std::string> equal;
  for (const MethodResult& result : evaluation.results) {
    if (result.negatives != Negatives::all) sampled.push_back(result.method);
    if (result.standing != Standing::undecided) continue;
    // More test links would not part two names for one ranking.
    const bool same = result.difference.low == 0 && result.difference.high == 0;
    (same ? equal : undecided).push_back(result.method);
  }
  if (!sampled.empty()) {
    remarks.push_back(fmt::format(
        "{} ranked against a sample, with one non-link per test link. Precision in a sample is far "
        "higher than among all pairs, and it holds no author's own list for recall@k and mrr.",
        sampled.size() == evaluation.results.size()
            ? "Test links are"
            : "For " + listed(sampled) + ", test links are"));
  }
  if (evaluation.authors == Authors::active) {
    remarks.emplace_back(message(
        "{} picks the candidates by who has a test link, which a real forecast cannot know.",
        option("authors", "active")));
  }
  if (!equal.empty()) {
    equal.insert(equal.begin(), evaluation.results[evaluation.best].method);
    remarks.push_back(fmt::format("{} have exactly the same {}.", listed(equal),
                                  evaluation.metrics[evaluation.compared_by]));
  }
  if (evaluation.spread == Spread::none) {
    remarks.push_back(
        fmt::format("Only {}: too few to tell methods apart or to give intervals.", links));
  } else if (!undecided.empty()) {
    remarks.push_back(fmt::format(
        "{} are too few to tell {} apart from {} by {}.", links,
        evaluation.results[evaluation.best].method,
        undecided.size() > 3 ? counted(undecided.size(), "other method") : listed(undecided, "or"),
        evaluation.metrics[evaluation.compared_by]));
  }
}

}  // namespace

SplitCounts SplitCounts::of(std::string name, const Candidates& candidates) {
  return {std::move(name),  candidates.authors.size(),    candidates.training.graph.link_count(),
          candidates.count, candidates.test_links.size(), candidates.set_aside};
}

SplitCounts Evaluation::mean_counts() const {
  const auto mean = [&](auto count) {
    std::uint64_t sum = 0;
    for (const SplitCounts& split : splits) sum += std::invoke(count, split);
    return (sum + splits.size() / 2) / splits.size();
  };
  return {"mean",
          mean(&SplitCounts::authors),
          mean(&SplitCounts::training_links),
          mean(&SplitCounts::candidates),
          mean(&SplitCounts::test_links),
          {mean([](const SplitCounts& split) { return split.set_aside.newcomer; }),
           mean([](const SplitCounts& split) { return split.set_aside.unlinked; }),
           mean([](const SplitCounts& split) { return split.set_aside.other_kind; }),
           mean([](const SplitCounts& split) { return split.set_aside.filtered; })}};
}

void summarize_trials(Evaluation& evaluation, const EvaluateOptions& options) {
  evaluation.spread = spread_for(evaluation);
  bool any_sampled = false;
  for (MethodResult& result : evaluation.results) {
    estimate_metrics(result, evaluation.spread, metric_cases(evaluation, options.metrics));
    any_sampled |= result.negatives != Negatives::all;
  }
  const std::string usual = any_sampled ? "auc" : "ap";
  evaluation.compared_by =
      options.metrics.index(options.compare_by.empty() ? usual : options.compare_by);
  compare_with_best(evaluation);
  add_remarks(evaluation);
}

}  // namespace tiecast
