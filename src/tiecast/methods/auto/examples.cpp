// Links are rare, so authors and non-links are sampled, and each case is weighted by the inverse of
// its chance to be drawn. The weighted likelihood then estimates that of all pairs.

#include "tiecast/methods/auto/examples.hpp"

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/random.hpp"

namespace tiecast::forecaster {
namespace {

/// Beyond this many authors with a link to learn from, more changed no weight that matters.
constexpr std::size_t kSampledAuthors = 1500;
/// For each author and kind of pair, about so many non-links are kept.
constexpr ByPairKind<double> kNonLinks{20, 4, 8};

struct SampledAuthor {
  NodeId id;
  float weight;
};

std::vector<SampledAuthor> sample_authors(const Graph& past, std::span<const float> links,
                                          const PairModel& guide, Random& random) {
  std::vector<NodeId> linked;
  std::vector<NodeId> others;
  for (NodeId u = 0; u < past.node_count(); ++u) {
    if (past.degree(u) > 0) (links[u] > 0 ? linked : others).push_back(u);
  }
  const double share =
      std::min(1.0, 1.0 * kSampledAuthors / std::max<std::size_t>(linked.size(), 1));
  // Each pair is in two rows.
  const double unit = std::min(1.0, 0.5 / share);
  std::vector<SampledAuthor> sample;
  for (const NodeId u : linked) {
    if (random.chance(share)) sample.push_back({u, static_cast<float>(unit)});
  }
  // Of the others, mostly those of whom a link was expected.
  const auto promise = [&](NodeId u) { return std::exp(0.5 * guide.author_terms[u]); };
  double total = 0;
  for (const NodeId u : others) total += promise(u);
  const double wanted = std::max<std::size_t>(sample.size(), 400);
  for (const NodeId u : others) {
    const double chance = std::min(1.0, wanted * promise(u) / total);
    if (random.chance(chance)) sample.push_back({u, static_cast<float>(unit * share / chance)});
  }
  return sample;
}

class RowSampler {
 public:
  RowSampler(const Snapshot& past, const Graph& outcome)
      : past_(past), outcome_(outcome), describer_(past) {}

  /// `links` counts each author's links of this kind that came.
  void add(SampledAuthor author, PairKind kind, const PairModel& guide,
           std::span<const float> links, Random& random, PairCases& into) {
    describer_.select(author.id);
    double others_weight = 1;
    const std::span<const NodeId> targets =
        kind == distant ? draw_distant(author.id, random, others_weight) : describer_.targets(kind);
    PairTable& table = describer_.describe(kind, targets);
    const std::span<float> promise = guide.chances(table, kind);
    double total = 0;
    // The root spreads the sample beyond the pairs that the guide believes in.
    for (float& value : promise) total += value = std::sqrt(value) + 1e-6F;
    const auto came = outcome_.neighbors(author.id);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const bool label = std::ranges::binary_search(came, targets[i]);
      // A large team would otherwise bring thousands of links at once.
      const double chance =
          std::min(1.0, label ? 16.0 / links[author.id] : kNonLinks[kind] * promise[i] / total);
      if (!random.chance(chance)) continue;
      row_.assign(past_.features_of(author.id).begin(), past_.features_of(author.id).end());
      std::ranges::transform(row_, past_.features_of(targets[i]), row_.begin(), std::plus());
      for (std::size_t column = 0; row_.size() < into.cases.width; ++column)
        row_.push_back(table[column][i]);
      into.cases.add(row_, label,
                     static_cast<float>(author.weight * (label ? 1 : others_weight) / chance));
      // Hidden links are drawn one by one.
      const bool burst = label && past_.history.year;
      into.independence.push_back(burst ? 1 / std::sqrt(links[author.id] * links[targets[i]]) : 1);
    }
  }

 private:
  /// All who came, and a run of the others from a random place, since there are too many to
  /// describe.
  std::span<const NodeId> draw_distant(NodeId u, Random& random, double& others_weight) {
    const NodeId authors = outcome_.node_count();
    const NodeId draws = std::min<NodeId>(authors, 256);
    others_weight = 1.0 * authors / draws;
    drawn_.clear();
    for (const NodeId v : outcome_.neighbors(u)) {
      if (describer_.kind_of(v) == distant) drawn_.push_back(v);
    }
    const NodeId first = random.below(authors);
    for (NodeId i = 0; i < draws; ++i) {
      const NodeId v = (first + i) % authors;
      if (describer_.kind_of(v) == distant && !outcome_.linked(u, v)) drawn_.push_back(v);
    }
    return drawn_;
  }

