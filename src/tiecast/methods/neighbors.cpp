// Methods that sum over common neighbours. A row follows every two-step path from its author once,
// so the work is the number of such paths, whatever the number of pairs.

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>

#include "tiecast/base/prefetch.hpp"
#include "tiecast/base/tabulate.hpp"
#include "tiecast/graph/hashed_row.hpp"
#include "tiecast/methods/families.hpp"
#include "tiecast/methods/path_sieve.hpp"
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

  [[nodiscard]] bool shares_work_with(const NeighborFormula& other) const {
    return discount == other.discount && mean_of_weights == other.mean_of_weights;
  }
};

/// The second steps that a row follows: all links, or only those that lead to some authors.
struct PathEnds {
  /// By common neighbour. The ends are places in `authors`, unless that is empty.
  IdLists ends;
  SharedArray<float> weights;
  std::vector<NodeId> authors;
};

PathEnds ends_among(const Graph& graph, std::span<const NodeId> authors) {
  std::vector<std::uint64_t> offsets(graph.node_count() + 1);
  for (const NodeId v : authors) {
    for (const NodeId z : graph.neighbors(v)) ++offsets[z];
  }
  std::inclusive_scan(offsets.begin(), offsets.end(), offsets.begin());
  std::vector<NodeId> ends(offsets.back());
  std::vector<float> weights(graph.weighted() ? ends.size() : 0);
  for (NodeId place = authors.size(); place-- > 0;) {
    graph.for_each_neighbor(authors[place], [&](NodeId z, float weight) {
      ends[--offsets[z]] = place;
      if (!weights.empty()) weights[offsets[z]] = weight;
    });
  }
  return {
      {std::move(offsets), std::move(ends)}, std::move(weights), {authors.begin(), authors.end()}};
}

