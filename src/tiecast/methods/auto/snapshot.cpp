#include "tiecast/methods/auto/snapshot.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/prefetch.hpp"
#include "tiecast/base/search.hpp"
#include "tiecast/graph/groups.hpp"
#include "tiecast/graph/statistics/clustering.hpp"
#include "tiecast/graph/statistics/paths.hpp"
#include "tiecast/graph/view.hpp"

namespace tiecast {
namespace {

constexpr double kSlowDecay = 0.8;
constexpr double kMiddleDecay = 0.65;
constexpr double kQuickDecay = 0.5;
/// So few authors that all they read can be fetched ahead.
constexpr std::size_t kAuthorsPerChunk = 64;

void label_components(Snapshot& snapshot) {
  const IdLists components = connected_components(snapshot.data.graph);
  snapshot.component.resize(snapshot.traits.size());
  for (NodeId component = 0; component < components.size(); ++component) {
    for (const NodeId v : components[component]) {
      snapshot.component[v] = component;
      snapshot.traits[v][trait::component_size] = std::log(components[component].size());
    }
  }
}

void add_network_traits(Snapshot& snapshot, const Context& context) {
  const Graph& graph = snapshot.data.graph;
  snapshot.traits.resize(graph.node_count());
  label_components(snapshot);
  const std::vector<std::uint64_t> triangles = triangles_by_node(graph, context.silent());
  std::vector<double> log_degree(graph.node_count());
  for (NodeId u = 0; u < graph.node_count(); ++u) log_degree[u] = std::log(graph.degree(u));
  parallel_for(context, graph.node_count(), kAuthorsPerChunk, [&](auto begin, auto end, unsigned) {
    prefetch_each(log_degree, items_between(graph.adjacency(), begin, end));
    for (NodeId u = begin; u < end; ++u) {
      const double degree = graph.degree(u);
      if (degree == 0) continue;
      double around = 0;
      for (const NodeId z : graph.neighbors(u)) around += log_degree[z];
      Traits& traits = snapshot.traits[u];
      traits[trait::degree] = log_degree[u];
      traits[trait::strength] = std::log(snapshot.recent.strength(u));
      traits[trait::clustering] = degree > 1 ? 2.0 * triangles[u] / (degree * (degree - 1)) : 1;
      traits[trait::partner_degree] = around / degree;
    }
  });
}

/// One author's papers, oldest first, summed up.
struct Career {
  double papers = 0;
  double recent = 0;
  double last_year = 0;
  double weight = 0;
  double team_size = 0;
  double first_author = 0;
  double last_author = 0;
  int idle = 255;
  int length = 0;

  void add(NodeId author, std::span<const NodeId> team, int age) {
    const double slow = std::max(std::pow(kSlowDecay, age), kMinWeight);
    papers += 1;
    recent += std::pow(kMiddleDecay, age);
    last_year += age == 0 ? 1 : 0;
    weight += slow;
    team_size += slow * std::log(team.size());
    first_author += team.front() == author ? slow : 0;
    last_author += team.back() == author ? slow : 0;
    idle = std::min(idle, age);
    length = std::max(length, age);
  }

