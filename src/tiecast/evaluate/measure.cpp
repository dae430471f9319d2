// The test links are scored first. Then each row's non-links are counted into the intervals between
// those scores.
#include "tiecast/evaluate/measure.hpp"

#include <algorithm>
#include <deque>
#include <memory>
#include <utility>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/evaluate/row_counter.hpp"
#include "tiecast/graph/statistics/paths.hpp"

namespace tiecast {
namespace {

std::vector<double> checked_scores(const Model& model, std::span<const Pair> pairs,
                                   const Context& context) {
  std::vector<double> scores = score_pairs(model, pairs, context);
  std::vector<ScoreKey> keys;
  fill_keys(scores, keys);
  return scores;
}

// The metrics of authors' own lists, summed by group.
struct OwnListSums {
  explicit OwnListSums(const MetricSet& metrics)
      : sums(kAuthorGroups, std::vector<double>(metrics.own_list_count())) {}

  [[nodiscard]] double mean(std::size_t metric, const GroupWeights& weights) const {
    double sum = 0;
    double count = 0;
    for (unsigned g = 0; g < kAuthorGroups; ++g) {
      sum += weights[g] * sums[g][metric];
      count += weights[g] * authors[g];
    }
    return count > 0 ? sum / count : kUndefined;
  }

  std::vector<std::vector<double>> sums;
  std::array<double, kAuthorGroups> authors{};
};

Measurement summarize_tally(const Tally& tally, const OwnListSums& own,
                            std::span<const double> link_scores, const MeasureOptions& options,
                            const Context& context) {
  const auto metrics_of = [&](const std::vector<Step>& steps, const GroupWeights& weights) {
    std::vector<double> values = ranking_metrics(steps, options.metrics);
    for (std::size_t i = 0; i < options.metrics.own_list_count(); ++i) {
      values.push_back(own.mean(i, weights));
    }
    return values;
  };
  GroupWeights once;
  once.fill(1);
  Measurement result{.steps = tally.steps()};
  result.metrics = metrics_of(result.steps, once);
  result.unscored_links = std::ranges::count(link_scores, kUnscored);
  if (options.threshold) {
    result.confusion = confusion_at(result.steps, key_score(score_key(*options.threshold)));
  }

  // Draws are shifted by the little that merging steps changes in each metric.
  const std::vector<double> merged = metrics_of(tally.resampled_steps(once), once);
  result.draws.resize(options.draws);
  parallel_for(context, options.draws, 50, [&](std::size_t begin, std::size_t end, unsigned) {
    for (std::size_t draw = begin; draw < end; ++draw) {
      Random random(options.draw_seed, "bootstrap", draw);
      GroupWeights weights{};
      for (unsigned i = 0; i < kAuthorGroups; ++i) ++weights[random.below(kAuthorGroups)];
      result.draws[draw] = metrics_of(tally.resampled_steps(weights), weights);
      for (std::size_t i = 0; i < merged.size(); ++i) {
        result.draws[draw][i] += result.metrics[i] - merged[i];
      }
    }
  });
  return result;
}

// All that one set of candidates gathers from the rows.
class RowPass {
 public:
  RowPass(const Candidates& candidates, std::span<const double> link_scores, bool chances,
          const MeasureOptions& options, unsigned workers)
      : pairs_(candidates),
        link_scores_(link_scores),
        chances_(chances),
        options_(options),
        tally_(candidates, link_scores, options.threshold),
        counters_(workers),
        width_(options.metrics.own_list_count()),
        by_author_(candidates.eligible.size() * width_) {}

  [[nodiscard]] unsigned group(NodeId author) const { return tally_.group(author); }

  void add(const Row& row, unsigned worker) {
    auto& counter = counters_[worker];
    if (!counter) counter = std::make_unique<RowCounter>(pairs_, tally_, chances_);
    counter->count_pairs(row);
    const std::uint32_t links = pairs_.test.degree(row.source);
    if (links == 0 || !options_.own_lists) return;
    const MetricSet& metrics = options_.metrics;
    const double depth = metrics.recall_at.empty() ? 1 : std::ranges::max(metrics.recall_at);
    add_own_list_metrics(counter->own_list(row, depth), links, metrics,
                         std::span(by_author_).subspan(row.source * width_, width_));
  }

  Measurement finish(const Context& context) {
    Calibration calibration;
    for (const auto& counter : counters_) {
      if (counter) calibration += counter->finish();
    }
    OwnListSums own(options_.metrics);
    for (const NodeId u : pairs_.authors) {
      if (pairs_.test.degree(u) == 0 || !options_.own_lists) continue;
      ++own.authors[group(u)];
      for (std::size_t i = 0; i < width_; ++i) own.sums[group(u)][i] += by_author_[u * width_ + i];
    }
    Measurement result = summarize_tally(tally_, own, link_scores_, options_, context);
    if (chances_) {
      for (const double chance : link_scores_) calibration.add(key_score(score_key(chance)), true);
      result.calibration = calibration;
    }
    return result;
  }

