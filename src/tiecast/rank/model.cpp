#include "tiecast/rank/model.hpp"

#include <algorithm>
#include <utility>

#include "tiecast/base/parallel.hpp"
#include "tiecast/rank/scorer_pool.hpp"

namespace tiecast {

void Scorer::score_pairs(std::span<const Pair> pairs, std::span<double> scores) {
  std::vector<NodeId> sources;
  NodeId highest = 0;
  for (const Pair pair : pairs) {
    if (sources.empty() || sources.back() != pair.u) sources.push_back(pair.u);
    highest = std::max(highest, pair.v);
  }
  std::ranges::fill(scores, kUnscored);
  std::vector<bool> wanted(highest + 1);
  score_rows(sources, {.upper_only = true}, [&](const Row& row) {
    const auto own = std::ranges::equal_range(pairs, row.source, {}, &Pair::u);
    const std::span<double> found = scores.subspan(row.setting * pairs.size());
    for (const Pair pair : own) wanted[pair.v] = true;
    for (std::size_t i = 0; i < row.targets.size(); ++i) {
      const NodeId v = row.targets[i];
      if (v > highest || !wanted[v]) continue;
      auto at = std::ranges::lower_bound(own, Pair{row.source, v});
      for (; at != own.end() && at->v == v; ++at) found[at - pairs.begin()] = row.scores[i];
    }
    for (const Pair pair : own) wanted[pair.v] = false;
  });
}

void for_each_row(const Model& model, std::span<const NodeId> sources, const RowRequest& request,
                  const Context& context, FunctionRef<void(const Row&, unsigned)> sink) {
  ScorerPool scorers(model, context);
  Progress progress(context, "Scoring", sources.size());
  parallel_for(context, sources.size(), model.block_size(), [&](auto begin, auto end, auto worker) {
    scorers[worker].score_rows(sources.subspan(begin, end - begin), request,
                               [&](const Row& row) { sink(row, worker); });
    progress.advance(end - begin);
  });
}

std::vector<double> score_pairs(const Model& model, std::span<const Pair> pairs,
                                const Context& context) {
  std::vector<std::pair<Pair, std::size_t>> order(pairs.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    order[i] = {{std::min(pairs[i].u, pairs[i].v), std::max(pairs[i].u, pairs[i].v)}, i};
  }
  std::sort(order.begin(), order.end());
  std::vector<Pair> sorted;
  std::vector<std::size_t> row_starts;
  for (const auto& [pair, position] : order) {
    if (sorted.empty() || sorted.back().u != pair.u) row_starts.push_back(sorted.size());
    sorted.push_back(pair);
  }
  const std::size_t rows = row_starts.size();
  row_starts.push_back(sorted.size());

  std::vector<double> scores(pairs.size() * model.settings());
  ScorerPool scorers(model, context);
  Progress progress(context, "Scoring pairs", rows);
  parallel_for(context, rows, model.block_size(), [&](auto begin, auto end, auto worker) {
    const std::size_t first = row_starts[begin];
    const std::size_t count = row_starts[end] - first;
    std::vector<double> block(count * model.settings());
    scorers[worker].score_pairs(std::span(sorted).subspan(first, count), block);
    for (std::size_t i = 0; i < block.size(); ++i)
      scores[i / count * pairs.size() + order[first + i % count].second] = block[i];
    progress.advance(end - begin);
  });
  return scores;
}

}  // namespace tiecast
