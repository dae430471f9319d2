#include "tiecast/methods/auto/windows.hpp"

#include <algorithm>

#include "tiecast/base/random.hpp"
#include "tiecast/graph/view.hpp"

namespace tiecast::forecaster {
namespace {

// The windows are folds of one partition, so that nothing in the back-test labels another window.
std::vector<bool> fold_of(std::size_t count, int fold, const Context& context) {
  constexpr std::uint64_t kFolds = 10;
  Random random(context.seed, "auto folds");
  std::vector<bool> inside(count);
  for (std::size_t i = 0; i < count; ++i)
    inside[i] = static_cast<int>(random.below(kFolds)) == fold;
  return inside;
}

Window hidden_links_window(const Dataset& data, int fold, const Context& context) {
  const std::vector<Link> links = data.graph.links();
  const std::vector<bool> in_fold = fold_of(links.size(), fold, context);
  std::vector<Link> kept;
  std::vector<Link> hidden;
  for (std::size_t i = 0; i < links.size(); ++i) (in_fold[i] ? hidden : kept).push_back(links[i]);
  return {History::of_network(data, Graph::from_links(data.author_count(), kept)),
          Graph::from_links(data.author_count(), hidden)};
}

}  // namespace

std::vector<WindowPlan> plan_dated_windows(YearRange years, int horizon) {
  const int span = years.last - years.first;
  // A longer outcome would leave too little before it.
  const int step = std::min({horizon, std::max(3, span / 2), span});
  if (step < 1) return {};
  // The last year alone shows the present level, and the latest authors.
  std::vector<WindowPlan> plans{{years.last - 1, 1}};
  if (step > 1) plans.push_back({years.last - step, step});
  if (years.last - 2 * step > years.first) plans.push_back({years.last - 2 * step, step});
  return plans;
}

std::vector<WindowPlan> plan_hidden_windows(std::uint64_t link_count) {
  // A small network gives few hidden links at a time, so it gets more draws.
  const int draws = std::clamp<std::uint64_t>(60000 / (link_count + 1), 1, 4);
  std::vector<WindowPlan> plans;
  for (int draw = 1; draw <= draws; ++draw) plans.push_back({draw});
  return plans;
}

Window window_of(const Dataset& data, WindowPlan plan, const Context& context) {
  if (!data.corpus) return hidden_links_window(data, plan.cutoff, context);
  std::vector<bool> known;
  std::vector<bool> next;
  if (plan.years == 0) {
    known = next = fold_of(data.corpus->paper_count(), plan.cutoff, context);
    known.flip();
  } else {
    // An undated paper may be from either side, so it is on neither.
    for (const int year : data.corpus->years) {
      known.push_back(year != kNoYear && year <= plan.cutoff);
      next.push_back(year > plan.cutoff && year <= plan.cutoff + plan.years);
    }
  }
  return {History::of_papers(data, known,
                             plan.years > 0 ? std::optional(plan.cutoff) : std::nullopt, context),
          project_papers(select_papers(*data.corpus, next, {}), data.author_count(), data.max_team,
                         {View::weighted}, context.silent())};
}

}  // namespace tiecast::forecaster
