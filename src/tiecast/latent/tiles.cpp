#include "tiecast/latent/tiles.hpp"

namespace tiecast::latent {

void Tiles::pack(const Parameters& from, std::span<const NodeId> order) {
  constexpr float kNobody = -1e6F;
  width_ = from.width();
  lanes_.resize(tiles_for(order.size()) * width_ * kTile);
  for (std::size_t i = 0; i < tiles_for(order.size()) * kTile; ++i) {
    float* lane = (*this)[i / kTile] + i % kTile;
    if (i < order.size()) {
      const float* row = from[order[i]];
      for (std::size_t k = 0; k < width_; ++k) lane[k * kTile] = row[k];
    } else {
      lane[dimensions() * kTile] = kNobody;
    }
  }
}

void Tiles::clear_like(const Tiles& other) {
  width_ = other.width_;
  lanes_.assign(other.lanes_.size(), 0);
}

void Tiles::add_to(Parameters& to, std::span<const NodeId> order) const {
  for (std::size_t i = 0; i < order.size(); ++i) {
    const float* lane = (*this)[i / kTile] + i % kTile;
    float* row = to[order[i]];
    for (std::size_t k = 0; k < width_; ++k) row[k] += lane[k * kTile];
  }
}

}  // namespace tiecast::latent
