#include "tiecast/rank/ranking.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>
#include <optional>
#include <unordered_map>
#include <utility>

#include "tiecast/base/aligned.hpp"
#include "tiecast/base/prefetch.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/base/tabulate.hpp"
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
  std::size_t keys = 0;
  bool has_hashes = false;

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

/// Takes out about `count` of the authors, those with the highest bounds. It may be none where many
/// tie.
std::vector<NodeId> take_most_promising(std::vector<NodeId>& authors,
                                        std::span<const double> bounds, std::size_t count) {
  if (bounds.empty() || authors.size() < 2 * count) return std::exchange(authors, {});
  const std::size_t stride = count / 32;
  std::vector<double> sample;
  for (std::size_t i = 0; i < authors.size(); i += stride) sample.push_back(bounds[authors[i]]);
  const auto cut = sample.begin() + count / stride;
  std::nth_element(sample.begin(), cut, sample.end(), std::greater());
  std::vector<NodeId> taken;
  std::erase_if(authors, [&, least = *cut](NodeId u) {
    if (bounds[u] <= least) return false;
    taken.emplace_back() = u;
    return true;
  });
  return taken;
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

std::vector<std::uint64_t> Ranking::name_hashes(const Context& context) const {
  const auto hash = [&](std::size_t v) { return hash_text(names_[v], context.seed); };
  return tabulate(names_.size(), hash, context);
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

// The rows of the most promising authors give a floor, which rules most others out. Who is searched
// follows from finished rounds alone, so even bounds that are estimates give one result.
std::vector<Prediction> Ranking::best_pairs(std::size_t count, Shard shard) const {
  const std::vector<double> bounds =
      selection_.links == Links::fresh ? model_.new_link_bounds(context_) : std::vector<double>();
  std::vector<NodeId> authors;
  authors.reserve(known_.node_count() / shard.count + 1);
  // Interleaved, since the rows of low ids hold more pairs.
  for (std::size_t u = shard.index; u < known_.node_count(); u += shard.count) {
    if (selection_.active.empty() || selection_.active[u]) authors.push_back(u);
  }

  // Where many pairs tie, one pass over the names is cheaper than a look at each pair's.
  std::vector<std::uint64_t> hashes;
  std::once_flag hashed;
  const auto key = [&](NodeId u, NodeId v, RankingWorker& worker) {
    if (!worker.has_hashes) {
      if (++worker.keys < names_.size() / 8) return tie_key(u, v);
      std::call_once(hashed, [&] { hashes = name_hashes({.seed = context_.seed, .threads = 1}); });
      worker.has_hashes = true;
    }
    return pair_key(hashes[u], hashes[v]);
  };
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
      const std::uint64_t tie = key(u, v, worker);
      if (!worker.best.may_take(score, tie)) continue;
      // Someone from home comes first.
      const bool guest = !selection_.home.empty() && !selection_.home[u];
      if (allows(u, v) && !(guest && allows(v, u))) {
        worker.best.offer({u, v, score}, tie);
      } else if (allows(v, u)) {
        worker.best.offer({v, u, score}, tie);
      }
    }
    raise_to(shared_floor, worker.best.floor());
  };

  ScorerPool scorers(model_, context_);
  Progress progress(context_, "Ranking", authors.size());
  TopK best(count);
  for (std::size_t few = 128; !authors.empty(); few *= 3) {
    const std::vector<NodeId> round = take_most_promising(authors, bounds, few);
    parallel_for(
        context_, round.size(), model_.block_size(), [&](auto begin, auto end, auto worker) {
          RowRequest request = request_for({}, 0);
          request.upper_only = true;
          request.floor = shared_floor;
          scorers[worker].score_rows(std::span(round).subspan(begin, end - begin), request,
                                     [&](const Row& row) { collect(row, workers[worker]); });
          progress.advance(end - begin);
        });
    for (RankingWorker& worker : workers) best.absorb(worker.best);
    const double floor = best.floor();
    raise_to(shared_floor, floor);
    std::size_t kept = 0;
    for (const NodeId u : authors) {
      authors[kept] = u;
      kept += static_cast<std::size_t>(bounds[u] >= floor);
    }
    authors.resize(kept);
  }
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
  const bool fresh = selection_.links == Links::fresh;
  if (selection_.restricts() || count == 0) return {.unlinked_only = fresh};
  std::size_t lookalikes = 0;
  for (const NodeId u : people_.lookalikes.empty() ? sources.first(0) : sources)
    lookalikes = std::max(lookalikes, people_.lookalikes.size_of(u));
  return {.best = count + lookalikes, .unlinked_only = fresh};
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
  const std::vector<std::uint64_t> hashes =
      sources.size() > names_.size() / 64 ? name_hashes(context_) : std::vector<std::uint64_t>();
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
