// Methods that sum over common neighbours. A row follows every two-step path from its author once,
// so the work is the number of such paths, whatever the number of pairs.

#include <algorithm>
#include <array>
#include <cmath>

#include "tiecast/base/prefetch.hpp"
#include "tiecast/graph/hashed_row.hpp"
#include "tiecast/methods/families.hpp"
#include "tiecast/methods/row_buffer.hpp"
#include "tiecast/methods/view_method.hpp"

namespace tiecast {
namespace {

/// How much a common neighbour counts.
enum class Discount { none, log_degree, strength };
/// Turns the sum into a score, given both authors' squared norms.
using Normalise = double (*)(double sum, double u, double v);

struct NeighborFormula {
  Discount discount = Discount::none;
  Normalise normalise = nullptr;
  bool mean_of_weights = false;
  /// The mean of each author's row is taken off first, which makes the cosine a correlation.
  bool centred = false;
};

class NeighborModel final : public Model {
 public:
  NeighborModel(ViewedNetwork network, NeighborFormula formula, const Task& task)
      : graph_(std::move(network.graph)), authors_(network.authors), formula_(formula) {
    for (std::size_t degree = 2; degree < inverse_logs_.size(); ++degree) {
      inverse_logs_[degree] = 1 / std::log(degree);
    }
    // A few rows need a few norms, and should not read the whole graph.
    constexpr std::size_t kFewRows = 100;
    if (formula.normalise == nullptr || !graph_.weighted() || task.rows <= kFewRows) return;
    std::vector<double> norms(authors_);
    for (NodeId u = 0; u < authors_; ++u) norms[u] = squared_norm(u);
    squared_norms_ = std::move(norms);
    if (formula.centred) strengths_ = strengths(graph_);
  }

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& /*context*/) const override {
    return std::make_unique<NeighborScorer>(*this);
  }

  // At best, every neighbour is a common one, by its heaviest link.
  [[nodiscard]] std::vector<double> new_link_bounds() const override {
    if (formula_.normalise != nullptr) return {};
    std::vector<double> bounds(graph_.node_count());
    for (NodeId z = 0; z < graph_.node_count(); ++z) {
      if (graph_.degree(z) < 2) continue;
      const double own = share(z);
      const double heaviest = graph_.weighted() ? std::ranges::max(graph_.weights_of(z)) : 1;
      graph_.for_each_neighbor(z, [&](NodeId u, double w) { bounds[u] += term(w, own, heaviest); });
    }
    bounds.resize(authors_);
    return bounds;
  }

 private:
  /// How much z counts as a common neighbour.
  [[nodiscard]] double share(NodeId z) const {
    const std::uint32_t degree = graph_.degree(z);
    // A node with one link joins nobody, and its logarithm would be 0.
    if (degree < 2 || formula_.discount == Discount::none) return 1;
    if (formula_.discount == Discount::strength) return 1 / graph_.strength(z);
    return degree < inverse_logs_.size() ? inverse_logs_[degree] : 1 / std::log(degree);
  }

  [[nodiscard]] double term(double w_uz, double share, double w_zv) const {
    return formula_.mean_of_weights ? (w_uz + w_zv) / 2 : w_uz * w_zv * share;
  }

  [[nodiscard]] double squared_norm(NodeId u) const {
    if (!graph_.weighted()) return graph_.degree(u);
    if (!squared_norms_.empty()) return squared_norms_[u];
    double sum = 0;
    for (const double w : graph_.weights_of(u)) sum += w * w;
    return sum;
  }

  [[nodiscard]] double finish(double sum, NodeId u, NodeId v) const {
    if (formula_.normalise == nullptr) return sum;
    if (!formula_.centred) return formula_.normalise(sum, squared_norm(u), squared_norm(v));
    const double n = graph_.node_count();
    const double s_u = strengths_.empty() ? graph_.strength(u) : strengths_[u];
    const double s_v = strengths_.empty() ? graph_.strength(v) : strengths_[v];
    const double covariance = n * sum - s_u * s_v;
    if (covariance <= 0) return kUnscored;
    return formula_.normalise(covariance, n * squared_norm(u) - s_u * s_u,
                              n * squared_norm(v) - s_v * s_v);
  }

  class NeighborScorer final : public Scorer {
   public:
    explicit NeighborScorer(const NeighborModel& model)
        : model_(model), sums_(model.graph_.node_count()) {}

    void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                    RowSink sink) override {
      fetch_paths(sources);
      for (std::size_t i = 0; i < sources.size(); ++i) {
        const NodeId u = sources[i];
        sums_.reserve(paths_[i]);
        accumulate(u, request.upper_only ? u + 1 : 0);
        const double floor = request.floor;
        sums_.drain([&](NodeId v, double sum) {
          const double score = model_.finish(sum, u, v);
          if (score >= floor && score > 0) row_.add(v, score);
        });
        row_.flush(u, sink);
      }
    }

