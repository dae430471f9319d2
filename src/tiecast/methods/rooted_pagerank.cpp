// The share of time that a walker who keeps returning to u spends at v. The walk is reversible, so
// one row gives both directions: pi_v(u) = pi_u(v) s_u / s_v.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tiecast/methods/families.hpp"
#include "tiecast/methods/view_method.hpp"
#include "tiecast/methods/walks/forward_push.hpp"
#include "tiecast/methods/walks/walk_model.hpp"
#include "tiecast/rank/head_check.hpp"

namespace tiecast {
namespace {

enum class PageRankMode { automatic, exact, fast, local };

struct PageRankSetting {
  double alpha;
  PageRankMode mode;
  double tolerance;

  [[nodiscard]] bool shares_work_with(const PageRankSetting& other) const {
    return mode <= PageRankMode::exact && other.mode <= PageRankMode::exact;
  }
};

// Metrics depend on the order of tiny scores. So the steps go as far as single precision does, and
// reach distant authors even where a small alpha converges sooner.
WalkSeries exact_series(std::span<const double> alphas) {
  return WalkSeries::of_inverses(alphas, 1e-7, 24);
}

// The sums are pi_v(u) / (1 - alpha), which stays within range whatever the weights.
WalkModel<float> swept_pagerank(const ViewedNetwork& network, std::span<const double> alphas) {
  const Graph& graph = network.graph;
  std::vector<float> shares(graph.node_count());
  for (NodeId v = 0; v < graph.node_count(); ++v) {
    if (graph.degree(v) > 0) shares[v] = static_cast<float>(1 / graph.strength(v));
  }
  std::vector<double> restarts;
  for (const double alpha : alphas) restarts.push_back(1 - alpha);
  return {network, std::move(shares), exact_series(alphas), std::move(restarts)};
}

// The budgets count links visited. Lists get half a second of work, or some seconds if they are
// filtered, or too few to repay the trial of an approximation. Metrics depend on the small scores
// too, and get some minutes. The budgets ignore the thread count, as results must.
bool is_exact(const ViewedNetwork& network, const PageRankSetting& setting, const Task& task) {
  if (setting.mode != PageRankMode::automatic) return setting.mode == PageRankMode::exact;
  constexpr double kFewRows = 300;
  const double rows = std::min<std::size_t>(task.rows, network.authors);
  const double sweep = 2.0 * network.graph.link_count() + network.graph.node_count();
  const double work = std::ceil(rows / BlockWalk<float>::kLanes) * sweep *
                      exact_series({&setting.alpha, 1}).steps();
  return work <= (!task.head_only ? 1e11 : rows <= kFewRows || task.filters ? 1e10 : 4e8);
}

// Pushes cost the same in a network of any size, but converge slowly where walks mix fast. There,
// a few sweeps over all links are quicker. A sample of lists shows which will do.
std::unique_ptr<Model> approximate_pagerank(const ViewedNetwork& network,
                                            const PageRankSetting& setting,
                                            const Selection& filters, const Context& context) {
  // A visit by a push costs about as much as this many by one lane of a sweep.
  constexpr double kPushCost = 60;
  const WalkModel<float> exact = swept_pagerank(network, {&setting.alpha, 1});
  const std::vector<NodeId> sample = sample_of_authors(network.links, filters);
  const auto few = std::span(sample).first(std::min<std::size_t>(sample.size(), 32));
  const HeadCheck check(exact.with(WalkSeries::relaxed(setting.alpha, 1e-7)), network.links,
                        filters, sample, context);
  const auto passes = [&](const Model& model) {
    if (check.missed_by(model, context) > kMostMissedInSample) return false;
    context.note(
        "Rooted PageRank is approximated, to keep about 99% of each author's exact top 10. "
        "mode=exact is slower.");
    return true;
  };

  constexpr double kUsualError = 3e-4;
  const double sweeps =
      2.0 * network.graph.link_count() * WalkSeries::relaxed(setting.alpha, kUsualError).steps();
  for (double tolerance = setting.tolerance; tolerance > 1e-8 && !few.empty(); tolerance /= 2) {
    auto local = std::make_unique<LocalPageRank>(network, setting.alpha, tolerance);
    if (kPushCost * local->visits_per_row(few) > sweeps) break;
    if (passes(*local)) return local;
  }
  for (const double error : {3 * kUsualError, kUsualError, kUsualError / 3, kUsualError / 50}) {
    auto swept =
        std::make_unique<WalkModel<float>>(exact.with(WalkSeries::relaxed(setting.alpha, error)));
    if (passes(*swept)) return swept;
  }
  return std::make_unique<WalkModel<float>>(exact);
}

std::unique_ptr<Model> fit_pagerank(const ViewedNetwork& network,
                                    std::span<const PageRankSetting> settings, const Task& task,
                                    const Context& context) {
  std::vector<double> alphas;
  for (const PageRankSetting& setting : settings) {
    if (is_exact(network, setting, task)) alphas.push_back(setting.alpha);
  }
  if (alphas.size() == settings.size())
    return std::make_unique<WalkModel<float>>(swept_pagerank(network, alphas));
  if (settings.size() > 1) return nullptr;
  const PageRankSetting& setting = settings.front();
  if (setting.mode != PageRankMode::local)
    return approximate_pagerank(network, setting, task.filters ? *task.filters : Selection(),
                                context);
  return std::make_unique<LocalPageRank>(network, setting.alpha, setting.tolerance);
}

}  // namespace

std::vector<MethodEntry> rooted_pagerank_methods() {
  return {
      {"rooted-pagerank", "How often a random walk that keeps restarting at one visits the other",
       with_view(
           {{"alpha", takes::real(0.001, 0.999),
             "the chance of following a link instead of restarting", "0.85"},
            {"mode", takes::one_of({"auto", "exact", "fast", "local"}),
             "exact, fast (99% of each top 10), local (to a tolerance), or auto to pick by size",
             "auto"},
            {"tolerance", takes::real(1e-10, 0.1), "local mode: smaller is slower and closer",
             "3e-5"}}),
       [](const MethodOptions& given) {
         const PageRankSetting setting{given.get("alpha"), given.get<PageRankMode>("mode"),
                                       given.get("tolerance")};
         return std::make_unique<FamilyMethod<PageRankSetting>>(given.view(), setting,
                                                                fit_pagerank);
       }}};
}

}  // namespace tiecast
