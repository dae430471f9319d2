#include "tiecast/latent/ascent.hpp"

#include <algorithm>

namespace tiecast::latent {

void Ascent::step(Parameters& at, const Parameters& gradient, std::span<const double> scales) {
  using learn::AdamStep;
  const std::size_t count = at.rows.size();
  for (std::vector<float>* values : {&slopes_, &means_, &squares_, &moves_}) {
    values->resize(learn::padded(count + at.coefficients.size()));
  }
  std::ranges::copy(gradient.rows, slopes_.begin());
  std::ranges::copy(gradient.coefficients, &slopes_[count]);
  std::ranges::fill(moves_, 0);
  const double rate = rate_ * static_cast<double>(steps_ - taken_++) / steps_;
  const double spread = std::sqrt(1 - std::pow(AdamStep::kSquareDecay, taken_));
  const double unbiased = rate * spread / (1 - std::pow(AdamStep::kMeanDecay, taken_));
  learn::adam_update({static_cast<float>(unbiased), static_cast<float>(1e-6 * spread)},
                     moves_.size(), slopes_.data(), means_.data(), squares_.data(), moves_.data());
  for (std::size_t i = 0; i < count; ++i) at.rows[i] -= moves_[i];
  for (std::size_t k = 0; k < scales.size(); ++k)
    at.coefficients[k] -= moves_[count + k] / scales[k];
}

}  // namespace tiecast::latent
