#pragma once

#include <vector>

#include "tiecast/latent/pair_sample.hpp"

namespace tiecast::latent {

/// The sum of the links' log-odds, plus that of log(1 − p) over all pairs, linked or not. The first
/// is always exact, and the second comes from a sample. It holds scratch memory for one thread.
class Likelihood {
 public:
  /// A link's weight is how much of a link it is. The covariates must outlive this.
  Likelihood(std::vector<Link> links, const PairCovariates& covariates);

  void use(PairSample sample);
  [[nodiscard]] const PairSample& sample() const { return sample_; }

  /// Overwrites `gradient`. The log-likelihood is returned only `with_value`.
  double evaluate(const Parameters& at, Parameters& gradient, bool with_value);

 private:
  std::vector<Link> links_;
  const PairCovariates& covariates_;
  /// Of each column of the design, over the links.
  Vector totals_;
  PairSample sample_;
  AlignedVector<float> cells_;
  Tiles tiles_;
  Tiles tile_gradient_;
};

}  // namespace tiecast::latent
