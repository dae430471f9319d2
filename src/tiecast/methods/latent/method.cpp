// The distance model as a forecaster. A pair's score is the log-odds of its link.
#include <algorithm>
#include <numeric>

#include "tiecast/base/error.hpp"
#include "tiecast/latent/case_control.hpp"
#include "tiecast/latent/tiles.hpp"
#include "tiecast/learn/kernels.hpp"
#include "tiecast/methods/embedding/examples.hpp"
#include "tiecast/methods/embedding/indexed_model.hpp"
#include "tiecast/methods/families.hpp"
#include "tiecast/methods/row_buffer.hpp"
#include "tiecast/store/model_reader.hpp"
#include "tiecast/store/model_writer.hpp"

namespace tiecast {
namespace latent {
namespace {

class LatentSpaceModel final : public Model {
 public:
  LatentSpaceModel(const Graph& links, Parameters fitted, bool may_index)
      : links_(links),
        fitted_(std::move(fitted)),
        authors_(embedding::linked_nodes(links)),
        may_index_(may_index) {
    tiles_.pack(fitted_, authors_);
  }

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& /*context*/) const override {
    return std::make_unique<LatentScorer>(*this);
  }
  [[nodiscard]] bool serves(const Task& /*task*/) const override { return true; }

  [[nodiscard]] std::unique_ptr<Model> shortcut(const Task& task,
                                                const Context& context) const override {
    if (!may_index_ || !embedding::repays_index(links_, task)) return nullptr;
    // Near a distance D, a score times D changes as z_u · z_v − |z_v|² / 2 + D s_v does. D is that
    // of a usual link.
    double usual = 0;
    for (const NodeId u : authors_)
      usual += fitted_.distance(u, links_.neighbors(u)[0]) / authors_.size();
    embedding::IndexedSpace space{learn::Matrix(fitted_.authors(), fitted_.dimensions),
                                  std::vector<float>(fitted_.authors())};
    for (const NodeId u : authors_) {
      const std::span<const float> position(fitted_[u], fitted_.dimensions);
      std::ranges::copy(position, space.points[u]);
      space.bonus[u] =
          usual * fitted_.sociality(u) -
          std::inner_product(position.begin(), position.end(), position.begin(), 0.0) / 2;
    }
    // A squared distance comes from a dot product, for which there is a vector kernel.
    std::vector<std::array<float, 2>> own(fitted_.authors());
    for (const NodeId u : authors_) {
      learn::dot_products(space.points, {&u, 1}, {&u, 1}, own[u].data());
      own[u][1] = fitted_.sociality(u);
    }
    space.scorer = [points = std::make_shared<learn::Matrix>(space.points),
                    traits = SharedArray(std::move(own))] {
      return [=](NodeId u, std::span<const NodeId> targets, float* scores) {
        learn::dot_products(*points, {&u, 1}, targets, scores);
        const auto* const of = traits.data();
        for (std::size_t i = 0; i < targets.size(); ++i) {
          const auto [square, sociality] = of[targets[i]];
          scores[i] = sociality - std::sqrt(std::abs(of[u][0] + square - 2 * scores[i]));
        }
      };
    };
    return embedding::indexed_model(*this, links_, std::move(space), context);
  }

 private:
  [[nodiscard]] std::size_t lane_of(NodeId v) const {
    return std::ranges::lower_bound(authors_, v) - authors_.begin();
  }

  [[nodiscard]] double score(NodeId u, NodeId v) const {
    if (links_.degree(u) == 0 || links_.degree(v) == 0) return kUnscored;
    const std::size_t lane = lane_of(v);
    std::array<float, kTile> scores;
    score_tiles(fitted_[u], tiles_, lane / kTile, lane / kTile + 1, scores.data());
    return fitted_.coefficients[0] + scores[lane % kTile];
  }

  class LatentScorer final : public Scorer {
   public:
    explicit LatentScorer(const LatentSpaceModel& model)
        : model_(model), lanes_(tiles_for(model.authors_.size()) * kTile) {}

