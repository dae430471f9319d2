// The share of time that a walker who keeps returning to u spends at v. The walk is reversible, so
// one row gives both directions: pi_v(u) = pi_u(v) s_u / s_v.

#include <fmt/core.h>

#include <algorithm>

#include "tiecast/methods/families.hpp"
#include "tiecast/methods/view_method.hpp"
#include "tiecast/methods/walks/block_walk.hpp"
#include "tiecast/methods/walks/forward_push.hpp"

namespace tiecast {
namespace {

enum class PageRankMode { automatic, exact, local };

struct PageRankOptions {
  double alpha;
  PageRankMode mode;
  double tolerance;
};

// Metrics depend on the order of tiny scores. So the steps go as far as single precision does, and
// reach distant authors even where a small alpha converges sooner.
std::vector<double> pagerank_factors(double alpha) {
  std::vector<double> factors = chebyshev_factors(alpha, 1e-7);
  const double last = factors.back();
  factors.resize(std::max<std::size_t>(factors.size(), 24), last);
  return factors;
}

/// Turns pi_u into a row.
class PageRankRow {
 public:
  explicit PageRankRow(std::span<const double> strength)
      : strength_(strength),
        targets_(strength.size()),
        scores_(strength.size()),
        own_(strength.size()) {}

  void add(NodeId u, NodeId v, double rank, const RowRequest& request) {
    // An author's own list reads no pair score, which would cost a cache miss.
    const double score = request.best > 0 ? rank : rank + rank * strength_[u] / strength_[v];
    targets_[count_] = v;
    scores_[count_] = score;
    own_[count_] = rank;
    count_ += static_cast<std::size_t>(rank > 0 && score >= request.floor);
  }

  void flush(NodeId u, RowSink sink) {
    const std::size_t count = std::exchange(count_, 0);
    sink({u, {targets_.data(), count}, {scores_.data(), count}, {own_.data(), count}});
  }

 private:
  std::span<const double> strength_;
  std::vector<NodeId> targets_;
  std::vector<double> scores_;
  std::vector<double> own_;
  std::size_t count_ = 0;
};

std::vector<double> author_strengths(const ViewedNetwork& network) {
  std::vector<double> strength(network.authors);
  for (NodeId u = 0; u < network.authors; ++u) strength[u] = network.graph.strength(u);
  return strength;
}

class ExactPageRank final : public Model {
 public:
  ExactPageRank(const ViewedNetwork& network, double alpha)
      : alpha_(alpha),
        strength_(author_strengths(network)),
        system_(network.graph, step_chances(network.graph, alpha), pagerank_factors(alpha)) {}

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& context) const override {
    return std::make_unique<ExactScorer>(*this, context);
  }
  [[nodiscard]] std::size_t block_size() const override { return BlockWalk<float>::kLanes; }

 private:
  static std::vector<float> step_chances(const Graph& graph, double alpha) {
    std::vector<float> chances(graph.node_count());
    for (NodeId v = 0; v < graph.node_count(); ++v) {
      if (graph.degree(v) > 0) chances[v] = static_cast<float>(alpha / graph.strength(v));
    }
    return chances;
  }

  class ExactScorer final : public Scorer {
   public:
    ExactScorer(const ExactPageRank& model, const Context& context)
        : model_(model), context_(context), walk_(model.system_), row_(model.strength_) {}

    void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                    RowSink sink) override {
      const std::vector<double>& strength = model_.strength_;
      walk_.solve(sources, strength.size(), context_);
      const std::span<const NodeId> authors = walk_.authors();
      for (std::size_t lane = 0; lane < sources.size(); ++lane) {
        const NodeId u = sources[lane];
        // The system gives pi_v(u) / (1 - alpha), which stays within range whatever the weights.
        const std::span<const float> inward = walk_.values(lane);
        const double scale = (1 - model_.alpha_) / strength[u];
        std::size_t i =
            request.upper_only ? std::ranges::upper_bound(authors, u) - authors.begin() : 0;
        for (; strength[u] > 0 && i < authors.size(); ++i) {
          row_.add(u, authors[i], inward[i] * scale * strength[authors[i]], request);
        }
        row_.flush(u, sink);
      }
    }

