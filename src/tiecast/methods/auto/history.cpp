#include "tiecast/methods/auto/history.hpp"

#include <algorithm>
#include <cmath>

#include "tiecast/graph/view.hpp"

namespace tiecast::forecaster {

float decayed(double decay, int age) {
  double weight = 1;
  for (; age > 0 && weight > 1e-6; --age) weight *= decay;
  return static_cast<float>(weight);
}

History History::of_network(const Dataset& data, Graph links) {
  History history{data.with_graph(std::move(links))};
  const Graph& graph = history.data.graph;
  history.slow = graph;
  history.quick = graph.unweighted();
  if (graph.weighted()) {
    // Weights may be in any unit, and the features' scales are those of counts.
    std::vector<float> weights(graph.weights().begin(), graph.weights().end());
    const auto middle = weights.begin() + weights.size() / 2;
    std::ranges::nth_element(weights, middle);
    const float usual = *middle;
    std::ranges::transform(graph.weights(), weights.begin(),
                           [&](float weight) { return std::clamp(weight / usual, 1e-6F, 1e6F); });
    history.slow = Graph(graph.adjacency(), std::move(weights));
  }
  for (NodeId u = 0; u < graph.node_count(); ++u)
    history.prominence.push_back(std::sqrt(graph.degree(u)));
  return history;
}

History History::of_papers(const Dataset& data, std::vector<bool> papers, std::optional<int> year,
                           const Context& context) {
  History history{.data = data, .year = year, .known = std::move(papers)};
  const Corpus& all = *data.corpus;
  IdLists::Builder teams;
  std::vector<std::int16_t> relative_years;
  history.prominence.assign(data.author_count(), 0.02F);
  for (PaperId paper = 0; paper < all.paper_count(); ++paper) {
    if (all.teams[paper].size() > data.max_team) history.known[paper] = false;
    teams.add(history.known[paper] ? all.teams[paper] : std::span<const NodeId>());
    relative_years.push_back(static_cast<std::int16_t>(-std::min(history.age(paper), 60)));
    const float weight = decayed(kQuickDecay, history.age(paper));
    for (const NodeId author : teams[paper]) history.prominence[author] += weight;
  }
  for (float& value : history.prominence) value = std::sqrt(value);
  // Ages count from the latest year, which an empty paper sets.
  teams.add({});
  relative_years.push_back(0);
  const Corpus past{.teams = std::move(teams).build(), .years = std::move(relative_years)};
  history.papers_of = transpose(past.teams, data.author_count());
  const auto view = [&](ViewOptions options) {
    return project_papers(past, data.author_count(), data.max_team, options, context.silent());
  };
  history.data.graph = view({View::weighted});
  // Every view has the same links, so they are held once.
  history.slow =
      Graph(history.data.graph.adjacency(), view({View::fractional, kSlowDecay}).weights());
  history.quick =
      Graph(history.data.graph.adjacency(), view({View::fractional, kQuickDecay}).weights());
  return history;
}

std::vector<float> History::paper_weights(double decay) const {
  std::vector<float> weights(known.size());
  for (PaperId paper = 0; paper < known.size(); ++paper) {
    if (known[paper]) weights[paper] = decayed(decay, age(paper));
  }
  return weights;
}

int History::last_joint_year(NodeId u, NodeId v) const {
  int last = kNoYear;
  if (papers_of.empty()) return last;
  if (papers_of[u].size() > papers_of[v].size()) std::swap(u, v);
  for (const PaperId paper : papers_of[u]) {
    if (std::ranges::binary_search(papers_of[v], paper))
      last = std::max<int>(last, corpus().years[paper]);
  }
  return last;
}

}  // namespace tiecast::forecaster
