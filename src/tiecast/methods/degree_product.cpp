// Preferential attachment. Every row has the same order, so a ranking reads only its head.

#include <algorithm>

#include "tiecast/methods/families.hpp"
#include "tiecast/methods/row_buffer.hpp"
#include "tiecast/methods/view_method.hpp"

namespace tiecast {
namespace {

class DegreeProductModel final : public Model {
 public:
  explicit DegreeProductModel(const ViewedNetwork& view)
      : links_(view.links), strength_(strengths(view.graph)) {
    strength_.resize(view.authors);
    for (NodeId u = 0; u < view.authors; ++u) {
      if (strength_[u] > 0) strongest_first_.push_back(u);
    }
    std::ranges::stable_sort(strongest_first_,
                             [&](NodeId a, NodeId b) { return strength_[a] > strength_[b]; });
  }

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& /*context*/) const override {
    return std::make_unique<ProductScorer>(*this);
  }

  [[nodiscard]] std::vector<double> new_link_bounds(const Context& /*context*/) const override {
    std::vector<double> bounds = strength_;
    for (const NodeId u : strongest_first_) bounds[u] *= strength_[strongest_first_.front()];
    return bounds;
  }

 private:
  class ProductScorer final : public Scorer {
   public:
    explicit ProductScorer(const DegreeProductModel& model) : model_(model) {}

    void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                    RowSink sink) override {
      for (const NodeId u : sources) {
        if (request.linked_only) {
          for (const NodeId v : model_.links_.neighbors(u)) row_.add(v, product(u, v));
        } else if (model_.strength_[u] > 0) {
          add_head(u, request);
        }
        row_.flush(u, sink);
      }
    }

    void score_pairs(std::span<const Pair> pairs, std::span<double> scores) override {
      for (std::size_t i = 0; i < pairs.size(); ++i) {
        const double score = product(pairs[i].u, pairs[i].v);
        scores[i] = score > 0 ? score : kUnscored;
      }
    }

   private:
    [[nodiscard]] double product(NodeId u, NodeId v) const {
      return model_.strength_[u] * model_.strength_[v];
    }

    void add_head(NodeId u, const RowRequest& request) {
      const auto& order = model_.strongest_first_;
      double floor = request.floor;
      const std::size_t last = request.best + model_.links_.degree(u);
      if (request.best > 0 && last < order.size()) {
        floor = std::max(floor, just_below(product(u, order[last])));
      }
      for (const NodeId v : order) {
        if (product(u, v) < floor) break;
        if (!request.upper_only || v > u) row_.add(v, product(u, v));
      }
    }

    const DegreeProductModel& model_;
    RowBuffer row_;
  };

  Graph links_;
  std::vector<double> strength_;
  std::vector<NodeId> strongest_first_;
};

}  // namespace

std::vector<MethodEntry> degree_product_methods() {
  return {{"degree-product", "The product of both authors' degrees or strengths", with_view(),
           [](const MethodOptions& given) {
             return std::make_unique<ViewMethod>(
                 given.view(), [](const ViewedNetwork& network, const Task&, const Context&) {
                   return std::make_unique<DegreeProductModel>(network);
                 });
           }}};
}

}  // namespace tiecast
