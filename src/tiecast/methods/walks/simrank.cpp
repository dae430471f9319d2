// SimRank without a table of all pairs. With P the walk's transition matrix, K iterations give
//   S_K = Σ_t c^t P^t D_(K−t) (P^t)ᵀ,
// where the diagonal D_k is whatever makes the diagonal of S_k 1. So once the D_k are known, a row
// is K steps out from its author and K steps back. Finding them takes a walk from every node.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "tiecast/base/aligned.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/base/parallel.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/graph/statistics/paths.hpp"
#include "tiecast/methods/families.hpp"
#include "tiecast/methods/row_buffer.hpp"
#include "tiecast/methods/walks/frontier.hpp"
#include "tiecast/store/model_reader.hpp"
#include "tiecast/store/model_writer.hpp"

namespace tiecast {
namespace {

constexpr std::size_t kRoots = kSweepLanes<float>;
using RootLanes = std::array<float, kRoots>;

struct SimRankSystem {
  SimRankSystem(const Graph& view, float decay, std::size_t iterations)
      : layout(view), scale(view.node_count()), c(decay), steps(iterations) {
    for (NodeId v = 0; v < view.node_count(); ++v) {
      strength.push_back(view.strength(v));
      if (view.degree(v) > 0) scale[v] = 1 / strength[v];
    }
  }

  [[nodiscard]] std::size_t nodes() const { return strength.size(); }

  SweepLayout layout;
  std::vector<float> scale;
  std::vector<float> strength;
  float c;
  std::size_t steps;
  /// D_0 to D_(steps − 1), one after another.
  std::vector<float> diagonals;
};

/// Walks from a block of roots, with every step kept. A value is the walk's chance to be at a node
/// over that node's strength, since one kind of sweep then serves both directions.
class SimRankWalks {
 public:
  explicit SimRankWalks(const SimRankSystem& system)
      : system_(system),
        frontier_(system.layout),
        values_(system.steps + 1, AlignedVector<float>(system.nodes() * kRoots)) {}

  [[nodiscard]] const Frontier& frontier() const { return frontier_; }
  float* at(std::size_t step, NodeId v) { return &values_[step][v * kRoots]; }

  /// Calls visit(t) after each step t.
  void walk_out(std::span<const NodeId> roots, std::size_t length, const auto& visit) {
    for (std::size_t step = 0; step <= length_; ++step) {
      for (const NodeId v : frontier_.nodes()) std::fill_n(at(step, v), kRoots, 0.0F);
    }
    length_ = length;
    frontier_.start(roots);
    for (std::size_t lane = 0; lane < roots.size(); ++lane)
      at(0, roots[lane])[lane] = system_.scale[roots[lane]];
    for (std::size_t step = 1; step <= length; ++step) {
      sweep(step - 1, step, 1, 0);
      visit(step);
    }
  }

  /// Leaves the roots' rows of S in step 0, by Horner's rule.
  void find_rows(std::span<const NodeId> roots) {
    const std::size_t steps = system_.steps;
    walk_out(roots, steps, [&](std::size_t step) {
      if (step > 1) weigh(step - 1);
    });
    weigh(steps);
    for (std::size_t step = steps; step > 0; --step)
      sweep(step, step - 1, system_.c, step > 1 ? 1 : 0);
  }

 private:
  void sweep(std::size_t from, std::size_t to, float gain, float keep) {
    frontier_.step();
    run_sweep(Sweep<float>{system_.layout.arcs, frontier_.nodes(), system_.scale.data(), gain, keep,
                           values_[from].data(), values_[to].data()});
  }

  void weigh(std::size_t step) {
    const float* diagonal = &system_.diagonals[(system_.steps - step) * system_.nodes()];
    for (const NodeId v : frontier_.nodes()) {
      const float factor = diagonal[v] * system_.strength[v];
      for (float& value : std::span<float, kRoots>(at(step, v), kRoots)) value *= factor;
    }
  }

  const SimRankSystem& system_;
  Frontier frontier_;
  std::vector<AlignedVector<float>> values_;
  std::size_t length_ = 0;
};

/// D_k(u) = 1 − Σ_t c^t Σ_v P^t(u, v)² D_(k−t)(v). Each half of a range of k is finished before it
/// is taken off the next half, so only one walk from each node goes the whole way.
class DiagonalSearch {
 public:
  DiagonalSearch(SimRankSystem& system, const Context& context)
      : system_(system),
        context_(context),
        walks_(worker_count(context)),
        progress_(context, "SimRank", (system.steps - 1) * system.nodes()) {
    system.diagonals.assign(system.steps * system.nodes(), 1);
  }

  void finish(std::size_t begin, std::size_t end) {
    if (end - begin < 2) return;
    const std::size_t middle = (begin + end) / 2;
    finish(begin, middle);
    parallel_for(context_, system_.nodes(), kRoots, [&](auto first, auto last, unsigned worker) {
      if (!walks_[worker]) walks_[worker].emplace(system_);
      const auto roots = system_.layout.components.items().slice(first, last);
      walks_[worker]->walk_out(roots, end - 1 - begin, [&](std::size_t t) {
        const std::size_t lowest = std::max(middle, begin + t);
        for (std::size_t k = lowest; k < std::min(end, middle + t); ++k)
          subtract(*walks_[worker], roots, t, k);
      });
      progress_.advance(roots.size());
    });
    finish(middle, end);
  }