    void score_pairs(std::span<const Pair> pairs, std::span<double> scores) override {
      const Graph& graph = model_.graph_;
      for (std::size_t i = 0; i < pairs.size(); ++i) {
        Pair pair = pairs[i];
        if (graph.degree(pair.u) > graph.degree(pair.v)) std::swap(pair.u, pair.v);
        double sum = 0;
        graph.for_each_neighbor(pair.u, [&](NodeId z, double w_uz) {
          const double w_zv = graph.weight(pair.v, z);
          if (w_zv > 0) sum += model_.term(w_uz, model_.share(z), w_zv);
        });
        scores[i] = sum > 0 ? model_.finish(sum, pair.u, pair.v) : kUnscored;
      }
    }

   private:
    /// Asks for all that the block will read, and counts each source's paths.
    void fetch_paths(std::span<const NodeId> sources) {
      const Graph& graph = model_.graph_;
      for (const NodeId u : sources) prefetch_each(graph.adjacency().offsets(), graph.neighbors(u));
      paths_.assign(sources.size(), 0);
      for (std::size_t i = 0; i < sources.size(); ++i) {
        for (const NodeId z : graph.neighbors(sources[i])) {
          paths_[i] += graph.degree(z);
          prefetch_items(graph.neighbors(z));
          if (graph.weighted()) prefetch_items(graph.weights_of(z));
        }
      }
    }

    void accumulate(NodeId u, NodeId lowest) {
      const Graph& graph = model_.graph_;
      graph.for_each_neighbor(u, [&](NodeId z, double w_uz) {
        const std::span<const NodeId> targets = graph.neighbors(z);
        const double share = model_.share(z);
        if (!graph.weighted()) {
          const double amount = model_.term(1, share, 1);
          sums_.add_from(lowest, targets, [amount](std::size_t) { return amount; });
          return;
        }
        const float* weights = graph.weights_of(z).data();
        sums_.add_from(lowest, targets,
                       [&](std::size_t i) { return model_.term(w_uz, share, weights[i]); });
      });
    }

    const NeighborModel& model_;
    std::vector<std::size_t> paths_;
    HashedRow sums_;
    RowBuffer row_;
  };

  Graph graph_;
  NodeId authors_;
  NeighborFormula formula_;
  std::array<double, 256> inverse_logs_{};
  std::vector<double> squared_norms_;
  std::vector<double> strengths_;
};

double cosine_of(double sum, double u, double v) {
  return sum / std::sqrt(u * v);
}

std::unique_ptr<Method> neighbor_method(ViewOptions view, NeighborFormula formula) {
  const auto fit = [formula](ViewedNetwork network, const Task& task, const Context&) {
    return std::make_unique<NeighborModel>(std::move(network), formula, task);
  };
  // On the bipartite view, a common neighbour is a joint paper.
  return std::make_unique<ViewMethod>(view, fit, view.view == View::bipartite);
}

MethodEntry neighbor_entry(std::string name, std::string summary, NeighborFormula formula) {
  return {std::move(name), std::move(summary), with_view(),
          [formula](const MethodOptions& given) { return neighbor_method(given.view(), formula); }};
}

MethodEntry overlap_entry(std::string name, std::string summary, Normalise normalise) {
  return neighbor_entry(std::move(name), std::move(summary), {.normalise = normalise});
}

}  // namespace

std::vector<MethodEntry> neighbor_methods() {
  return {
      {"common-neighbors", "The number of co-authors in common",
       with_view({{"form", takes::one_of({"product", "mean"}),
                   "how two weights combine: product or mean", "product"}}),
       [](const MethodOptions& given) {
         const bool mean = given.text("form") == "mean";
         return neighbor_method(given.view(), {.mean_of_weights = mean});
       }},
      overlap_entry("cosine", "Common co-authors over the geometric mean of both circles",
                    cosine_of),
      overlap_entry("jaccard", "Common co-authors over the union of both circles",
                    [](double sum, double u, double v) { return sum / (u + v - sum); }),
      overlap_entry("association-strength", "Common co-authors over the product of both circles",
                    [](double sum, double u, double v) { return sum / (u * v); }),
      overlap_entry("min-overlap", "Common co-authors over the smaller circle",
                    [](double sum, double u, double v) { return sum / std::min(u, v); }),
      overlap_entry("max-overlap", "Common co-authors over the larger circle",
                    [](double sum, double u, double v) { return sum / std::max(u, v); }),
      overlap_entry(
          "n-measure", "Common co-authors over the quadratic mean of both circles",
          [](double sum, double u, double v) { return sum / std::sqrt((u * u + v * v) / 2); }),
      neighbor_entry("pearson", "The correlation of both authors' links, where it is positive",
                     {.normalise = cosine_of, .centred = true}),
      neighbor_entry("adamic-adar", "Common co-authors, each over the log of their degree",
                     {.discount = Discount::log_degree}),
      neighbor_entry("resource-allocation", "Common co-authors, each over their strength",
                     {.discount = Discount::strength}),
  };
}

}  // namespace tiecast
