#include <algorithm>

#include "tiecast/latent/tiles.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tiecast/latent/tiles_simd.cpp"
#include <hwy/foreach_target.h>
// These must follow foreach_target.h.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tiecast::latent::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, kTile>;
using Floats = hn::Vec<Tag>;
constexpr Tag kTag;
constexpr std::size_t kWidth = hn::MaxLanes(kTag);

HWY_INLINE Floats all(float value) {
  return hn::Set(kTag, value);
}
HWY_INLINE Floats load(const float* from) {
  return hn::LoadU(kTag, from);
}
HWY_INLINE void store(Floats lanes, float* to) {
  hn::StoreU(lanes, kTag, to);
}
HWY_INLINE void add_to(float* to, Floats amount) {
  store(hn::Add(load(to), amount), to);
}
HWY_INLINE float total(Floats lanes) {
  return hn::GetLane(hn::SumOfLanes(kTag, lanes));
}

/// From an author, whose values are `step` apart, to each lane of `others`.
HWY_INLINE Floats distances(const float* author, std::size_t step, const float* others,
                            std::size_t dimensions) {
  Floats square = all(kLeastSquare);
  for (std::size_t k = 0; k < dimensions; ++k) {
    const Floats gap = hn::Sub(all(author[k * step]), load(others + k * kTile));
    square = hn::MulAdd(gap, gap, square);
  }
  return hn::Sqrt(square);
}

/// Takes a pair of tiles in three short passes over its cells, since one long pass would wait for
/// its own results. What the first tile gets stays in lanes for as long as that tile stays.
class TileKernel {
 public:
  explicit TileKernel(const TileSum& sum)
      : sum_(sum), dimensions_(sum.tiles.dimensions()), covariates_(sum.coefficients.size() - 1) {
    std::fill_n(own_, (dimensions_ + 1) * kTile * kWidth, 0.0F);
  }

  double run() {
    double value = 0;
    for (std::size_t at = 0; at < sum_.pairs.size(); ++at) {
      const TilePair pair = sum_.pairs[at];
      const std::size_t first_cell = at * kTileCells * covariates_;
      find_log_odds(pair, first_cell);
      if (sum_.with_value) value -= pair.weight * losses();
      find_chances(pair.weight);
      spread(pair, first_cell);
      if (at + 1 == sum_.pairs.size() || sum_.pairs[at + 1].first != pair.first) flush(pair.first);
    }
    return value;
  }

 private:
  /// Keeps the odds and their products clear of overflow and of subnormal numbers.
  static constexpr float kMostLogOdds = 40;

  void find_log_odds(TilePair pair, std::size_t first_cell) {
    const std::size_t dimensions = dimensions_;
    const float* mine = sum_.tiles[pair.first];
    for (std::size_t j = 0; j < kTile; j += hn::Lanes(kTag)) {
      const float* others = sum_.tiles[pair.second] + j;
      const Floats base = hn::Add(all(sum_.coefficients[0]), load(others + dimensions * kTile));
      for (std::size_t i = 0; i < kTile; ++i) {
        const Floats distance = distances(mine + i, kTile, others, dimensions);
        store(distance, distances_ + i * kTile + j);
        store(hn::Sub(hn::Add(base, all(mine[dimensions * kTile + i])), distance),
              cells_ + i * kTile + j);
      }
    }
    for (std::size_t k = 0; k < covariates_; ++k) {
      const Floats coefficient = all(sum_.coefficients[k + 1]);
      const float* values = sum_.covariates + first_cell + k * kTileCells;
      for (std::size_t c = 0; c < kTileCells; c += hn::Lanes(kTag)) {
        add_to(cells_ + c, hn::Mul(coefficient, load(values + c)));
      }
    }
    for (std::size_t i = 0; i < kTile && pair.first == pair.second; ++i) {
      std::fill_n(cells_ + i * kTile, i + 1, -kMostLogOdds);
    }
  }

  [[nodiscard]] float losses() const {
    Floats sum = hn::Zero(kTag);
    for (std::size_t c = 0; c < kTileCells; c += hn::Lanes(kTag)) {
      const Floats log_odds = load(cells_ + c);
      const Floats lesser = hn::Exp(kTag, hn::Max(hn::Neg(hn::Abs(log_odds)), all(-kMostLogOdds)));
      sum = hn::Add(sum, hn::Add(hn::ZeroIfNegative(log_odds), hn::Log1p(kTag, lesser)));
    }
    return total(sum);
  }

