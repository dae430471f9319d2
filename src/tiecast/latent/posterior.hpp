#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/ergm/draws.hpp"
#include "tiecast/latent/model.hpp"

namespace tiecast::latent {

struct SamplerOptions {
  /// Whether every pair is in the likelihood, or a case-control sample.
  bool exact = true;
  /// What each coefficient should reach.
  double effective_size = 400;
  /// For each chain, after the warm-up.
  std::size_t max_iterations = 10'000;
};

struct Draw {
  Parameters parameters;
  std::vector<std::uint8_t> membership;
};

/// One quantity, at every iteration that was kept.
struct Trace {
  /// By chain.
  std::vector<Vector> values;
  ergm::Mixing mixing;
};

struct Posterior {
  /// The coefficients, the variance of positions within a cluster, and that of any socialities.
  std::vector<Trace> traces;
  Trace log_likelihood;
  /// Evenly spaced, and as many from each chain, chain after chain.
  std::vector<Draw> draws;
  std::size_t iterations = 0;
  /// The draws are as if the log-posterior were divided by this. With all pairs it is 1.
  double temperature = 1;
  /// Whether the chains had stuck in different modes, and all went on from the best.
  bool restarted = false;

  [[nodiscard]] std::size_t chains() const { return log_likelihood.values.size(); }
};

/// The mean product of each two columns of the design, over all pairs or a large sample.
ergm::Matrix design_products(const Specification& model);

/// Runs until the coefficients have mixed or the iterations are spent. The caller judges which.
Posterior sample_posterior(const Specification& model, const SamplerOptions& options,
                           const Context& context);

}  // namespace tiecast::latent
