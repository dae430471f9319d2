#pragma once

#include "tiecast/latent/model.hpp"
#include "tiecast/learn/kernels.hpp"

namespace tiecast::latent {

/// Adam, uphill on Parameters, at a rate that falls in a line to 0 over a set number of steps.
class Ascent {
 public:
  Ascent(double rate, std::size_t steps) : rate_(rate), steps_(steps) {}

  /// `scales` are the usual sizes of the covariates, after 1 for the intercept.
  void step(Parameters& at, const Parameters& gradient, std::span<const double> scales);

 private:
  double rate_;
  std::size_t steps_;
  std::size_t taken_ = 0;
  std::vector<float> slopes_;
  std::vector<float> means_;
  std::vector<float> squares_;
  std::vector<float> moves_;
};

}  // namespace tiecast::latent
