#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tiecast/base/error.hpp"
#include "tiecast/base/function_ref.hpp"
#include "tiecast/ergm/draws.hpp"
#include "tiecast/ergm/mcmc/chain.hpp"

namespace tiecast::ergm {

/// The model puts its weight on networks that are nothing like the observed one.
class Degenerate : public FitError {
 public:
  using FitError::FitError;
};

class Unconverged : public FitError {
 public:
  using FitError::FitError;
};

struct SamplerOptions {
  /// The width of the taper. Nothing: the plain model.
  std::optional<double> taper;
  /// Nothing: by the terms and the network.
  std::optional<Proposal> proposal;
  /// Over all chains. Nothing: by the size of the network.
  std::optional<std::uint64_t> max_proposals;
};

std::uint64_t default_budget(std::uint64_t link_count);

/// Chains that start at the observed network and run side by side, within a budget of proposals.
/// Their number and random streams do not depend on the threads.
class Ensemble {
 public:
  static constexpr std::size_t kChains = 4;
  static constexpr std::size_t kDraws = 512;
  /// The least effective size that says anything.
  static constexpr double kFewDraws = 40;

  /// The context must outlive it. `guide` is a guess at the coefficients, for the proposals.
  Ensemble(const Chain& start, const Vector& guide, const SamplerOptions& options,
           const Context& context);

  [[nodiscard]] const Terms& terms() const { return terms_; }
  [[nodiscard]] const Taper& taper() const { return taper_; }
  [[nodiscard]] const Vector& observed() const { return observed_; }
  [[nodiscard]] const Vector& observed_with_offsets() const { return observed_with_offsets_; }
  /// Enough proposals to reach most links once.
  [[nodiscard]] std::uint64_t sweep() const;
  [[nodiscard]] std::uint64_t spent() const { return spent_; }
  /// Gives up early on chains that have parted for good (Degenerate), or that could not reach
  /// kFewDraws within the budget (Unconverged).
  void require_mixing(const Sample& sample, Mixing worst) const;
  void grant(std::uint64_t each) { budget_ += kChains * each; }

  /// From now on a chain has run away if a statistic is off by half its observed value, and by far
  /// more than the pseudo-likelihood's information allows.
  void watch(const Matrix& information);

  /// One chain's part in run().
  class Walker {
   public:
    /// Throws Degenerate once the chain has run away.
    void advance(const Vector& coefficients, std::uint64_t proposals, Matrix* movement = nullptr);

    const Ensemble& ensemble;
    Chain& chain;
    std::size_t index;
    Progress& progress;
    /// Whether only a network that grows dense counts as running away.
    bool lenient = false;
    const Taper* taper = &ensemble.taper_;
  };

  /// Calls work(walker) for every chain, each of which is to make `each` proposals. Throws
  /// Unconverged if the budget lacks them, and the Degenerate of the first chain that has one.
  void run(const std::string& task, std::uint64_t each, FunctionRef<void(Walker&)> work);

  /// Adds `count` draws from each chain, and thins the sample once it is twice kDraws long.
  /// An empty sample starts with a burn-in.
  void extend(Sample& sample, const Vector& coefficients, std::size_t count);

  /// The chains as they are, and the way back to them. Later draws are new ones.
  [[nodiscard]] std::vector<Chain> snapshot() const { return chains_; }
  void restore(std::vector<Chain> chains);

 private:
  void require(std::uint64_t each) const;
  void check(const Chain& chain, bool lenient) const;

  const Terms& terms_;
  const Context& context_;
  Vector observed_with_offsets_;
  Vector observed_;
  std::uint64_t link_count_;
  std::int64_t two_path_count_;
  std::vector<Chain> chains_;
  Taper taper_;
  Proposal proposal_;
  Vector tolerances_;
  std::uint64_t budget_;
  std::uint64_t spent_ = 0;
  std::uint64_t streams_ = 0;
};

}  // namespace tiecast::ergm
