// Links are rare, so non-links are sampled. Keeping one with chance p multiplies the odds by 1/p,
// and each case carries the logarithm of that as an offset, so the fitted chances are unbiased.

#include "tiecast/methods/auto/examples.hpp"

#include <algorithm>
#include <numeric>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/methods/auto/ego_network.hpp"

namespace tiecast {
namespace {

struct SampledAuthor {
  NodeId id;
  float weight;
};

// Authors whose links came are few and tell most, so they are drawn more often than the others.
std::vector<SampledAuthor> sample_authors(const Window& window, Links links, Random& random) {
  constexpr std::size_t kLinkedAuthors = 2500;
  const Graph& past = window.past.data.graph;
  const KnownPairs known(window.past.data);
  std::vector<NodeId> linked;
  std::vector<NodeId> others;
  for (NodeId u = 0; u < past.node_count(); ++u) {
    if (past.degree(u) == 0) continue;
    const bool came = std::ranges::any_of(window.outcome.neighbors(u), [&](NodeId v) {
      return links == Links::repeat ? past.linked(u, v)
                                    : past.degree(v) > 0 && !known.contains(u, v);
    });
    (came ? linked : others).push_back(u);
  }
  std::vector<SampledAuthor> sample;
  const auto draw = [&](std::vector<NodeId>& among, std::size_t count, double unit) {
    random.shuffle(among);
    count = std::min(count, among.size());
    for (std::size_t i = 0; i < count; ++i) {
      sample.push_back({among[i], static_cast<float>(among.size() / (unit * count))});
    }
  };
  const double unit = std::max(1.0, static_cast<double>(linked.size()) / kLinkedAuthors);
  draw(linked, kLinkedAuthors, unit);
  draw(others, std::max<std::size_t>(sample.size() / 2, 300), unit);
  std::ranges::sort(sample, {}, &SampledAuthor::id);
  return sample;
}

ExampleList list_of(const EgoNetwork& ego, const Graph& outcome, Links links) {
  const NodeId u = ego.source();
  const Graph& past = ego.snapshot().data.graph;
  ExampleList list;
  for (const NodeId v : links == Links::repeat ? past.neighbors(u) : ego.retrieved()) {
    ego.all_features(v, list.features.emplace_back());
    list.labels.push_back(outcome.linked(u, v));
  }
  list.offsets.resize(list.labels.size());
  list.links = std::ranges::count_if(outcome.neighbors(u), [&](NodeId v) {
    return links == Links::repeat ? past.linked(u, v) : ego.is_stranger(v);
  });
  return list;
}

// Nearby and distant strangers are drawn apart, since the distant ones would crowd out the others.
UnretrievedCases sample_unretrieved(const EgoNetwork& ego, const Graph& outcome, float weight,
                                    Random& random) {
  constexpr int kDraws = 3;
  UnretrievedCases cases;
  cases.fill({.width = feature::quick_count});
  const auto add = [&](NodeId v, bool label) {
    if (!ego.is_stranger(v) || ego.is_retrieved(v)) return;
    Features features{};
    ego.quick_features(v, features);
    const double among = ego.is_nearby(v) ? ego.nearby().size() : outcome.node_count();
    cases[static_cast<std::size_t>(ego.reach(v))].add(features, label, weight,
                                                      static_cast<float>(std::log(among / kDraws)));
  };
  for (const NodeId v : outcome.neighbors(ego.source())) add(v, true);
  for (int draw = 0; draw < kDraws; ++draw) {
    const auto distant = static_cast<NodeId>(random.below(outcome.node_count()));
    if (!ego.is_nearby(distant) && !outcome.linked(ego.source(), distant)) add(distant, false);
    if (ego.nearby().empty()) continue;
    const NodeId near = ego.nearby()[random.below(ego.nearby().size())];
    if (!outcome.linked(ego.source(), near)) add(near, false);
  }
  return cases;
}

}  // namespace

WindowExamples collect_examples(const Window& window, const WindowPlan& plan, Links links,
                                EvidenceSet without, const Context& context) {
  const std::uint64_t seed = mix(context.seed, plan.cutoff);
  Random random(seed, "auto authors");
  const std::vector<SampledAuthor> authors = sample_authors(window, links, random);
  WindowExamples examples{plan, std::vector<ExampleList>(authors.size())};
  std::vector<UnretrievedCases> unretrieved(authors.size());
  std::vector<std::optional<EgoNetwork>> workers(worker_count(context));
  parallel_for(context, authors.size(), 32, [&](auto begin, auto end, unsigned worker) {
    if (!workers[worker]) workers[worker].emplace(window.past, without);
    EgoNetwork& ego = *workers[worker];
    for (std::size_t i = begin; i < end; ++i) {
      const auto [u, weight] = authors[i];
      ego.explore(u);
      ExampleList list = list_of(ego, window.outcome, links);
      list.weight = weight;
      const bool whole = plan.role == WindowPlan::Role::back_test;
      examples.lists[i] = whole ? std::move(list) : thinned(list, mix(seed, u));
      Random draws(seed, "auto strangers", u);
      if (links == Links::fresh) {
        unretrieved[i] = sample_unretrieved(ego, window.outcome, weight, draws);
      }
    }
  });
  examples.unretrieved.fill({.width = feature::quick_count});
  for (const UnretrievedCases& cases : unretrieved) {
    for (std::size_t reach = 0; reach < kReaches; ++reach)
      examples.unretrieved[reach].append(cases[reach], 0);
  }
  return examples;
}

ExampleList thinned(const ExampleList& list, std::uint64_t seed) {
  constexpr double kHead = 5;
  std::vector<std::size_t> order(list.labels.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) {
    const Features& features = list.features[i];
    return features[feature::walk] +
           features[std::size_t{feature::target_traits} + trait::recent_papers] / 2;
  });
  Random random(seed, "auto thinning");
  ExampleList kept{.weight = list.weight, .links = list.links};
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const std::size_t i = order[rank];
    const double chance = kHead / (kHead + rank);
    if (!list.labels[i] && !random.chance(chance)) continue;
    kept.features.push_back(list.features[i]);
    kept.labels.push_back(list.labels[i]);
    kept.offsets.push_back(list.offsets[i] - static_cast<float>(std::log(chance)));
  }
  return kept;
}

}  // namespace tiecast
