// Where each author stands in the network: how many co-authors they have, how well connected those
// are, and how large their component is.

#include <cmath>

#include "tiecast/graph/statistics/clustering.hpp"
#include "tiecast/graph/statistics/paths.hpp"
#include "tiecast/methods/auto/evidence.hpp"
#include "tiecast/methods/auto/overlap.hpp"

namespace tiecast::forecaster {
namespace {

class Position final : public Saved<Position> {
 public:
  Position() = default;
  Position(const History& history, AuthorFeatures features, const Context& context) {
    enum { degree, recent_degree, partner_degree, component_size, clustering, one_coauthor };
    const Graph& graph = history.data.graph;
    std::vector<float> degrees(graph.node_count());
    for (NodeId u = 0; u < graph.node_count(); ++u) degrees[u] = std::log1p(graph.degree(u));
    // Team sizes say the same of papers, at a fraction of the cost.
    const std::vector<std::uint64_t> triangles = history.data.corpus
                                                     ? std::vector<std::uint64_t>()
                                                     : triangles_by_node(graph, context.silent());
    const IdLists components = connected_components(graph);
    for (std::size_t i = 0; i < components.size(); ++i) {
      for (const NodeId u : components[i]) {
        const double links = graph.degree(u);
        if (links == 0) continue;
        features[u][degree] = degrees[u];
        features[u][recent_degree] = std::log(history.slow.strength(u) + 0.05);
        for (const NodeId z : graph.neighbors(u)) features[u][partner_degree] += degrees[z] / links;
        features[u][component_size] = std::log(std::min<std::size_t>(components[i].size(), 200));
        if (!triangles.empty() && links > 1)
          features[u][clustering] = 2.0 * triangles[u] / (links * (links - 1));
        features[u][one_coauthor] = links == 1 ? 1 : 0;
      }
    }
    degree_ = std::move(degrees);
    if (triangles.empty()) return;
    constexpr std::uint32_t kMost = 256;
    const Profiles partners = build_profiles(
        graph.node_count(), graph.node_count(), kMost, context, [&](NodeId u, SparseRow& sums) {
          for (const NodeId z : graph.neighbors(u))
            sums.add(z, 1e-3 + features[z][clustering] / std::sqrt(graph.degree(z)));
        });
    close_knit_ = {partners, graph.node_count(), kMost, history.prominence};
  }

  void pair_features(const History& /*history*/, PairTable& table) const override {
    table.fill(0,
               [&, own = degree_[table.source()]](NodeId v) { return std::abs(own - degree_[v]); });
    if (close_knit_.profiles().empty()) return;
    close_knit_.add_to(table, 1);
    std::ranges::copy(table[1], table[2].begin());
    columns::soft_log(table[1], 0.01);
    columns::soft_log(table[2], 0.3);
  }

  static void fields(auto& self, const auto& file) {
    file.field("degree", self.degree_);
    Overlap::fields(self.close_knit_, file.in("close_knit"));
  }

 private:
  SharedArray<float> degree_;
  /// Resource allocation, with each co-author weighted by the square of their clustering. Only in a
  /// network, where it shows that a missing link would complete a team.
  Overlap close_knit_;
};

}  // namespace

EvidenceKind position_evidence() {
  return {.name = "position",
          .author_features = {"co-authors", "recent joint work", "co-authors of co-authors",
                              "size of the component", "clustering", "only one co-author"},
          .pair_features = {"gap in co-authors", "close-knit common co-authors",
                            "very close-knit common co-authors"},
          .prepare = [](const Dataset&) -> EvidenceBuilder {
            return [](const History& history, AuthorFeatures features, const Context& context) {
              return std::make_unique<Position>(history, features, context);
            };
          },
          .load = Position::load};
}

}  // namespace tiecast::forecaster
