// A case-control sample that is stratified by distance. A k-d tree cuts the authors into tiles, and
// a walk over pairs of its boxes estimates how many links each pair of boxes could have. One that
// could have many is split. Any other gives one pair of tiles, with a chance in proportion to the
// estimate and the inverse as its weight, so that no draw adds much to any sum.
#include "tiecast/latent/pair_sample.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <numeric>

namespace tiecast::latent {
namespace {

/// Boxes that could have this many links are split. On ca-GrQc, the noise of the sample warms the
/// sampler by 1% at this value, and by 6% at 4.
constexpr double kSplitLinks = 1;
/// In many dimensions all boxes touch. The threshold then rises until the sample is this small.
constexpr std::size_t kMostPairsPerTile = 128;

struct Box {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  /// Its second half. The first follows it.
  std::uint32_t second = 0;
  /// The sum of exp(sociality).
  double activity = 0;
  std::array<float, kMostSampledDimensions> low{};
  std::array<float, kMostSampledDimensions> high{};

  [[nodiscard]] std::uint32_t tiles() const { return end - begin; }
};

class BoxTree {
 public:
  BoxTree(const Parameters& at, double base, Random& random)
      : at_(at), base_(base), random_(random), activities_(at.authors()) {
    sample_.order.resize(at.authors());
    std::iota(sample_.order.begin(), sample_.order.end(), 0);
    for (NodeId u = 0; u < at.authors(); ++u) activities_[u] = std::exp(at.sociality(u));
    build(0, tiles_for(at.authors()));
  }

  PairSample sample() && {
    for (threshold_ = kSplitLinks;; threshold_ *= 2) {
      sample_.pairs.clear();
      visit(0, 0);
      if (!full() || !std::isfinite(threshold_)) break;
    }
    std::ranges::stable_sort(sample_.pairs, {}, &TilePair::first);
    return std::move(sample_);
  }

 private:
  [[nodiscard]] bool full() const {
    return sample_.pairs.size() > kMostPairsPerTile * boxes_[0].tiles();
  }

  void build(std::uint32_t begin, std::uint32_t end) {
    const std::span<NodeId> members =
        std::span(sample_.order)
            .subspan(begin * kTile, std::min(sample_.order.size(), end * kTile) - begin * kTile);
    Box box{begin, end};
    box.low.fill(std::numeric_limits<float>::max());
    box.high.fill(std::numeric_limits<float>::lowest());
    for (const NodeId u : members) {
      box.activity += activities_[u];
      for (std::size_t k = 0; k < at_.dimensions; ++k) {
        box.low[k] = std::min(box.low[k], at_[u][k]);
        box.high[k] = std::max(box.high[k], at_[u][k]);
      }
    }
    const std::size_t place = boxes_.size();
    boxes_.push_back(box);
    if (box.tiles() == 1) return;
    std::size_t widest = 0;
    for (std::size_t k = 1; k < at_.dimensions; ++k) {
      if (box.high[k] - box.low[k] > box.high[widest] - box.low[widest]) widest = k;
    }
    const std::uint32_t half = box.tiles() / 2;
    std::ranges::nth_element(members, members.begin() + half * kTile, {},
                             [&](NodeId u) { return at_[u][widest]; });
    build(begin, begin + half);
    boxes_[place].second = boxes_.size();
    build(begin + half, end);
  }

  [[nodiscard]] double most_links(const Box& a, const Box& b) const {
    float square = 0;
    for (std::size_t k = 0; k < at_.dimensions; ++k) {
      const float gap = std::max({0.0F, a.low[k] - b.high[k], b.low[k] - a.high[k]});
      square += gap * gap;
    }
    return a.activity * b.activity * std::exp(base_ - std::sqrt(square));
  }

  /// In proportion to activity.
  const Box& draw_tile(std::uint32_t i) {
    while (boxes_[i].tiles() > 1) {
      i = random_.chance(boxes_[i + 1].activity / boxes_[i].activity) ? i + 1 : boxes_[i].second;
    }
    return boxes_[i];
  }

  void visit(std::uint32_t i, std::uint32_t j) {
    if (full()) return;
    const Box& a = boxes_[i];
    const Box& b = boxes_[j];
    if (i == j && a.tiles() == 1) return sample_.pairs.push_back({a.begin, a.begin});
    if (i == j) {
      visit(i + 1, i + 1);
      visit(i + 1, a.second);
      return visit(a.second, a.second);
    }
    const double chance = std::min(1.0, most_links(a, b) / threshold_);
    if (chance < 1 || (a.tiles() == 1 && b.tiles() == 1)) {
      if (!random_.chance(chance)) return;
      const Box& first = draw_tile(i);
      const Box& second = draw_tile(j);
      const double share = first.activity / a.activity * second.activity / b.activity;
      sample_.pairs.push_back(
          {first.begin, second.begin, static_cast<float>(1 / (chance * share))});
    } else if (a.tiles() > b.tiles()) {
      visit(i + 1, j);
      visit(a.second, j);
    } else {
      visit(i, j + 1);
      visit(i, b.second);
    }
  }

  const Parameters& at_;
  double base_;
  Random& random_;
  std::vector<float> activities_;
  std::vector<Box> boxes_;
  double threshold_ = kSplitLinks;
  PairSample sample_;
};

/// What the intercept and the covariates add to the log-odds of an average link.
double usual_base(const Specification& model, const Parameters& at) {
  constexpr NodeId kAuthors = 500;
  const NodeId step = 1 + at.authors() / kAuthors;
  double sum = at.coefficients[0];
  double count = 1;
  PairCovariates::Design design;
  for (NodeId u = 0; u < at.authors() && model.covariates.count > 0; u += step) {
    if (model.graph.degree(u) == 0) continue;
    model.covariates.design(u, model.graph.neighbors(u)[0], design);
    sum += ergm::dot(at.coefficients, design);
    ++count;
  }
  return sum / count;
}

}  // namespace

PairSample all_pairs(NodeId authors) {
  PairSample sample{std::vector<NodeId>(authors)};
  std::iota(sample.order.begin(), sample.order.end(), 0);
  for (std::uint32_t first = 0; first < tiles_for(authors); ++first) {
    for (std::uint32_t second = first; second < tiles_for(authors); ++second) {
      sample.pairs.push_back({first, second});
    }
  }
  return sample;
}

PairSample nearby_pairs(const Specification& model, const Parameters& at, Random& random) {
  return BoxTree(at, usual_base(model, at), random).sample();
}

}  // namespace tiecast::latent