  const Snapshot& past_;
  const Graph& outcome_;
  PairDescriber describer_;
  std::vector<NodeId> drawn_;
  std::vector<float> row_;
};

void count_base_rates(const History& past, const Graph& outcome, Examples& examples) {
  const Graph& graph = past.data.graph;
  std::vector<bool> recent(graph.node_count());
  for (NodeId u = 0; u < graph.node_count() && past.year; ++u) {
    recent[u] = graph.degree(u) > 0 && std::ranges::any_of(past.papers_of[u], [&](PaperId paper) {
                  return past.age(paper) < Weights::kUsualYears;
                });
  }
  double partners = 0;
  for (NodeId u = 0; u < graph.node_count(); ++u) {
    if (!recent[u]) continue;
    for (const NodeId v : graph.neighbors(u)) partners += recent[v] ? 1 : 0;
    for (const NodeId v : outcome.neighbors(u)) {
      if (recent[v]) ++(graph.linked(u, v) ? examples.repeat_rate : examples.new_rate);
    }
  }
  const double authors = std::ranges::count(recent, true);
  examples.new_rate /= std::max(1.0, authors * (authors - 1) - partners);
  examples.repeat_rate /= std::max(1.0, partners);
}

}  // namespace

std::vector<float> links_that_came(const Graph& past, const Graph& outcome, bool repeats) {
  std::vector<float> links(past.node_count());
  std::vector<NodeId> partner_of(past.node_count(), kNoNode);
  for (NodeId u = 0; u < past.node_count(); ++u) {
    if (past.degree(u) == 0 || outcome.degree(u) == 0) continue;
    for (const NodeId v : past.neighbors(u)) partner_of[v] = u;
    links[u] = std::ranges::count_if(outcome.neighbors(u), [&](NodeId v) {
      return past.degree(v) > 0 && (partner_of[v] == u) == repeats;
    });
  }
  return links;
}

Examples collect_examples(const Snapshot& past, const Graph& outcome, WindowPlan plan,
                          const PairModels& guide, const Context& context) {
  constexpr std::size_t kChunk = 32;
  const std::uint64_t seed = mix(context.seed, plan.cutoff);
  Examples examples{plan};
  for (const PairKind kind : kPairKinds)
    examples.pairs[kind].cases.width = feature_list().width(kind);
  const ByPairKind<PairCases> none = examples.pairs;
  std::vector<std::optional<RowSampler>> workers(worker_count(context));
  for (const std::vector<PairKind>& kinds : {std::vector{near, distant}, std::vector{repeat}}) {
    if (!guide[kinds[0]]) continue;
    Random choice(seed, "auto authors", kinds[0]);
    const std::vector<float> links =
        links_that_came(past.history.data.graph, outcome, kinds[0] == repeat);
    const auto authors = sample_authors(past.history.data.graph, links, *guide[kinds[0]], choice);
    std::vector chunks(authors.size() / kChunk + 1, none);
    parallel_for(context, authors.size(), kChunk, [&](auto begin, auto end, unsigned worker) {
      if (!workers[worker]) workers[worker].emplace(past, outcome);
      for (const SampledAuthor author : std::span(authors).subspan(begin, end - begin)) {
        for (const PairKind kind : kinds) {
          Random random(mix(seed, kind), "auto pairs", author.id);
          workers[worker]->add(author, kind, *guide[kind], links, random,
                               chunks[begin / kChunk][kind]);
        }
      }
    });
    for (const PairKind kind : kinds) {
      auto& [cases, independence] = examples.pairs[kind];
      for (const auto& chunk : chunks)
        std::ranges::copy(chunk[kind].independence, std::back_inserter(independence));
      cases.features.reserve(independence.size() * cases.width);
      for (auto& chunk : chunks) cases.append(std::exchange(chunk[kind].cases, {}));
    }
  }
  count_base_rates(past.history, outcome, examples);
  return examples;
}

}  // namespace tiecast::forecaster