   private:
    const ExactPageRank& model_;
    const Context& context_;
    BlockWalk<float> walk_;
    PageRankRow row_;
  };

  double alpha_;
  std::vector<double> strength_;
  WalkSystem<float> system_;
};

class LocalPageRank final : public Model {
 public:
  LocalPageRank(const ViewedNetwork& network, const PageRankOptions& options)
      : graph_(network.graph), options_(options), strength_(author_strengths(network)) {}

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& /*context*/) const override {
    return std::make_unique<LocalScorer>(*this);
  }

 private:
  class LocalScorer final : public Scorer {
   public:
    explicit LocalScorer(const LocalPageRank& model)
        : model_(model), push_(model.graph_, model.options_.alpha), row_(model.strength_) {}

    void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                    RowSink sink) override {
      for (const NodeId u : sources) {
        // The walk from a well-connected root spreads thinner, and needs a finer threshold.
        const double degree = model_.graph_.degree(u);
        push_.run(u, model_.options_.tolerance / std::sqrt(std::max(degree, 4.0) / 4));
        const NodeId lowest = request.upper_only ? u + 1 : 0;
        for (const NodeId v : push_.reached().subspan(1)) {
          if (v >= lowest && v < model_.strength_.size()) {
            row_.add(u, v, push_.rank(v), request);
          }
        }
        row_.flush(u, sink);
      }
    }

   private:
    const LocalPageRank& model_;
    ForwardPush push_;
    PageRankRow row_;
  };

  Graph graph_;
  PageRankOptions options_;
  std::vector<double> strength_;
};

// The budgets count links visited: some seconds of work for a ranking, and some minutes for
// metrics, which depend on the small scores too. They ignore the thread count, as results must.
bool exact_is_affordable(const ViewedNetwork& network, const Task& task, double alpha) {
  const double rows = std::min<std::size_t>(task.rows, network.authors);
  const double sweep = 2.0 * network.graph.link_count() + network.graph.node_count();
  const double work =
      std::ceil(rows / BlockWalk<float>::kLanes) * sweep * pagerank_factors(alpha).size();
  return work <= (task.head_only ? 1e10 : 1e11);
}

std::unique_ptr<Model> fit_pagerank(const ViewedNetwork& network, const PageRankOptions& options,
                                    const Task& task, const Context& context) {
  const bool automatic = options.mode == PageRankMode::automatic;
  if (automatic ? exact_is_affordable(network, task, options.alpha)
                : options.mode == PageRankMode::exact) {
    return std::make_unique<ExactPageRank>(network, options.alpha);
  }
  if (automatic) {
    context.note(fmt::format(
        "The network is large, so rooted PageRank is approximated near each author (mode=local, "
        "tolerance={:g}). mode=exact is much slower.",
        options.tolerance));
  }
  return std::make_unique<LocalPageRank>(network, options);
}

}  // namespace

std::vector<MethodEntry> rooted_pagerank_methods() {
  return {{"rooted-pagerank",
           "How often a random walk that keeps restarting at one visits the other",
           with_view({{"alpha", takes::real(0.001, 0.999),
                       "the chance of following a link instead of restarting", "0.85"},
                      {"mode", takes::one_of({"auto", "exact", "local"}),
                       "exact, local (approximate), or auto to pick by size", "auto"},
                      {"tolerance", takes::real(1e-10, 0.1),
                       "local mode: smaller is slower and closer", "3e-5"}}),
           [](const MethodOptions& given) {
             const PageRankOptions options{given.get("alpha"), given.get<PageRankMode>("mode"),
                                           given.get("tolerance")};
             return std::make_unique<ViewMethod>(
                 given.view(),
                 [options](const ViewedNetwork& network, const Task& task, const Context& context) {
                   return fit_pagerank(network, options, task, context);
                 });
           }}};
}

}  // namespace tiecast