 private:
  const Candidates& pairs_;
  std::span<const double> link_scores_;
  bool chances_;
  const MeasureOptions& options_;
  Tally tally_;
  std::vector<std::unique_ptr<RowCounter>> counters_;
  std::size_t width_;
  std::vector<double> by_author_;
};

}  // namespace

std::vector<Measurement> measure_each(const Model& whole_model, std::span<const Candidates> sets,
                                      const MeasureOptions& options, const Context& context) {
  const std::vector<NodeId>& authors = sets.front().authors;
  const std::unique_ptr<Model> narrowed =
      2 * authors.size() < sets.front().eligible.size() ? whole_model.among(authors) : nullptr;
  const Model& model = narrowed ? *narrowed : whole_model;
  std::vector<Pair> links;
  for (const Candidates& set : sets) {
    links.insert(links.end(), set.test_links.begin(), set.test_links.end());
  }
  const std::vector<double> link_scores = checked_scores(model, links, context);
  std::deque<RowPass> passes;
  for (std::span<const double> rest = link_scores;
       passes.size() < model.settings() * sets.size();) {
    const Candidates& set = sets[passes.size() % sets.size()];
    passes.emplace_back(set, rest.first(set.test_links.size()), model.gives_chances(), options,
                        worker_count(context));
    rest = rest.subspan(set.test_links.size());
  }

  // A block of walks costs as much as its farthest-reaching root, so the authors of small
  // components share blocks of their own.
  const Graph& graph = sets.front().training.graph;
  const IdLists components = connected_components(graph);
  std::vector<std::uint8_t> in_giant(graph.node_count());
  for (const NodeId u : components[0]) in_giant[u] = 1;

  // Only an author with a test link needs their own list, and so their whole row.
  for (const bool whole : {true, false}) {
    std::vector<NodeId> sources;
    for (const NodeId u : authors) {
      const auto has_link = [&](const Candidates& set) { return set.test.degree(u) > 0; };
      if ((options.own_lists && std::ranges::any_of(sets, has_link)) == whole) sources.push_back(u);
    }
    std::ranges::stable_sort(
        sources, {}, [&](NodeId u) { return std::pair(in_giant[u], passes.front().group(u)); });
    for_each_row(model, sources, {.upper_only = !whole}, context,
                 [&](const Row& row, unsigned worker) {
                   for (std::size_t i = 0; i < sets.size(); ++i)
                     passes[row.setting * sets.size() + i].add(row, worker);
                 });
  }
  std::vector<Measurement> results;
  results.reserve(passes.size());
  for (RowPass& pass : passes) results.push_back(pass.finish(context));
  return results;
}

Measurement measure_all(const Model& model, const Candidates& candidates,
                        const MeasureOptions& options, const Context& context) {
  return std::move(measure_each(model, {&candidates, 1}, options, context).front());
}

std::vector<Measurement> measure_sample(const Model& model, const Candidates& candidates,
                                        std::span<const Pair> non_links,
                                        const MeasureOptions& options, const Context& context) {
  // One call, so that a row which holds both kinds is made once.
  std::vector<Pair> pairs(non_links.begin(), non_links.end());
  pairs.insert(pairs.end(), candidates.test_links.begin(), candidates.test_links.end());
  const std::vector<double> scores = checked_scores(model, pairs, context);
  std::vector<Measurement> results;
  for (std::size_t setting = 0; setting < model.settings(); ++setting) {
    const auto own = std::span(scores).subspan(setting * pairs.size(), pairs.size());
    const auto link_scores = own.subspan(non_links.size());
    Tally tally(candidates, link_scores, options.threshold);
    std::vector<std::vector<std::size_t>> by_group(kAuthorGroups);
    for (std::size_t i = 0; i < non_links.size(); ++i)
      by_group[tally.group(pairs[i].u)].push_back(i);
    Tally::Counter counter(tally);
    for (const auto& group : by_group) {
      for (const std::size_t i : group) counter.add(pairs[i].u, std::array{score_key(own[i])}, 0);
    }
    counter.flush();
    results.push_back(
        summarize_tally(tally, OwnListSums(options.metrics), link_scores, options, context));
  }
  return results;
}

std::vector<double> chance_metrics(const Candidates& candidates, bool sampled,
                                   const MetricSet& metrics) {
  const auto links = static_cast<double>(candidates.test_links.size());
  const double non_links = sampled ? links : static_cast<double>(candidates.non_links());
  std::vector<double> values = ranking_metrics(std::array{Step{0, links, non_links}}, metrics);
  // Guesses do not tie, so some test links land above the k-th non-link.
  const std::size_t first_hits = values.size() - metrics.hits_at.size();
  for (std::size_t i = 0; i < metrics.hits_at.size(); ++i) {
    values[first_hits + i] += metrics.hits_at[i] / (non_links + 1);
  }
  std::vector<double> sums(metrics.own_list_count());
  double authors = 0;
  for (const NodeId u : candidates.authors) {
    const double own = candidates.test.degree(u);
    if (own == 0 || sampled) continue;
    add_own_list_metrics(std::array{Step{0, own, candidates.list_length[u] - own}}, own, metrics,
                         sums);
    ++authors;
  }
  for (const double sum : sums) values.push_back(sampled ? kUndefined : sum / authors);
  return values;
}

}  // namespace tiecast