  void write(Traits& traits) const {
    traits[trait::papers] = std::log(papers);
    traits[trait::recent_papers] = std::log(recent + 0.02);
    traits[trait::last_year_papers] = std::log1p(last_year);
    traits[trait::idle_years] = std::log1p(idle);
    traits[trait::career_years] = std::min(length, 25);
    traits[trait::team_size] = team_size / weight;
    traits[trait::first_author_share] = first_author / weight;
    traits[trait::last_author_share] = last_author / weight;
  }
};

/// Also returns, beside the graph's weights, the age of each link's first paper.
std::vector<int> add_career_traits(Snapshot& snapshot, const Corpus& corpus,
                                   const IdLists& papers_of, std::span<const int> ages,
                                   std::span<int> debut, const Context& context) {
  const Graph& graph = snapshot.data.graph;
  snapshot.activity.resize(graph.node_count());
  snapshot.output.resize(graph.node_count());
  std::vector<std::int16_t> link_year(2 * graph.link_count(), kNoYear);
  std::vector<int> link_age(link_year.size());
  parallel_for(context, graph.node_count(), kAuthorsPerChunk, [&](auto begin, auto end, unsigned) {
    const std::span<const PaperId> papers = items_between(papers_of, begin, end);
    prefetch_each(ages, papers);
    prefetch_each(corpus.years, papers);
    prefetch_lists(corpus.teams, papers);
    for (NodeId u = begin; u < end; ++u) {
      Career career;
      for (const PaperId paper : papers_of[u]) {
        if (ages[paper] < 0) continue;
        career.add(u, corpus.teams[paper], ages[paper]);
        for (const NodeId z : corpus.teams[paper]) {
          if (z == u) continue;
          const std::uint64_t arc =
              graph.adjacency().offsets()[u] + position_in(graph.neighbors(u), z);
          link_year[arc] = std::max(link_year[arc], corpus.years[paper]);
          link_age[arc] = std::max(link_age[arc], ages[paper]);
        }
      }
      if (career.papers > 0) career.write(snapshot.traits[u]);
      snapshot.activity[u] = std::sqrt(career.recent + 0.02);
      snapshot.output[u] = std::max(career.recent, kMinWeight);
      debut[u] = career.length;
    }
  });
  snapshot.link_year = std::move(link_year);
  return link_age;
}

void add_partner_traits(Snapshot& snapshot, std::span<const int> debut,
                        std::span<const int> link_age, const Context& context) {
  const Graph& graph = snapshot.recent;
  std::vector<float> recent_papers;
  recent_papers.reserve(graph.node_count());
  for (const Traits& traits : snapshot.traits)
    recent_papers.push_back(traits[trait::recent_papers]);
  parallel_for(context, graph.node_count(), kAuthorsPerChunk, [&](auto begin, auto end, unsigned) {
    prefetch_each(debut, items_between(graph.adjacency(), begin, end));
    prefetch_each(recent_papers, items_between(graph.adjacency(), begin, end));
    std::uint64_t arc = graph.adjacency().offsets()[begin];
    for (NodeId u = begin; u < end; ++u) {
      double new_partners = 0;
      double around = 0;
      graph.for_each_neighbor(u, [&](NodeId z, float weight) {
        // Only ties between two authors who had both published are of the kind that is forecast.
        const int age = link_age[arc++];
        if (age < debut[u] && age < debut[z]) new_partners += std::pow(kSlowDecay, age);
        around += weight * recent_papers[z];
      });
      snapshot.traits[u][trait::new_partners] = std::log1p(new_partners);
      if (graph.degree(u) > 0)
        snapshot.traits[u][trait::partner_activity] = around / graph.strength(u);
    }
  });
}

}  // namespace

Snapshot Snapshot::of_network(const Dataset& data, const Context& context) {
  Snapshot snapshot;
  snapshot.data = data.with_graph(data.graph);
  snapshot.recent = data.graph;
  snapshot.fresh = data.graph.unweighted();
  snapshot.joint = data.graph;
  for (const double strength : strengths(data.graph)) snapshot.output.push_back(strength);
  snapshot.activity.assign(data.author_count(), 1);
  add_network_traits(snapshot, context);
  return snapshot;
}

Snapshot Snapshot::of_papers(const Dataset& data, const CorpusTerms& terms,
                             const std::vector<bool>& known, std::optional<int> year,
                             const Context& context) {
  const Corpus& all = *data.corpus;
  Snapshot snapshot;
  snapshot.year = year;
  // -1 for a paper that gives no evidence.
  std::vector<int> ages(all.paper_count(), -1);
  std::vector<std::int16_t> relative_years(all.paper_count());
  std::vector<float> weights(all.paper_count());
  for (PaperId paper = 0; paper < all.paper_count(); ++paper) {
    if (!known[paper] || all.teams[paper].size() > data.max_team) continue;
    ages[paper] = snapshot.age_of(all.years[paper]);
    relative_years[paper] = static_cast<std::int16_t>(-ages[paper]);
    weights[paper] = std::max(std::pow(kSlowDecay, ages[paper]), kMinWeight);
  }
  const Corpus by_age{all.teams, std::move(relative_years), all.fields};
  const Dataset past = Dataset::from_papers(data.names, select_papers(by_age, known, kGroupFields),
                                            data.max_team, context);

  snapshot.data = past.with_graph(past.graph);
  // Every view has the same links, so they are held once.
  const auto view = [&](ViewOptions options) {
    return Graph(past.graph.adjacency(), project(past, options, context).weights());
  };
  snapshot.recent = view({View::fractional, kSlowDecay});
  snapshot.fresh = view({View::fractional, kQuickDecay});
  snapshot.joint = view({View::weighted, kMiddleDecay});
  add_network_traits(snapshot, context);
  const IdLists papers_of = transpose(all.teams, data.author_count());
  std::vector<int> debut(data.author_count());
  const std::vector<int> link_age =
      add_career_traits(snapshot, all, papers_of, ages, debut, context);
  add_partner_traits(snapshot, debut, link_age, context);
  snapshot.titles = build_profiles(terms.titles, papers_of, weights, snapshot.activity, context);
  snapshot.venues = build_profiles(terms.venues, papers_of, weights, snapshot.activity, context);
  snapshot.topics = TopicSpace(snapshot.titles, context);
  snapshot.circle_topics = snapshot.topics.smoothed(snapshot.recent, context);
  if (!all[PaperField::institutions].empty()) {
    snapshot.institutions = latest_affiliations(past, PaperField::institutions);
  }
  if (!all[PaperField::countries].empty())
    snapshot.countries = latest_affiliations(past, PaperField::countries);
  return snapshot;
}

}  // namespace tiecast
