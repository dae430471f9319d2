#include "tiecast/rank/ranking.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <optional>
#include <unordered_map>
#include <utility>

#include "tiecast/base/aligned.hpp"
#include "tiecast/base/prefetch.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/rank/scorer_pool.hpp"
#include "tiecast/rank/top_k.hpp"

namespace tiecast {
namespace {

// Under a limit on appearances, a list is chosen from this many times as many pairs. The best pairs
// overall look deeper still if they have to, as far as memory is small.
constexpr std::size_t kDepthForLimit = 10;
constexpr std::size_t kMostPairsHeld = 2'000'000;

struct alignas(kAlignment) RankingWorker {
  TopK best;
  std::optional<LinkFilter> filter;
  std::vector<Prediction> contenders;

  LinkFilter& filter_for(NodeId source, const Graph& known, Links links) {
    if (!filter) filter.emplace(known, links);
    filter->select(source);
    return *filter;
  }
};

std::uint64_t pair_key(std::uint64_t one_hash, std::uint64_t other_hash) {
  return mix(one_hash + other_hash);
}

void raise_to(std::atomic<double>& floor, double value) {
  for (double seen = floor; seen < value && !floor.compare_exchange_weak(seen, value);) {
  }
}

// The rows most likely to hold the best pairs come first, so that the floor rises early.
// The others keep their order, which is kind to the cache.
std::vector<NodeId> promising_first(NodeId authors, std::span<const double> bounds,
                                    std::size_t count) {
  std::vector<NodeId> order(authors);
  std::iota(order.begin(), order.end(), 0);
  if (bounds.empty()) return order;
  constexpr std::size_t kStride = 16;
  std::vector<double> sample;
  for (std::size_t u = 0; u < authors; u += kStride) sample.push_back(bounds[u]);
  const auto cut = sample.begin() + std::min(sample.size() - 1, (count + 256) / kStride);
  std::nth_element(sample.begin(), cut, sample.end(), std::greater());
  std::ranges::stable_partition(order, [&](NodeId u) { return bounds[u] > *cut; });
  return order;
}

std::vector<NodeId> targets_of(std::span<const Prediction> predictions) {
  std::vector<NodeId> targets(predictions.size());
  std::ranges::transform(predictions, targets.begin(), &Prediction::target);
  return targets;
}

/// The wanted targets that reach the row's `count`-th best own score. Only they need a tie key.
template <class Wanted>
void find_contenders(const Row& row, std::size_t count, Wanted wanted,
                     std::vector<Prediction>& found) {
  const auto narrow = [&] {
    if (count == 0 || found.size() <= count) return kUnscored;
    std::ranges::nth_element(found, found.begin() + (count - 1), std::greater(),
                             &Prediction::score);
    const double lowest = just_below(found[count - 1].score);
    std::erase_if(found, [&](const Prediction& pair) { return pair.score < lowest; });
    return lowest;
  };
  found.clear();
  double floor = kUnscored;
  for (std::size_t i = 0, kept = count; i < row.targets.size(); ++i) {
    if (row.own[i] < floor || !wanted(row.targets[i])) continue;
    found.push_back({row.source, row.targets[i], row.own[i]});
    if (found.size() / 3 < kept) continue;
    floor = narrow();
    kept = found.size();
  }
  narrow();
}

}  // namespace

bool Selection::allows(NodeId source, NodeId target) const {
  if (!active.empty() && !active[target]) return false;
  if (!targets.empty() && !targets[target]) return false;
  if (!home.empty() && !home[source] && !home[target]) return false;
  return groups.empty() || std::ranges::none_of(groups[source], [&](std::uint32_t group) {
           return std::ranges::binary_search(groups[target], group);
         });
}

Ranking::Ranking(const Model& model, const Dataset& data, Selection selection,
                 const Context& context)
    : model_(model),
      context_(context),
      known_(data.graph),
      selection_(std::move(selection)),
      names_(data.names),
      people_(data.people) {}

std::uint64_t Ranking::tie_key(NodeId u, NodeId v) const {
  return pair_key(hash_text(names_[u], context_.seed), hash_text(names_[v], context_.seed));
}

std::vector<Prediction> Ranking::top_pairs(std::size_t count, Shard shard) const {
  if (selection_.at_most == 0) return best_pairs(count, shard);
  for (std::size_t depth = kDepthForLimit * count;; depth *= kDepthForLimit) {
    std::vector<Prediction> pairs = best_pairs(depth, shard);
    const bool all = pairs.size() < depth;
    std::unordered_map<NodeId, std::size_t> appearances;
    std::size_t kept = 0;
    for (const Prediction pair : pairs) {
      if (kept == count ||
          std::max(appearances[pair.source], appearances[pair.target]) == selection_.at_most)
        continue;
      ++appearances[pair.source];
      ++appearances[pair.target];
      pairs[kept++] = pair;
    }
    pairs.resize(kept);
    if (all || kept == count || depth > kMostPairsHeld) return pairs;
  }
}

std::vector<Prediction> Ranking::best_pairs(std::size_t count, Shard shard) const {
  const std::vector<double> bounds =
      selection_.links == Links::fresh ? model_.new_link_bounds() : std::vector<double>();
  std::vector<NodeId> order = promising_first(known_.node_count(), bounds, count);
  // Interleaved, since the rows of low ids hold more pairs.
  if (shard.count > 1)
    std::erase_if(order, [&](NodeId u) { return u % shard.count != shard.index; });
  std::vector<RankingWorker> workers(worker_count(context_), {TopK(count), {}});
  std::atomic<double> shared_floor = kUnscored;

  const auto collect = [&](const Row& row, RankingWorker& worker) {
    const NodeId u = row.source;
    if (row.targets.empty()) return;
    const LinkFilter& filter = worker.filter_for(u, known_, selection_.links);
    const double floor = shared_floor;
    for (std::size_t i = 0; i < row.targets.size(); ++i) {
      const NodeId v = row.targets[i];
      const double score = row.scores[i];
      if (score < floor || score < worker.best.floor() || v <= u || !filter.wants(v)) continue;
      if (!selection_.active.empty() && !selection_.active[v]) continue;
      // Someone from home comes first.
      const bool guest = !selection_.home.empty() && !selection_.home[u];
      if (allows(u, v) && !(guest && allows(v, u))) {
        worker.best.offer({u, v, score}, tie_key(u, v));
      } else if (allows(v, u)) {
        worker.best.offer({v, u, score}, tie_key(u, v));
      }
    }
    raise_to(shared_floor, worker.best.floor());
  };

  ScorerPool scorers(model_, context_);
  Progress progress(context_, "Ranking", order.size());
  const std::size_t block_size = model_.block_size();
  const std::size_t grain = block_size * (bounds.empty() ? 1 : 4);
  parallel_for(context_, order.size(), grain, [&](auto begin, auto end, unsigned worker) {
    std::vector<NodeId> block;
    for (std::size_t i = begin; i < end;) {
      RowRequest request = request_for({}, 0);
      request.upper_only = true;
      request.floor = shared_floor;
      for (block.clear(); i < end && block.size() < block_size; ++i) {
        const NodeId u = order[i];
        if (!selection_.active.empty() && !selection_.active[u]) continue;
        if (bounds.empty() || bounds[u] >= request.floor) block.push_back(u);
      }
      if (block.empty()) continue;
      scorers[worker].score_rows(block, request,
                                 [&](const Row& row) { collect(row, workers[worker]); });
    }
    progress.advance(end - begin);
  });
  TopK best(count);
  for (RankingWorker& worker : workers) best.absorb(worker.best);
  return best.take();
}

std::vector<Prediction> Ranking::best_of(std::span<const Prediction> pairs,
                                         std::size_t count) const {
  TopK best(count);
  for (const Prediction& pair : pairs) best.offer(pair, tie_key(pair.source, pair.target));
  return best.take();
}

RowRequest Ranking::request_for(std::span<const NodeId> sources, std::size_t count) const {
  if (selection_.links == Links::repeat) return {.linked_only = true};
  if (selection_.restricts() || count == 0) return {};
  std::size_t lookalikes = 0;
  for (const NodeId u : people_.lookalikes.empty() ? sources.first(0) : sources)
    lookalikes = std::max(lookalikes, people_.lookalikes.size_of(u));
  return {.best = count + lookalikes};
}

void Ranking::own_lists(std::span<const NodeId> sources, std::size_t count,
                        FunctionRef<void(const List&)> sink) const {
  if (selection_.at_most == 0) return best_lists(sources, count, model_.gives_reasons(), sink);
  // The best pairs of all lists choose first, so the order of the sources favours nobody.
  std::vector<Prediction> pairs;
  best_lists(sources, kDepthForLimit * count, false, [&](const List& list) {
    std::ranges::copy(list.predictions, std::back_inserter(pairs));
  });
  std::ranges::stable_sort(pairs, std::greater(),
                           [](const Prediction& pair) { return static_cast<float>(pair.score); });
  std::unordered_map<NodeId, std::size_t> appearances;
  std::unordered_map<NodeId, List> lists;
  for (const Prediction& pair : pairs) {
    std::vector<Prediction>& own = lists[pair.source].predictions;
    if (own.size() == count || appearances[pair.target] == selection_.at_most) continue;
    ++appearances[pair.target];
    own.push_back(pair);
  }
  pairs.clear();
  for (const NodeId source : sources)
    std::ranges::copy(lists[source].predictions, std::back_inserter(pairs));
  std::vector<std::string> reasons;
  if (model_.gives_reasons()) reasons = reasons_for(model_, pairs, context_);
  for (auto reason = reasons.begin(); const NodeId source : sources) {
    List& list = lists[source];
    while (!reasons.empty() && list.reasons.size() < list.predictions.size())
      list.reasons.push_back(std::move(*reason++));
    sink(list);
  }
}

void Ranking::best_lists(std::span<const NodeId> sources, std::size_t count, bool with_reasons,
                         FunctionRef<void(const List&)> sink) const {
  std::vector<RankingWorker> workers(worker_count(context_), {TopK(count), {}});
  // For many lists, one pass over the names is cheaper than a look at each contender's.
  std::vector<std::uint64_t> hashes(sources.size() > names_.size() / 64 ? names_.size() : 0);
  parallel_for(context_, hashes.size(), 4096, [&](auto begin, auto end, unsigned) {
    for (std::size_t v = begin; v < end; ++v) hashes[v] = hash_text(names_[v], context_.seed);
  });
  const auto key = [&](NodeId u, NodeId v) {
    return hashes.empty() ? tie_key(u, v) : pair_key(hashes[u], hashes[v]);
  };
  const auto list_of = [&](const Row& row, RankingWorker& worker) {
    const NodeId u = row.source;
    const LinkFilter& filter = worker.filter_for(u, known_, selection_.links);
    const auto wanted = [&](NodeId v) { return filter.wants(v) && allows(u, v); };
    find_contenders(row, count, wanted, worker.contenders);
    if (!hashes.empty()) prefetch_each(hashes, targets_of(worker.contenders));
    for (const Prediction& pair : worker.contenders) {
      worker.best.offer(pair, key(u, pair.target));
    }
    return worker.best.take();
  };

  ScorerPool scorers(model_, context_);
  Progress progress(context_, "Ranking", sources.size());
  const std::size_t block_size = model_.block_size();
  const std::size_t blocks_per_worker =
      std::clamp<std::size_t>(2048 / std::max<std::size_t>(count, 1), 2, 64);
  const std::size_t batch_size = block_size * blocks_per_worker * workers.size();
  for (std::size_t first = 0; first < sources.size(); first += batch_size) {
    const auto batch = sources.subspan(first, std::min(batch_size, sources.size() - first));
    std::vector<List> lists(batch.size());
    parallel_for(context_, batch.size(), block_size, [&](auto begin, auto end, unsigned worker) {
      const auto block = batch.subspan(begin, end - begin);
      Scorer& scorer = scorers[worker];
      List* list = &lists[begin];
      scorer.score_rows(block, request_for(block, count), [&](const Row& row) {
        list->predictions = list_of(row, workers[worker]);
        if (with_reasons) {
          list->reasons = scorer.reasons(row.source, targets_of(list->predictions));
        }
        ++list;
      });
      progress.advance(block.size());
    });
    for (const List& list : lists) sink(list);
  }
}

std::vector<std::string> reasons_for(const Model& model, std::span<const Prediction> predictions,
                                     const Context& context) {
  std::vector<std::string> reasons(predictions.size());
  // In order of source, since a scorer keeps its last row.
  std::vector<std::size_t> order(predictions.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return predictions[i].source; });
  ScorerPool scorers(model, context);
  parallel_for(context, order.size(), 64, [&](auto begin, auto end, unsigned worker) {
    for (std::size_t i = begin; i < end; ++i) {
      const Prediction& prediction = predictions[order[i]];
      reasons[order[i]] = scorers[worker].reasons(prediction.source, {&prediction.target, 1})[0];
    }
  });
  return reasons;
}

}  // namespace tiecast
