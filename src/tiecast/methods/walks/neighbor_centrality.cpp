// Ahmad and others' mix of common neighbours and closeness. Beyond two steps only the distance
// counts, so scores fall ring by ring, and a search ends when the ranking has no use for the next.
#include "tiecast/graph/sparse_row.hpp"
#include "tiecast/methods/families.hpp"
#include "tiecast/methods/row_buffer.hpp"
#include "tiecast/methods/view_method.hpp"

namespace tiecast {
namespace {

class CentralityModel final : public Model {
 public:
  CentralityModel(Graph graph, double alpha) : graph_(std::move(graph)), alpha_(alpha) {}

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& /*context*/) const override {
    return std::make_unique<CentralityScorer>(*this);
  }

 private:
  [[nodiscard]] double score(double common, std::size_t distance) const {
    return alpha_ * common + (1 - alpha_) * graph_.node_count() / static_cast<double>(distance);
  }

  class CentralityScorer final : public Scorer {
   public:
    explicit CentralityScorer(const CentralityModel& model)
        : model_(model), common_(model.graph_.node_count()), seen_(model.graph_.node_count()) {}

    void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                    RowSink sink) override {
      for (const NodeId u : sources) {
        search(u, request);
        common_.clear();
        for (const NodeId v : reached_) seen_[v] = 0;
        row_.flush(u, sink);
      }
    }

   private:
    void reach(NodeId v) {
      if (std::exchange(seen_[v], 1) == 0) reached_.push_back(v);
    }

    void search(NodeId u, const RowRequest& request) {
      const Graph& graph = model_.graph_;
      reached_.clear();
      reach(u);
      for (const NodeId z : graph.neighbors(u)) {
        reach(z);
        common_.add_from(0, graph.neighbors(z), [](std::size_t) { return 1; });
      }
      for (std::size_t begin = 1, distance = 1; begin < reached_.size(); ++distance) {
        const std::size_t end = reached_.size();
        for (const NodeId v : std::span(reached_).subspan(begin)) {
          if (request.upper_only && v < u) continue;
          const double score = model_.score(common_[v], distance);
          if (score > 0 && score >= request.floor) row_.add(v, score);
        }
        if (distance == 1 && !request.linked_only) {
          for (const NodeId v : common_.touched()) reach(v);
        } else {
          const double next = model_.score(0, distance + 1);
          const bool enough = request.best > 0 && end > request.best + graph.degree(u);
          if (request.linked_only || enough || next == 0 || next < request.floor) return;
          for (std::size_t i = begin; i < end; ++i) {
            for (const NodeId v : graph.neighbors(reached_[i])) reach(v);
          }
        }
        begin = end;
      }
    }

    const CentralityModel& model_;
    SparseRow common_;
    std::vector<std::uint8_t> seen_;
    /// By rising distance.
    std::vector<NodeId> reached_;
    RowBuffer row_;
  };

  Graph graph_;
  double alpha_;
};

}  // namespace

std::vector<MethodEntry> neighbor_centrality_methods() {
  return {{"common-neighbor-centrality",
           "Common co-authors, mixed with the authors over the distance",
           {{"alpha", takes::real(0, 1), "the share of the common co-authors", "0.8"}},
           [](const MethodOptions& given) {
             const double alpha = given.get("alpha");
             return std::make_unique<ViewMethod>(
                 ViewOptions{}, [alpha](ViewedNetwork network, const Task&, const Context&) {
                   return std::make_unique<CentralityModel>(std::move(network.graph), alpha);
                 });
           }}};
}

}  // namespace tiecast
