// The number of walks between two authors, a walk of t steps counting beta^t. Scores span many
// orders of magnitude, so the sweeps are in double precision.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/graph/spectrum.hpp"
#include "tiecast/methods/families.hpp"
#include "tiecast/methods/row_buffer.hpp"
#include "tiecast/methods/view_method.hpp"
#include "tiecast/methods/walks/walk_counts.hpp"
#include "tiecast/methods/walks/walk_model.hpp"

namespace tiecast {
namespace {

struct KatzSetting {
  double beta;
  /// Nothing for walks of every length.
  std::optional<int> steps;

  [[nodiscard]] bool shares_work_with(const KatzSetting& other) const {
    // Long walks would leave the range of numbers at another setting's beta.
    constexpr int kMostSharedSteps = 12;
    return steps && other.steps ? std::max(*steps, *other.steps) <= kMostSharedSteps
                                : steps == other.steps;
  }
};

/// Counts each row near its author, unless a sweep over the whole network is quicker.
class KatzModel final : public Model {
 public:
  KatzModel(std::shared_ptr<const Model> sweeps, std::shared_ptr<const WalkCounts> counts,
            std::vector<double> bounds)
      : sweeps_(std::move(sweeps)), counts_(std::move(counts)), bounds_(std::move(bounds)) {}

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& context) const override {
    return std::make_unique<KatzScorer>(*this, context);
  }
  [[nodiscard]] std::size_t block_size() const override { return sweeps_->block_size(); }
  [[nodiscard]] std::vector<double> new_link_bounds(const Context& /*context*/) const override {
    return bounds_;
  }
  [[nodiscard]] std::unique_ptr<Model> among(std::span<const NodeId> authors) const override {
    return std::make_unique<KatzModel>(sweeps_->among(authors), counts_, bounds_);
  }

 private:
  class KatzScorer final : public Scorer {
   public:
    KatzScorer(const KatzModel& model, const Context& context)
        : model_(model), context_(context), counter_(*model.counts_) {}

    void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                    RowSink sink) override {
      // In a sweep, a link costs all lanes together about as much as it costs one row here.
      const double sweep = 2.0 * model_.counts_->network.graph.link_count() * model_.counts_->steps;
      const double share = sweep / model_.block_size();
      for (double budget = share; !sources.empty(); sources = sources.subspan(1)) {
        budget += share;
        if (!counter_.count(sources.front(), request, budget, row_)) break;
        row_.flush(sources.front(), sink);
      }
      if (sources.empty()) return;
      if (!sweeper_) sweeper_ = model_.sweeps_->scorer(context_);
      sweeper_->score_rows(sources, request, sink);
    }

   private:
    const KatzModel& model_;
    const Context& context_;
    WalkCounter counter_;
    RowBuffer row_;
    std::unique_ptr<Scorer> sweeper_;
  };

  std::shared_ptr<const Model> sweeps_;
  std::shared_ptr<const WalkCounts> counts_;
  std::vector<double> bounds_;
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

std::unique_ptr<Model> fit_endless_katz(const ViewedNetwork& network,
                                        std::span<const KatzSetting> settings,
                                        const Context& context) {
  const double eigenvalue = std::max(largest_eigenvalue(network.graph, context), kMinWeight);
  std::vector<double> radii;
  for (const KatzSetting& setting : settings) {
    if (radii.emplace_back(setting.beta * eigenvalue) <= 1 - 1e-6) continue;
    throw FitError(fmt::format(
        "katz: with steps=inf the sum diverges unless beta is below {:.6g}, which is 1 over this "
        "network's largest eigenvalue. Lower beta={:g}, or give a number of steps.",
        1 / eigenvalue, setting.beta));
  }
  // A small beta converges in a few steps, before the walks have reached distant authors.
  constexpr std::size_t kFartherSteps = 40;
  return std::make_unique<WalkModel<double>>(
      network, std::vector(network.graph.node_count(), 1 / eigenvalue),
      WalkSeries::of_inverses(radii, 1e-14, 0, kFartherSteps));
}

std::unique_ptr<Model> fit_katz(const ViewedNetwork& network, std::span<const KatzSetting> settings,
                                const Task& /*task*/, const Context& context) {
  if (!settings.front().steps) return fit_endless_katz(network, settings, context);
  // A power of two keeps the counts in range, and rounds alike whichever settings come together.
  const double scale =
      std::ldexp(1, std::ilogb(std::ranges::max(settings, {}, &KatzSetting::beta).beta));
  std::vector<double> ratios;
  std::vector<int> lengths;
  std::vector<double> bounds;
  for (const KatzSetting& setting : settings) {
    ratios.push_back(setting.beta / scale);
    lengths.push_back(*setting.steps);
    // This also refuses scores that are too large.
    bounds = katz_bounds(network, setting.beta, *setting.steps);
  }
  auto sweeps =
      std::make_unique<WalkModel<double>>(network, std::vector(network.graph.node_count(), scale),
                                          WalkSeries::of_powers(ratios, lengths));
  if (settings.size() > 1) return sweeps;
  auto counts = std::make_shared<WalkCounts>(network, settings[0].beta, lengths[0]);
  return std::make_unique<KatzModel>(std::move(sweeps), std::move(counts), std::move(bounds));
}

std::unique_ptr<Method> make_katz(const MethodOptions& given) {
  const KatzSetting setting{given.get("beta"), given.maybe<int>("steps")};
  return std::make_unique<FamilyMethod<KatzSetting>>(given.view(), setting, fit_katz);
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
