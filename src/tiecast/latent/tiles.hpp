// The vector kernels. Authors are packed into tiles, one author to a lane, so that the pairs of two
// tiles need no gathering.
#pragma once

#include <cstdint>
#include <span>

#include "tiecast/base/aligned.hpp"
#include "tiecast/latent/model.hpp"

namespace tiecast::latent {

inline constexpr std::size_t kTile = 16;
inline constexpr std::size_t kTileCells = kTile * kTile;

constexpr std::size_t tiles_for(std::size_t authors) {
  return (authors + kTile - 1) / kTile;
}

/// Values by author, tile after tile. A tile has a row of lanes for each of an author's values.
class Tiles {
 public:
  /// Lanes beyond the authors get a sociality that links them to nobody.
  void pack(const Parameters& from, std::span<const NodeId> order);
  /// Zeros, in the shape of `other`.
  void clear_like(const Tiles& other);
  /// Adds each lane to the row of its author.
  void add_to(Parameters& to, std::span<const NodeId> order) const;

  [[nodiscard]] std::size_t dimensions() const { return width_ - 1; }
  float* operator[](std::size_t tile) { return &lanes_[tile * width_ * kTile]; }
  const float* operator[](std::size_t tile) const { return &lanes_[tile * width_ * kTile]; }

 private:
  std::size_t width_ = 1;
  AlignedVector<float> lanes_;
};

/// All pairs between two tiles, or within one, each counted `weight` times.
struct TilePair {
  std::uint32_t first;
  std::uint32_t second;
  float weight = 1;
};

/// The weighted sum of log(1 − p) over the pairs of some tiles.
struct TileSum {
  const Tiles& tiles;
  /// Those with the same first tile should stand together.
  std::span<const TilePair> pairs;
  std::span<const double> coefficients;
  /// By tile pair, covariate, lane of the first tile and lane of the second.
  const float* covariates;
  /// The sum's derivatives are added to these two.
  Tiles& gradient;
  std::span<double> slopes;
  /// Without it the sum itself is not taken, and 0 is returned.
  bool with_value;
};

double sum_tiles(const TileSum& sum);

/// Both socialities less the distance, between `author` and each lane of the tiles from `begin` to
/// `end`. A pair has the same score from both sides, to the last bit.
void score_tiles(const float* author, const Tiles& tiles, std::size_t begin, std::size_t end,
                 float* scores);

}  // namespace tiecast::latent