 private:
  void subtract(SimRankWalks& walks, std::span<const NodeId> roots, std::size_t t, std::size_t k) {
    RootLanes sums{};
    sum_squares(walks.at(t, 0), walks.frontier().nodes(), system_.strength.data(),
                &system_.diagonals[(k - t) * system_.nodes()], sums.data());
    const float decay = std::pow(system_.c, t);
    for (std::size_t lane = 0; lane < roots.size(); ++lane) {
      system_.diagonals[k * system_.nodes() + roots[lane]] -= decay * sums[lane];
    }
  }

  SimRankSystem& system_;
  const Context& context_;
  std::vector<std::optional<SimRankWalks>> walks_;
  Progress progress_;
};

class SimRankModel final : public Model {
 public:
  SimRankModel(SimRankSystem system, NodeId authors)
      : system_(std::move(system)), authors_(authors) {}

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& /*context*/) const override {
    return std::make_unique<SimRankScorer>(*this);
  }
  [[nodiscard]] bool serves(const Task& /*task*/) const override { return true; }
  [[nodiscard]] std::size_t block_size() const override { return kRoots; }

 private:
  class SimRankScorer final : public Scorer {
   public:
    explicit SimRankScorer(const SimRankModel& model)
        : authors_(model.authors_), walks_(model.system_) {}

    void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                    RowSink sink) override {
      walks_.find_rows(sources);
      for (const NodeId v : walks_.frontier().nodes()) {
        const float* scores = walks_.at(0, v);
        for (std::size_t lane = 0; lane < sources.size() && v < authors_; ++lane) {
          if (scores[lane] < request.floor || scores[lane] <= 0 || v == sources[lane]) continue;
          if (!request.upper_only || v > sources[lane]) rows_[lane].add(v, scores[lane]);
        }
      }
      for (std::size_t lane = 0; lane < sources.size(); ++lane)
        rows_[lane].flush(sources[lane], sink);
    }

   private:
    NodeId authors_;
    SimRankWalks walks_;
    std::array<RowBuffer, kRoots> rows_;
  };

  SimRankSystem system_;
  NodeId authors_;
};

void require_affordable(const Graph& view, std::size_t steps) {
  // Some minutes on one core.
  constexpr double kMostVisits = 5e11;
  const IdLists components = connected_components(view);
  double visits = 0;
  for (std::size_t i = 0; i < components.size(); ++i) {
    for (const NodeId v : components[i])
      visits += static_cast<double>(view.degree(v)) * components.size_of(i) * steps;
  }
  if (visits <= kMostVisits) return;
  throw FitError(fmt::format(
      "simrank walks from every author over all links, which is too much for {} and {}. Use "
      "rooted-pagerank, or a part of the data.",
      counted(view.node_count(), "node"), counted(view.link_count(), "link")));
}

class SimRank final : public Method {
 public:
  explicit SimRank(const MethodOptions& given)
      : view_(given.view()),
        c_(given.get<float>("c")),
        steps_(given.get<std::size_t>("iterations")) {}

  [[nodiscard]] std::unique_ptr<Model> fit(const Dataset& training, const Task& /*task*/,
                                           const Context& context) const override {
    return std::make_unique<SimRankModel>(solve(training, context), training.author_count());
  }

  void save(const Dataset& training, int /*horizon*/, const ModelWriter& file,
            const Context& context) const override {
    const SimRankSystem system = solve(training, context);
    file.field("view", system.layout.graph);
    file.field("diagonals", system.diagonals);
  }

  [[nodiscard]] std::unique_ptr<Model> load(const Dataset& training, const Task& /*task*/,
                                            const ModelReader& file,
                                            const Context& /*context*/) const override {
    SimRankSystem system(file.get<Graph>("view"), c_, steps_);
    file.field("diagonals", system.diagonals);
    file.require(system.nodes() >= training.author_count() &&
                     system.diagonals.size() == steps_ * system.nodes(),
                 "diagonals");
    return std::make_unique<SimRankModel>(std::move(system), training.author_count());
  }

  [[nodiscard]] bool needs_papers() const override { return view_.needs_papers(); }

 private:
  [[nodiscard]] SimRankSystem solve(const Dataset& training, const Context& context) const {
    const Graph view = project(training, view_, context);
    require_affordable(view, steps_);
    SimRankSystem system(view, c_, steps_);
    DiagonalSearch(system, context).finish(0, steps_);
    return system;
  }

  ViewOptions view_;
  float c_;
  std::size_t steps_;
};

}  // namespace

std::vector<MethodEntry> simrank_methods() {
  return {{"simrank", "Two authors are alike if their co-authors are alike",
           with_view(
               {{"c", takes::real(0.01, 0.99), "the share of likeness that one step keeps", "0.8"},
                {"iterations", takes::whole(1, 100), "how often the definition is applied", "10"}}),
           [](const MethodOptions& given) { return std::make_unique<SimRank>(given); }}};
}

}  // namespace tiecast
