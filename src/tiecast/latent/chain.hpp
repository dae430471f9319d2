#pragma once

#include <vector>

#include "tiecast/latent/likelihood.hpp"
#include "tiecast/latent/population.hpp"

namespace tiecast::latent {

struct State {
  Parameters parameters;
  /// That of the positions, and that of the socialities if the model has them.
  std::vector<Population> populations;
  double log_likelihood = 0;
};

/// One Markov chain on the posterior.
class Chain {
 public:
  /// `variances` are those of the coefficients' normal priors. The model must outlive the chain.
  Chain(const Specification& model, bool exact, Vector variances, State start, Random random);

  [[nodiscard]] const State& state() const { return state_; }
  /// The mean squared velocity of the positions. Noise in the gradient raises it above 1.
  [[nodiscard]] double temperature() const;

  /// Iteration `done` of a warm-up of `total`, which also tunes the chain.
  void warm_up(std::size_t done, std::size_t total);
  /// Fits the sizes of the steps to where the chain is now.
  void tune_scales();
  void advance();
  void move_to(const State& state);

 private:
  void refresh_velocity(double kept);
  void find_forces(bool with_value);
  void kick(double time);
  void drift(double time);
  [[nodiscard]] double energy() const;
  /// Returns the chance with which it was accepted.
  double hamiltonian_move();
  void langevin_move(double kept);
  void gibbs_moves();

  const Specification& model_;
  bool exact_;
  Vector variances_;
  State state_;
  Random random_;
  Likelihood likelihood_;

  /// Beside the authors' rows: roughly each value's standard deviation given all else, and its
  /// velocity in that unit.
  std::vector<float> scales_;
  std::vector<float> velocities_;
  /// The same for uncorrelated directions in the coefficients and the stretches, which all share.
  std::vector<Vector> axes_;
  Vector shared_velocities_;
  Parameters gradient_;
  /// On the coefficients, and then on the stretches.
  Vector shared_forces_;
  /// For each author, the Fisher information on the sociality, as a running mean.
  Vector information_;
  double step_;
};

}  // namespace tiecast::latent
