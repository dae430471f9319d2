// Sums over common neighbours, which tell those in the pair's own community from the others. The
// coarsest level gives the communities.
#include <utility>

#include "tiecast/graph/sparse_row.hpp"
#include "tiecast/methods/communities/partitions.hpp"
#include "tiecast/methods/families.hpp"
#include "tiecast/methods/row_buffer.hpp"

namespace tiecast {
namespace {

struct CommunityFormula {
  enum Kind : std::uint8_t { common_neighbors, resource_allocation, within_inter };
  Kind kind;
  double delta = 0;

  /// `own` sums over the common neighbours in the source's community, and `other` over the rest.
  [[nodiscard]] double score(double own, double other, bool together) const {
    if (kind == common_neighbors) return (together ? 2 * own : own) + other;
    if (!together) return 0;
    return kind == resource_allocation ? own : own / (other + delta);
  }
};

class CommunityNeighborModel final : public Model {
 public:
  CommunityNeighborModel(Graph graph, SharedArray<std::uint32_t> labels, CommunityFormula formula)
      : graph_(std::move(graph)), labels_(std::move(labels)), formula_(formula) {}

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& /*context*/) const override {
    return std::make_unique<CommunityScorer>(*this);
  }

 private:
  class CommunityScorer final : public Scorer {
   public:
    explicit CommunityScorer(const CommunityNeighborModel& model)
        : model_(model), own_(model.graph_.node_count()), other_(model.graph_.node_count()) {}

    void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                    RowSink sink) override {
      const std::uint32_t* labels = model_.labels_.data();
      for (const NodeId u : sources) {
        accumulate(u, request.upper_only ? u + 1 : 0);
        const auto add = [&](NodeId v, double own, double other) {
          const double score = model_.formula_.score(own, other, labels[u] == labels[v]);
          if (score > 0 && score >= request.floor) row_.add(v, score);
        };
        for (const NodeId v : other_.touched()) {
          if (own_[v] == 0) add(v, 0, other_[v]);
        }
        own_.drain([&](NodeId v, double own) { add(v, own, other_[v]); });
        other_.clear();
        row_.flush(u, sink);
      }
    }

   private:
    void accumulate(NodeId u, NodeId lowest) {
      const Graph& graph = model_.graph_;
      const bool allocating = model_.formula_.kind == CommunityFormula::resource_allocation;
      graph.for_each_neighbor(u, [&](NodeId z, double amount) {
        const bool inside = model_.labels_[z] == model_.labels_[u];
        if (allocating && !inside) return;
        if (allocating) amount /= graph.strength(z);
        const float* weights = graph.weighted() ? graph.weights_of(z).data() : nullptr;
        (inside ? own_ : other_).add_from(lowest, graph.neighbors(z), [&](std::size_t i) {
          return weights == nullptr ? amount : amount * weights[i];
        });
      });
    }

    const CommunityNeighborModel& model_;
    SparseRow own_;
    SparseRow other_;
    RowBuffer row_;
  };

  Graph graph_;
  SharedArray<std::uint32_t> labels_;
  CommunityFormula formula_;
};

std::unique_ptr<Method> community_neighbor_method(const MethodOptions& given,
                                                  CommunityFormula formula) {
  return std::make_unique<CommunityMethod>(given, [formula](Graph view, const Partitions& levels) {
    return std::make_unique<CommunityNeighborModel>(std::move(view), levels.back(), formula);
  });
}

}  // namespace

std::vector<MethodEntry> community_methods() {
  return {
      {"community",
       "The levels at which both authors are in one community, the finest counting most",
       with_communities(),
       [](const MethodOptions& given) {
         return std::make_unique<CommunityMethod>(given, shared_community_model);
       }},
      {"cn-soundarajan-hopcroft", "Common co-authors, those in the pair's community counting twice",
       with_communities(),
       [](const MethodOptions& given) {
         return community_neighbor_method(given, {CommunityFormula::common_neighbors});
       }},
      {"ra-soundarajan-hopcroft",
       "Resource allocation over common co-authors in the pair's community", with_communities(),
       [](const MethodOptions& given) {
         return community_neighbor_method(given, {CommunityFormula::resource_allocation});
       }},
      {"within-inter-cluster", "Common co-authors in the pair's community over those outside it",
       with_communities(
           {{"delta", takes::real(1e-12, 1e12), "added to the number outside", "0.001"}}),
       [](const MethodOptions& given) {
         return community_neighbor_method(given,
                                          {CommunityFormula::within_inter, given.get("delta")});
       }}};
}

}  // namespace tiecast