  /// The cells become the weighted chances, and the distances those over the distances.
  void find_chances(float weight) {
    for (std::size_t c = 0; c < kTileCells; c += hn::Lanes(kTag)) {
      const Floats bounded = hn::Clamp(load(cells_ + c), all(-kMostLogOdds), all(kMostLogOdds));
      store(hn::Exp(kTag, bounded), cells_ + c);
    }
    for (std::size_t c = 0; c < kTileCells; c += hn::Lanes(kTag)) {
      const Floats odds = load(cells_ + c);
      const Floats distance = load(distances_ + c);
      const Floats push = hn::Mul(all(weight), hn::Div(odds, hn::MulAdd(odds, distance, distance)));
      store(push, distances_ + c);
      store(hn::Mul(push, distance), cells_ + c);
    }
  }

  void spread(TilePair pair, std::size_t first_cell) {
    const std::size_t dimensions = dimensions_;
    const float* mine = sum_.tiles[pair.first];
    const float* others = sum_.tiles[pair.second];
    float* theirs = sum_.gradient[pair.second];
    for (std::size_t j = 0; j < kTile; j += hn::Lanes(kTag)) {
      const auto share = [&](std::size_t k, const auto& slope_at) HWY_ATTR {
        Floats column = hn::Zero(kTag);
        for (std::size_t i = 0; i < kTile; ++i) {
          const Floats slope = slope_at(i);
          column = hn::Add(column, slope);
          add_to(own_ + (k * kTile + i) * kWidth, slope);
        }
        add_to(theirs + k * kTile + j, k < dimensions ? column : hn::Neg(column));
      };
      for (std::size_t k = 0; k < dimensions; ++k) {
        const Floats places = load(others + k * kTile + j);
        share(k, [&](std::size_t i) HWY_ATTR {
          return hn::Mul(load(distances_ + i * kTile + j),
                         hn::Sub(places, all(mine[k * kTile + i])));
        });
      }
      share(dimensions, [&](std::size_t i) HWY_ATTR { return load(cells_ + i * kTile + j); });
    }
    for (std::size_t k = 0; k < covariates_; ++k) {
      const float* values = sum_.covariates + first_cell + k * kTileCells;
      Floats expected = hn::Zero(kTag);
      for (std::size_t c = 0; c < kTileCells; c += hn::Lanes(kTag)) {
        expected = hn::MulAdd(load(cells_ + c), load(values + c), expected);
      }
      sum_.slopes[k + 1] -= total(expected);
    }
  }

  void flush(std::size_t tile) {
    float* mine = sum_.gradient[tile];
    double expected = 0;
    for (std::size_t lane = 0; lane < (dimensions_ + 1) * kTile; ++lane) {
      const float slope = total(load(own_ + lane * kWidth));
      store(hn::Zero(kTag), own_ + lane * kWidth);
      mine[lane] -= slope;
      if (lane >= dimensions_ * kTile) expected += slope;
    }
    sum_.slopes[0] -= expected;
  }

  const TileSum& sum_;
  std::size_t dimensions_;
  std::size_t covariates_;
  HWY_ALIGN float cells_[kTileCells];
  HWY_ALIGN float distances_[kTileCells];
  HWY_ALIGN float own_[(kMostDimensions + 1) * kTile * kWidth];
};

double sum_runs(const TileSum& sum) {
  return TileKernel(sum).run();
}

void score_lanes(const float* author, const Tiles& tiles, std::size_t begin, std::size_t end,
                 float* scores) {
  const std::size_t dimensions = tiles.dimensions();
  for (std::size_t tile = begin; tile < end; ++tile, scores += kTile) {
    for (std::size_t j = 0; j < kTile; j += hn::Lanes(kTag)) {
      const float* others = tiles[tile] + j;
      const Floats both = hn::Add(all(author[dimensions]), load(others + dimensions * kTile));
      store(hn::Sub(both, distances(author, 1, others, dimensions)), scores + j);
    }
  }
}

}  // namespace tiecast::latent::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tiecast::latent {

HWY_EXPORT(sum_runs);
HWY_EXPORT(score_lanes);

double sum_tiles(const TileSum& sum) {
  return HWY_DYNAMIC_DISPATCH(sum_runs)(sum);
}

void score_tiles(const float* author, const Tiles& tiles, std::size_t begin, std::size_t end,
                 float* scores) {
  HWY_DYNAMIC_DISPATCH(score_lanes)(author, tiles, begin, end, scores);
}

}  // namespace tiecast::latent
#endif
