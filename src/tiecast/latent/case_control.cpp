// Each epoch deals the authors into groups, and the pairs within a group are its controls. So the
// controls run through the tile kernel, and groups need no locks.
#include "tiecast/latent/case_control.hpp"

#include <algorithm>
#include <numeric>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/prefetch.hpp"
#include "tiecast/latent/ascent.hpp"
#include "tiecast/latent/pair_sample.hpp"

namespace tiecast::latent {
namespace {

constexpr std::size_t kGroup = 4 * kTile;
/// A fit in few dimensions starts in this many, where groups can pass each other, and is flattened.
constexpr std::size_t kRoomyDimensions = 6;

// These four were chosen on hidden links of ca-HepTh and ca-AstroPh, and on vis-dblp by year.
constexpr double kRate = 0.8;
/// The weight of all controls, over that of the links.
constexpr double kControls = 8;
constexpr float kPositionPrecision = 0.07F;
constexpr float kSocialityPrecision = 0.3F;

struct GroupScratch {
  Tiles tiles;
  Tiles gradient;
};

class CaseControlFit {
 public:
  CaseControlFit(const Graph& graph, const CaseControlOptions& options, const Context& context)
      : graph_(graph),
        options_(options),
        context_(context),
        random_(context.seed, "latent case-control"),
        at_(graph.node_count(), std::max(options.dimensions, kRoomyDimensions)),
        gradient_(at_),
        order_(graph.node_count()),
        scratch_(worker_count(context)) {
    std::iota(order_.begin(), order_.end(), 0);
    for (NodeId u = 0; u < at_.authors(); ++u) {
      for (std::size_t k = 0; k < at_.dimensions; ++k) at_[u][k] = random_.uniform() - 0.5;
    }
    const std::vector<double> sums = strengths(graph);
    link_weight_ = 2.0 * graph.link_count() / std::accumulate(sums.begin(), sums.end(), 0.0);
    const double others = std::min<double>(kGroup, at_.authors()) - 1;
    control_weight_ = kControls * 2 * graph.link_count() / (others * at_.authors());
  }

  Parameters run() && {
    Ascent ascent(kRate, options_.epochs);
    Progress progress(context_, "Placing authors", options_.epochs);
    for (std::size_t epoch = 0; epoch < options_.epochs; ++epoch) {
      find_gradient();
      ascent.step(at_, gradient_, std::array{1.0});
      flatten(static_cast<double>(epoch) / options_.epochs);
      progress.advance();
    }
    Parameters fitted(at_.authors(), options_.dimensions);
    for (NodeId u = 0; u < at_.authors(); ++u) {
      std::copy_n(at_[u], fitted.dimensions, fitted[u]);
      fitted[u][fitted.dimensions] = at_.sociality(u);
    }
    const double pairs = at_.authors() * (at_.authors() - 1.0) / 2;
    fitted.coefficients[0] =
        at_.coefficients[0] + std::log(kControls * graph_.link_count() / pairs);
    return fitted;
  }

 private:
  void find_gradient() {
    random_.shuffle(order_);
    Vector slopes((order_.size() + kGroup - 1) / kGroup);
    parallel_for(context_, order_.size(), kGroup, [&](auto begin, auto end, unsigned worker) {
      const auto group = std::span(order_).subspan(begin, end - begin);
      double& slope = slopes[begin / kGroup];
      prefetch_lists(graph_.adjacency(), group);
      for (std::size_t i = 0; i < group.size(); ++i) {
        // A group is drawn at random, so its members' co-authors lie anywhere.
        const NodeId next = group[std::min(i + 1, group.size() - 1)];
        prefetch_items(std::span(gradient_[next], at_.width()));
        for (const NodeId v : graph_.neighbors(next))
          prefetch_items(std::span(at_[v], at_.width()));
        slope += start_gradient(group[i]) / 2;
      }
      std::vector<TilePair> pairs = all_pairs(group.size()).pairs;
      for (TilePair& pair : pairs) pair.weight = control_weight_;
      auto& [tiles, gradient] = scratch_[worker];
      tiles.pack(at_, group);
      gradient.clear_like(tiles);
      sum_tiles({tiles, pairs, at_.coefficients, nullptr, gradient, {&slope, 1}, false});
      gradient.add_to(gradient_, group);
      if (options_.sociality) return;
      for (const NodeId u : group) gradient_[u][at_.dimensions] = 0;
    });
    gradient_.coefficients[0] = std::accumulate(slopes.begin(), slopes.end(), 0.0);
  }

  /// Writes what the penalty and the links give to u's gradient. Returns the links' residuals.
  float start_gradient(NodeId u) {
    const std::size_t dimensions = at_.dimensions;
    const float* mine = at_[u];
    float* slopes = gradient_[u];
    for (std::size_t k = 0; k < dimensions; ++k) slopes[k] = -kPositionPrecision * mine[k];
    const float base = at_.coefficients[0] + at_.sociality(u);
    float residuals = 0;
    graph_.for_each_neighbor(u, [&](NodeId v, float weight) {
      const float distance = at_.distance(u, v);
      const float odds = std::exp(base + at_.sociality(v) - distance);
      const float residual = link_weight_ * weight / (1 + odds);
      const float pull = residual / distance;
      const float* theirs = at_[v];
      for (std::size_t k = 0; k < dimensions; ++k) slopes[k] += pull * (theirs[k] - mine[k]);
      residuals += residual;
    });
    slopes[dimensions] = residuals - kSocialityPrecision * at_.sociality(u);
    return residuals;
  }

  /// Squeezes the spare dimensions away, one after another, in the middle half of the fit.
  void flatten(double share) {
    const std::size_t spare = at_.dimensions - options_.dimensions;
    for (std::size_t i = 0; i < spare; ++i) {
      const double progress = (2 * share - 0.5) * spare - i;
      const float kept = 1 - std::pow(std::clamp(progress, 0.0, 1.0), 2);
      for (NodeId u = 0; u < at_.authors(); ++u) at_[u][at_.dimensions - 1 - i] *= kept;
    }
  }

  const Graph& graph_;
  const CaseControlOptions& options_;
  const Context& context_;
  Random random_;
  Parameters at_;
  Parameters gradient_;
  std::vector<NodeId> order_;
  std::vector<GroupScratch> scratch_;
  float link_weight_ = 1;
  float control_weight_ = 1;
};

}  // namespace

Parameters fit_case_control(const Graph& graph, const CaseControlOptions& options,
                            const Context& context) {
  return CaseControlFit(graph, options, context).run();
}

}  // namespace tiecast::latent