    void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                    RowSink sink) override {
      for (const NodeId u : sources) {
        if (request.linked_only) {
          for (const NodeId v : model_.links_.neighbors(u)) row_.add(v, model_.score(u, v));
        } else if (model_.links_.degree(u) > 0) {
          add_row(u, request);
        }
        row_.flush(u, sink);
      }
    }

    void score_pairs(std::span<const Pair> pairs, std::span<double> scores) override {
      for (std::size_t i = 0; i < pairs.size(); ++i)
        scores[i] = model_.score(pairs[i].u, pairs[i].v);
    }

   private:
    void add_row(NodeId u, const RowRequest& request) {
      const std::vector<NodeId>& authors = model_.authors_;
      const std::size_t first = request.upper_only ? model_.lane_of(u) : 0;
      score_tiles(model_.fitted_[u], model_.tiles_, first / kTile, tiles_for(authors.size()),
                  &lanes_[first / kTile * kTile]);
      const double intercept = model_.fitted_.coefficients[0];
      double floor = request.floor;
      // The best of some of the targets are no better than the best of all.
      const std::size_t needed = request.best + model_.links_.degree(u) + 1;
      if (request.best > 0 && first + 8 * needed < authors.size()) {
        head_.resize(needed);
        std::partial_sort_copy(&lanes_[first], lanes_.data() + authors.size(), head_.begin(),
                               head_.end(), std::greater());
        floor = std::max(floor, just_below(intercept + head_.back()));
      }
      for (std::size_t i = first; i < authors.size(); ++i) {
        if (intercept + lanes_[i] >= floor) row_.add(authors[i], intercept + lanes_[i]);
      }
    }

    const LatentSpaceModel& model_;
    std::vector<float> lanes_;
    std::vector<float> head_;
    RowBuffer row_;
  };

  Graph links_;
  Parameters fitted_;
  /// Those with a link, in the order of their lanes. Nothing is known of the others.
  std::vector<NodeId> authors_;
  Tiles tiles_;
  bool may_index_;
};

class LatentSpace final : public Method {
 public:
  explicit LatentSpace(const MethodOptions& given)
      : view_(given.author_view()),
        options_{given.get<std::size_t>("dim"), given.get<std::size_t>("epochs")},
        may_index_(given.may_index()) {}

  [[nodiscard]] std::unique_ptr<Model> fit(const Dataset& training, const Task& /*task*/,
                                           const Context& context) const override {
    return std::make_unique<LatentSpaceModel>(training.graph, place(training, context), may_index_);
  }

  void save(const Dataset& training, int /*horizon*/, const ModelWriter& file,
            const Context& context) const override {
    const Parameters fitted = place(training, context);
    file.field("rows", fitted.rows);
    file.field("intercept", fitted.coefficients[0]);
  }

  [[nodiscard]] std::unique_ptr<Model> load(const Dataset& training, const Task& /*task*/,
                                            const ModelReader& file,
                                            const Context& /*context*/) const override {
    Parameters fitted(0, options_.dimensions);
    file.field("rows", fitted.rows);
    file.field("intercept", fitted.coefficients[0]);
    file.require(fitted.rows.size() == training.author_count() * fitted.width(), "rows");
    return std::make_unique<LatentSpaceModel>(training.graph, std::move(fitted), may_index_);
  }

  [[nodiscard]] bool needs_papers() const override { return view_.needs_papers(); }

 private:
  [[nodiscard]] Parameters place(const Dataset& training, const Context& context) const {
    const Graph graph = project(training, view_, context);
    embedding::require_trainable(graph, "latent-space");
    return fit_case_control(graph, options_, context);
  }

  ViewOptions view_;
  CaseControlOptions options_;
  bool may_index_;
};

}  // namespace
}  // namespace latent

std::vector<MethodEntry> latent_space_methods() {
  return {
      {"latent-space", "Hoff's distance model, with a sociality for each author",
       with_author_view(
           {{"dim", takes::whole(1, latent::kMostDimensions), "dimensions of the space", "16"},
            {"epochs", takes::whole(10, 1e6), "passes over the links", "120"},
            index_option()}),
       [](const MethodOptions& given) { return std::make_unique<latent::LatentSpace>(given); }}};
}

}  // namespace tiecast
