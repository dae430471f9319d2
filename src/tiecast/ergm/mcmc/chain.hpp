#pragma once

#include <cstdint>
#include <memory>

#include "tiecast/base/aligned.hpp"
#include "tiecast/base/context.hpp"
#include "tiecast/ergm/matrix.hpp"
#include "tiecast/ergm/mcmc/proposal.hpp"
#include "tiecast/ergm/terms/terms.hpp"

namespace tiecast::ergm {

/// Takes sum_k weights[k] * (g_k - centre[k])^2 off a network's log-weight. Empty: the plain model.
struct Taper {
  Vector centre;
  Vector weights;

  /// Keeps each statistic's variance below about width^2 / 2 times its observed size.
  static Taper around(const Vector& observed, double width);
  [[nodiscard]] double penalty(const Vector& statistics) const;
};

/// A Metropolis-Hastings chain over networks. It refers to its terms, which must outlive it.
class alignas(kAlignment) Chain {
 public:
  /// Starts at `graph`, whose statistics it counts by adding one link at a time.
  Chain(const Terms& terms, const Graph& graph, const Context& context);

  void reseed(Random random) { random_ = random; }
  /// Until then, pairs are proposed evenly.
  void guide(std::shared_ptr<const Strata> strata) { strata_ = std::move(strata); }

  /// `coefficients` may lack those of the offsets. Adds the outer product of each accepted change
  /// to `movement`, if given.
  void run(const Vector& coefficients, const Taper& taper, Proposal proposal,
           std::uint64_t proposals, Matrix* movement = nullptr);

  [[nodiscard]] const Terms& terms() const { return *terms_; }
  /// With those of the offsets.
  [[nodiscard]] const Vector& statistics() const { return statistics_; }
  [[nodiscard]] const Network& network() const { return network_; }

 private:
  const Terms* terms_;
  Network network_;
  Vector statistics_;
  std::shared_ptr<const Strata> strata_;
  Random random_{0};
  /// The place in the cycle of moves.
  std::uint32_t turn_ = 0;
  /// Whether the next single or paired move adds links.
  bool adding_ = false;
  bool joining_ = false;
};

}  // namespace tiecast::ergm
