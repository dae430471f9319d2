// How easily a random walk on recent links gets from one author to the other.
//
// Each author keeps where half a walk ends. A whole walk from u to v is two halves that meet at
// some z, and since walks are reversible its chance is v's strength times the sum over z of
// half(u, z) * half(v, z) / strength(z). That sum is an overlap, and is the same from both sides.

#include <cmath>

#include "tiecast/base/parallel.hpp"
#include "tiecast/graph/statistics/paths.hpp"
#include "tiecast/methods/auto/evidence.hpp"
#include "tiecast/methods/auto/overlap.hpp"

namespace tiecast::forecaster {
namespace {

Profiles half_walks(const Graph& graph, std::size_t length, const Context& context) {
  // Each half goes on with this chance, so that both together are as long as rooted PageRank's.
  constexpr double kGoOn = 0.7;
  const std::size_t authors = graph.node_count();
  const Profiles step = unit_sums(
      build_profiles(authors, authors, length / 2, context, [&](NodeId u, SparseRow& ends) {
        graph.for_each_neighbor(u, [&](NodeId z, float weight) { ends.add(z, weight); });
      }));
  Profiles ends;
  for (int steps = 0; steps < 3; ++steps) {
    ends = build_profiles(authors, authors, length, context, [&](NodeId u, SparseRow& sums) {
      if (graph.degree(u) > 0) sums.add(u, 1 - kGoOn);
      for (const auto [z, share] : step[u]) {
        if (ends.empty()) {
          sums.add(z, kGoOn * share);
          continue;
        }
        for (const auto [end, chance] : ends[z]) sums.add(end, kGoOn * share * chance);
      }
    });
  }
  return ends;
}

class Walks final : public Saved<Walks> {
 public:
  Walks() = default;
  Walks(const History& history, AuthorFeatures features, const Context& context) {
    const std::vector<double> all = strengths(history.slow);
    strength_ = std::vector<float>(all.begin(), all.end());
    // Without papers the walk is the only evidence beyond two steps, so it goes further.
    const std::size_t length = history.data.corpus ? 32 : 64;
    const Profiles halves = reweighed(
        half_walks(history.slow, length, context),
        [&](NodeId, WeightedId end) { return end.weight / std::sqrt(strength_[end.id]); });
    meetings_ = {halves, all.size(), static_cast<std::uint32_t>(length), history.prominence};

    measure_openness(history.data.graph, features, context);

    std::vector<NodeId> component(all.size());
    const IdLists components = connected_components(history.slow);
    for (NodeId i = 0; i < components.size(); ++i) {
      for (const NodeId v : components[i]) component[v] = i;
    }
    component_ = std::move(component);
    // The topics of papers tell regions apart better.
    if (history.data.corpus) return;
    regions_ = random_vectors(history.data.names, context);
    for (int steps = 0; steps < 6; ++steps) regions_ = smoothed(regions_, history.slow, context);
  }

  void retrieve(NodeId u, Shortlist& shortlist) const override { meetings_.retrieve(u, shortlist); }

  void quick_features(PairTable& table) const override {
    enum { same_component, same_region };
    table.fill(same_component,
               [&, own = component_[table.source()]](NodeId v) { return component_[v] == own; });
    if (!regions_.empty()) add_likeness(table, same_region, regions_);
  }

  void pair_features(const History& /*history*/, PairTable& table) const override {
    enum { walk, faint_walk, strong_walk, flow, relative, near_best };
    meetings_.add_to(table, flow);
    table.both_ways(walk, flow, strength_, 1e-3);
    table.both_ways(faint_walk, flow, strength_, 1e-5);
    table.both_ways(strong_walk, flow, strength_, 3e-2);
    const float own = strength_[table.source()];
    const float own_best = inverse_best_[table.source()];
    for (std::size_t i = 0; i < table.size(); ++i) {
      const NodeId v = table.targets()[i];
      const float ours = std::min(table[flow][i] * strength_[v] * own_best, 1.0F);
      const float theirs = std::min(table[flow][i] * own * inverse_best_[v], 1.0F);
      table[relative][i] = std::sqrt(ours) + std::sqrt(theirs);
      table[near_best][i] = std::max(ours, theirs);
      table[flow][i] *= own * strength_[v];
    }
    columns::soft_log(table[flow], 1e-3);
  }

