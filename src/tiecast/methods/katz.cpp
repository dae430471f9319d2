// The number of walks between two authors, a walk of t steps counting beta^t. Scores span many
// orders of magnitude, so the sweeps are in double precision.

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/graph/spectrum.hpp"
#include "tiecast/methods/families.hpp"
#include "tiecast/methods/row_buffer.hpp"
#include "tiecast/methods/view_method.hpp"
#include "tiecast/methods/walks/block_walk.hpp"

namespace tiecast {
namespace {

class KatzModel final : public Model {
 public:
  KatzModel(const ViewedNetwork& network, double beta, std::vector<double> factors,
            std::vector<double> bounds)
      : authors_(network.authors),
        bounds_(std::move(bounds)),
        system_(network.graph, std::vector(network.graph.node_count(), beta), std::move(factors)) {}

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& context) const override {
    return std::make_unique<KatzScorer>(*this, context);
  }
  [[nodiscard]] std::size_t block_size() const override { return BlockWalk<double>::kLanes; }
  [[nodiscard]] std::vector<double> new_link_bounds() const override { return bounds_; }

 private:
  class KatzScorer final : public Scorer {
   public:
    KatzScorer(const KatzModel& model, const Context& context)
        : authors_(model.authors_), context_(context), walk_(model.system_) {}

    void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                    RowSink sink) override {
      walk_.solve(sources, authors_, context_);
      const std::span<const NodeId> targets = walk_.authors();
      for (std::size_t lane = 0; lane < sources.size(); ++lane) {
        const std::span<const double> walks = walk_.values(lane);
        const NodeId lowest = request.upper_only ? sources[lane] + 1 : 0;
        for (std::size_t i = std::ranges::lower_bound(targets, lowest) - targets.begin();
             i < targets.size(); ++i) {
          if (walks[i] >= request.floor && walks[i] > 0) row_.add(targets[i], walks[i]);
        }
        row_.flush(sources[lane], sink);
      }
    }

   private:
    NodeId authors_;
    const Context& context_;
    BlockWalk<double> walk_;
    RowBuffer row_;
  };

  NodeId authors_;
  std::vector<double> bounds_;
  WalkSystem<double> system_;
};

// The walks of t steps from u to any one node number at most W^(t-1) applied to each node's
// heaviest link. Unlinked authors have no walk of one step.
std::vector<double> katz_bounds(const ViewedNetwork& network, double beta, int steps) {
  const Graph& graph = network.graph;
  std::vector<double> walks(graph.node_count());
  std::vector<double> longer(graph.node_count());
  std::vector<double> bounds(network.authors);
  for (NodeId u = 0; u < graph.node_count(); ++u) {
    graph.for_each_neighbor(u, [&](NodeId, double w) { walks[u] = std::max(walks[u], beta * w); });
  }
  for (int step = 2; step <= steps; ++step) {
    for (NodeId u = 0; u < graph.node_count(); ++u) {
      double sum = 0;
      graph.for_each_neighbor(u, [&](NodeId z, double w) { sum += w * walks[z]; });
      longer[u] = beta * sum;
      if (longer[u] > 1e280) {
        throw FitError("katz: the scores are too large to hold. Lower beta or steps.");
      }
      if (u < network.authors) bounds[u] += longer[u];
    }
    std::swap(walks, longer);
  }
  return bounds;
}

std::vector<double> endless_katz_factors(const Graph& graph, double beta, const Context& context) {
  const double eigenvalue = largest_eigenvalue(graph, context);
  if (beta * eigenvalue > 1 - 1e-6) {
    throw FitError(fmt::format(
        "katz: with steps=inf the sum diverges unless beta is below {:.6g}, which is 1 over this "
        "network's largest eigenvalue. Lower beta={:g}, or give a number of steps.",
        1 / eigenvalue, beta));
  }
  std::vector<double> factors = chebyshev_factors(beta * eigenvalue, 1e-14);
  // A small beta converges in a few steps, before the walks have reached distant authors.
  factors.resize(factors.size() + 40, factors.back());
  return factors;
}

std::unique_ptr<Method> make_katz(const MethodOptions& given) {
  const double beta = given.get("beta");
  const auto steps = given.maybe<int>("steps");
  return std::make_unique<ViewMethod>(given.view(), [=](const ViewedNetwork& network, const Task&,
                                                        const Context& context) {
    if (!steps) {
      return std::make_unique<KatzModel>(
          network, beta, endless_katz_factors(network.graph, beta, context), std::vector<double>());
    }
    return std::make_unique<KatzModel>(network, beta, std::vector(*steps, 1.0),
                                       katz_bounds(network, beta, *steps));
  });
}

}  // namespace

std::vector<MethodEntry> katz_methods() {
  return {
      {"katz", "The number of walks between two authors, longer ones counting less",
       with_view({{"beta", takes::real(1e-12, 1000), "a walk of t steps counts beta^t", "0.001"},
                  {"steps", takes::whole(1, 1000, {"inf"}), "the longest walk, or inf", "5"}}),
       make_katz}};
}

}  // namespace tiecast