class NeighborModel final : public Model {
 public:
  NeighborModel(const ViewedNetwork& network, std::span<const NeighborFormula> formulas,
                const Task& task)
      : graph_(network.graph),
        authors_(network.authors),
        formulas_(formulas.begin(), formulas.end()),
        formula_(formulas.front()),
        paths_{graph_.adjacency(), graph_.weights()} {
    for (std::size_t degree = 2; degree < inverse_logs_.size(); ++degree) {
      inverse_logs_[degree] = 1 / std::log(degree);
    }
    // A few rows need a few norms, and should not read the whole graph.
    constexpr std::size_t kFewRows = 100;
    const auto plain = [](const NeighborFormula& formula) { return formula.normalise == nullptr; };
    if (std::ranges::all_of(formulas, plain) || !graph_.weighted() || task.rows <= kFewRows) return;
    std::vector<double> norms(authors_);
    for (NodeId u = 0; u < authors_; ++u) norms[u] = squared_norm(u);
    squared_norms_ = std::move(norms);
    if (std::ranges::any_of(formulas, &NeighborFormula::centred)) strengths_ = strengths(graph_);
  }

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& /*context*/) const override {
    return std::make_unique<NeighborScorer>(*this);
  }

  [[nodiscard]] std::size_t settings() const override { return formulas_.size(); }

  // At best, every neighbour is a common one, by its heaviest link.
  [[nodiscard]] std::vector<double> new_link_bounds(const Context& context) const override {
    if (formula_.normalise != nullptr) return {};
    // Rounded up to single precision, so that more of them stay in the cache.
    const auto rounded_share = [&](NodeId z) {
      return graph_.degree(z) < 2 ? 0 : static_cast<float>(share(z) * (1 + 1e-6));
    };
    const auto heaviest_link = [&](NodeId z) {
      return graph_.degree(z) == 0 ? 0 : std::ranges::max(graph_.weights_of(z));
    };
    const std::vector<float> shares = tabulate(graph_.node_count(), rounded_share, context);
    const std::vector<float> heaviest =
        tabulate(graph_.weighted() ? graph_.node_count() : 0, heaviest_link, context);
    const auto bound = [&](NodeId u) {
      double sum = 0;
      if (heaviest.empty()) {
        for (const NodeId z : graph_.neighbors(u)) sum += shares[z];
        return sum;
      }
      graph_.for_each_neighbor(u,
                               [&](NodeId z, double w) { sum += term(w, shares[z], heaviest[z]); });
      return sum;
    };
    return tabulate(authors_, bound, context);
  }

  [[nodiscard]] std::unique_ptr<Model> among(std::span<const NodeId> authors) const override {
    if (authors.empty()) return nullptr;
    auto narrowed = std::make_unique<NeighborModel>(*this);
    narrowed->paths_ = ends_among(graph_, authors);
    return narrowed;
  }

 private:
  /// How much z counts as a common neighbour.
  [[nodiscard]] double share(NodeId z) const { return share(z, graph_.degree(z)); }
  [[nodiscard, gnu::always_inline]] double share(NodeId z, std::uint32_t degree) const {
    // A node with one link joins nobody, and its logarithm would be 0.
    if (degree < 2 || formula_.discount == Discount::none) return 1;
    if (formula_.discount == Discount::strength)
      return 1 / (graph_.weighted() ? graph_.strength(z) : degree);
    return degree < inverse_logs_.size() ? inverse_logs_[degree] : 1 / std::log(degree);
  }

  [[nodiscard]] double term(double w_uz, double share, double w_zv) const {
    return formula_.mean_of_weights ? (w_uz + w_zv) / 2 : w_uz * w_zv * share;
  }

  [[nodiscard]] double sum_of(NodeId u, NodeId v) const {
    if (graph_.degree(u) > graph_.degree(v)) std::swap(u, v);
    const std::span<const NodeId> few = graph_.neighbors(u);
    const std::span<const NodeId> many = graph_.neighbors(v);
    const bool lopsided = many.size() > 16 * few.size();
    double sum = 0;
    for (std::size_t i = 0, j = 0; i < few.size() && j < many.size();) {
      if (lopsided) {
        j = std::ranges::lower_bound(many.begin() + j, many.end() - 1, few[i]) - many.begin();
      }
      const NodeId z = few[i];
      const NodeId other = many[j];
      if (z == other) {
        sum += graph_.weighted() ? term(graph_.weights_of(u)[i], share(z), graph_.weights_of(v)[j])
                                 : term(1, share(z), 1);
      }
      i += static_cast<std::size_t>(z <= other);
      j += static_cast<std::size_t>(other <= z);
    }
    return sum;
  }

  [[nodiscard]] double squared_norm(NodeId u) const {
    if (!graph_.weighted()) return graph_.degree(u);
    if (!squared_norms_.empty()) return squared_norms_[u];
    double sum = 0;
    for (const double w : graph_.weights_of(u)) sum += w * w;
    return sum;
  }

  [[nodiscard]] double finish(const NeighborFormula& formula, double sum, NodeId u,
                              NodeId v) const {
    if (formula.normalise == nullptr) return sum;
    if (!formula.centred) return formula.normalise(sum, squared_norm(u), squared_norm(v));
    const double n = graph_.node_count();
    const double s_u = strengths_.empty() ? graph_.strength(u) : strengths_[u];
    const double s_v = strengths_.empty() ? graph_.strength(v) : strengths_[v];
    const double covariance = n * sum - s_u * s_v;
    if (covariance <= 0) return kUnscored;
    return formula.normalise(covariance, n * squared_norm(u) - s_u * s_u,
                             n * squared_norm(v) - s_v * s_v);
  }

  class NeighborScorer final : public Scorer {
   public:
    explicit NeighborScorer(const NeighborModel& model)
        : model_(model),
          authors_(model.paths_.authors),
          sums_(authors_.empty() ? model.graph_.node_count() : authors_.size()),
          rows_(model.settings()) {}

    void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                    RowSink sink) override {
      const double floor = request.floor;
      // Most sums fall short of the floor, which is known at once where they are the scores.
      const double least_sum =
          rows_.size() == 1 && model_.formula_.normalise == nullptr ? floor : 0;
      const bool sifts = least_sum > 0 && request.unlinked_only && authors_.empty();
      if (sifts && !sieve_) sieve_.emplace(model_.graph_);
      sifts ? sieve_->expect(sources) : fetch_paths(sources);
      for (const NodeId u : sources) {
        const NodeId next =
            authors_.empty() ? u + 1 : std::ranges::upper_bound(authors_, u) - authors_.begin();
        const NodeId lowest = request.upper_only ? next : 0;
        if (sifts && sift(u, lowest, floor)) {
          rows_[0].flush(u, sink);
          continue;
        }
        accumulate(u, lowest);
        sums_.drain([&](NodeId end, double sum) {
          if (sum < least_sum) return;
          const NodeId v = authors_.empty() ? end : authors_[end];
          for (std::size_t k = 0; k < rows_.size(); ++k) {
            const double score = model_.finish(model_.formulas_[k], sum, u, v);
            if (score >= floor && score > 0) rows_[k].add(v, score);
          }
        });
        for (std::size_t k = 0; k < rows_.size(); ++k) rows_[k].flush(u, sink, k);
      }
    }

    void score_pairs(std::span<const Pair> pairs, std::span<double> scores) override {
      for (std::size_t i = 0; i < pairs.size(); ++i) {
        const Pair pair = pairs[i];
        const double sum = model_.sum_of(pair.u, pair.v);
        for (std::size_t k = 0; k < rows_.size(); ++k) {
          scores[k * pairs.size() + i] =
              sum > 0 ? model_.finish(model_.formulas_[k], sum, pair.u, pair.v) : kUnscored;
        }
      }
    }

   private:
    /// Asks for all that the block will read.
    void fetch_paths(std::span<const NodeId> sources) {
      const Graph& graph = model_.graph_;
      const IdLists& ends = model_.paths_.ends;
      for (const NodeId u : sources) prefetch_each(ends.offsets(), graph.neighbors(u));
      // The paths among a few authors are in the cache already.
      if (!authors_.empty()) return;
      for (const NodeId u : sources) {
        for (const NodeId z : graph.neighbors(u)) {
          prefetch_items(ends[z]);
          if (graph.weighted()) prefetch_items(weights_from(z));
        }
      }
    }

    [[nodiscard]] std::span<const float> weights_from(NodeId z) const {
      const auto& offsets = model_.paths_.ends.offsets();
      return model_.paths_.weights.slice(offsets[z], offsets[z + 1]);
    }

    void accumulate(NodeId u, NodeId lowest) {
      const Graph& graph = model_.graph_;
      std::size_t paths = 0;
      for (const NodeId z : graph.neighbors(u)) paths += model_.paths_.ends.size_of(z);
      sums_.reserve(paths);
      graph.for_each_neighbor(u, [&](NodeId z, double w_uz) {
        const std::span<const NodeId> targets = model_.paths_.ends[z];
        if (targets.empty() || targets.back() < lowest) return;
        const double share = model_.share(z);
        if (!graph.weighted()) {
          const double amount = model_.term(1, share, 1);
          sums_.add_from(lowest, targets, [amount](std::size_t) { return amount; });
          return;
        }
        const float* weights = weights_from(z).data();
        sums_.add_from(lowest, targets,
                       [&](std::size_t i) { return model_.term(w_uz, share, weights[i]); });
      });
    }

    /// Scores only the new links that may reach the floor. Returns false if they are too many.
    bool sift(NodeId u, NodeId lowest, double floor) {
      const Graph& graph = model_.graph_;
      const auto share = [&](NodeId z, std::uint32_t degree) { return model_.share(z, degree); };
      const auto term = [&](double w_uz, double own, double w_zv) {
        return model_.term(w_uz, own, w_zv);
      };
      if (!sieve_->sift(u, lowest, floor, share, term)) return false;
      for (const NodeId v : sieve_->found()) {
        double sum = 0;
        if (graph.weighted() || graph.degree(v) > 32 * graph.degree(u)) {
          sum = model_.sum_of(u, v);
        } else {
          for (const NodeId z : sieve_->common_neighbors(v)) sum += term(1, model_.share(z), 1);
        }
        if (sum >= floor) rows_[0].add(v, sum);
      }
      return true;
    }

    const NeighborModel& model_;
    std::span<const NodeId> authors_;
    HashedRow sums_;
    std::optional<PathSieve> sieve_;
    std::vector<RowBuffer> rows_;
  };

  Graph graph_;
  NodeId authors_;
  std::vector<NeighborFormula> formulas_;
  /// The first of them. They differ only in how they finish a sum.
  NeighborFormula formula_;
  PathEnds paths_;
  std::array<double, 256> inverse_logs_{};
  std::vector<double> squared_norms_;
  std::vector<double> strengths_;
};

double cosine_of(double sum, double u, double v) {
  return sum / std::sqrt(u * v);
}

std::unique_ptr<Method> neighbor_method(ViewOptions view, NeighborFormula formula) {
  const auto fit = [](const ViewedNetwork& network, std::span<const NeighborFormula> formulas,
                      const Task& task, const Context&) -> std::unique_ptr<Model> {
    return std::make_unique<NeighborModel>(network, formulas, task);
  };
  // On the bipartite view, a common neighbour is a joint paper.
  return std::make_unique<FamilyMethod<NeighborFormula>>(view, formula, fit,
                                                         view.view == View::bipartite);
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