  /// A chain of three links. The co-authors say it more plainly where two will do.
  [[nodiscard]] std::string reason(const History& history, NodeId u, NodeId v) const override {
    const Graph& graph = history.data.graph;
    if (!common_neighbors(graph, u, v).empty()) return {};
    const Profile halfway = shared_items(meetings_.profiles()[u], meetings_.profiles()[v]);
    for (const WeightedId meeting : halfway) {
      for (const auto& [near, far] : {std::pair(u, v), std::pair(v, u)}) {
        if (!graph.linked(near, meeting.id)) continue;
        const std::vector<NodeId> bridges = common_neighbors(graph, meeting.id, far);
        if (bridges.empty()) continue;
        const NodeId bridge =
            std::ranges::max(bridges, {}, [&](NodeId z) { return graph.weight(far, z); });
        return fmt::format("their {} {} and {} wrote together", history.partners(),
                           history.name(near == u ? meeting.id : bridge),
                           history.name(near == u ? bridge : meeting.id));
      }
    }
    return halfway.empty() ? ""
                           : fmt::format("a longer chain of {} joins them", history.partners());
  }

  static void fields(auto& self, const auto& file) {
    Overlap::fields(self.meetings_, file.in("meetings"));
    file.field("strength", self.strength_);
    file.field("inverse_best", self.inverse_best_);
    file.field("component", self.component_);
    file.field("regions", self.regions_);
  }

 private:
  /// How much of each author's walk ends among strangers, in all and at the likeliest one.
  void measure_openness(const Graph& graph, AuthorFeatures features, const Context& context) {
    std::vector<float> inverses(graph.node_count());
    std::vector<SparseRow> workers(worker_count(context), SparseRow(graph.node_count()));
    parallel_for(context, graph.node_count(), 128, [&](auto begin, auto end, unsigned worker) {
      SparseRow& sums = workers[worker];
      for (NodeId u = begin; u < end; ++u) {
        meetings_.add_to(u, sums);
        // Adding a sum's negative leaves it listed, at 0.
        const auto forget = [&](NodeId z) {
          if (sums[z] != 0) sums.add(z, -sums[z]);
        };
        forget(u);
        std::ranges::for_each(graph.neighbors(u), forget);
        double total = 0;
        double best = 0;
        sums.drain([&](NodeId v, double sum) {
          total += sum * strength_[v];
          best = std::max(best, sum * strength_[v]);
        });
        features[u][0] = std::log1p(total / 1e-2);
        features[u][1] = std::log1p(best / 1e-3);
        inverses[u] = 1 / (best + 1e-6);
      }
    });
    inverse_best_ = std::move(inverses);
  }

  Overlap meetings_;
  SharedArray<float> inverse_best_;
  SharedArray<float> strength_;
  SharedArray<NodeId> component_;
  /// Noise that has spread along the links, which leaves authors in one region alike.
  Vectors regions_;
};

}  // namespace

EvidenceKind walk_evidence() {
  return {.name = "walks",
          .author_features = {"walks to strangers", "best walk to a stranger"},
          .quick_features = {"same component", "same region"},
          .pair_features = {"walk", "faint walk", "strong walk", "walk between strong authors",
                            "walk beside their best ones", "walk beside the best of either"},
          .prepare = [](const Dataset&) -> EvidenceBuilder {
            return [](const History& history, AuthorFeatures features, const Context& context) {
              return std::make_unique<Walks>(history, features, context);
            };
          },
          .load = Walks::load};
}

}  // namespace tiecast::forecaster
