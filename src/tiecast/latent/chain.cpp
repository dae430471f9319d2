// All positions, socialities and coefficients move at once along the gradient. With the exact
// likelihood this is Hamiltonian Monte Carlo. With a sample of pairs there is no exact energy to
// test, so it is Langevin dynamics, split as in Leimkuhler and Matthews's BAOAB.
//
// The size of the whole map is tied to the intercept, and would change slowly if each author had to
// walk there alone. So each population has one more velocity, which stretches all its values with
// their means and spreads, as a barostat does in molecular dynamics.
#include "tiecast/latent/chain.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tiecast::latent {
namespace {

// Times are in units in which an author swings to and fro in about 2π.
constexpr double kLangevinStep = 0.4;
constexpr int kLangevinSteps = 6;
/// The share of the velocity that is kept after those steps.
constexpr double kKeptVelocity = 0.8;
constexpr double kTrajectory = 6;
/// An author who is alone now must not shoot through the next group in one step.
constexpr double kLeastInformation = 0.3;
constexpr double kNegligibleLogOdds = -12;
constexpr std::size_t kMostLeaps = 200;
constexpr double kAcceptance = 0.8;

}  // namespace

Chain::Chain(const Specification& model, bool exact, Vector variances, State start, Random random)
    : model_(model),
      exact_(exact),
      variances_(std::move(variances)),
      state_(std::move(start)),
      random_(random),
      likelihood_(model.graph.links(), model.covariates),
      scales_(state_.parameters.rows.size()),
      velocities_(scales_),
      shared_velocities_(variances_.size() + state_.populations.size()),
      step_(kLangevinStep) {
  likelihood_.use(exact ? all_pairs(model.graph.node_count())
                        : nearby_pairs(model, state_.parameters, random_));
}

void Chain::tune_scales() {
  const Parameters& at = state_.parameters;
  Vector information(at.authors());
  const std::size_t coefficients = variances_.size();
  ergm::Matrix shared(shared_velocities_.size());
  PairCovariates::Design design;
  Vector slopes(coefficients + 2);
  const auto add = [&](NodeId u, NodeId v, double amount) {
    information[u] += amount;
    information[v] += amount;
    std::copy_n(design.begin(), coefficients, slopes.begin());
    slopes[coefficients] = -at.distance(u, v);
    slopes[coefficients + 1] = at.sociality(u) + at.sociality(v);
    shared.add_outer(slopes.data(), amount);
  };
  likelihood_.sample().for_each([&](NodeId u, NodeId v, double weight) {
    model_.covariates.design(u, v, design);
    const double log_odds = at.log_odds(u, v, design);
    if (log_odds < kNegligibleLogOdds) return;
    const double chance = logistic(log_odds);
    add(u, v, weight * chance * (1 - chance));
  });
  // A link pulls hard when its ends meet or part, however certain it is now.
  constexpr double kLinkInformation = 0.1;
  for (const Link link : model_.graph.links()) {
    model_.covariates.design(link.u, link.v, design);
    add(link.u, link.v, kLinkInformation / 10);
    for (const NodeId end : {link.u, link.v}) information[end] += kLinkInformation;
  }

  if (information_.empty()) information_ = information;
  for (NodeId u = 0; u < at.authors(); ++u) {
    information_[u] = std::midpoint(information_[u], information[u]);
    for (const Population& population : state_.populations) {
      const std::size_t width = population.end() - population.begin();
      const double precision = kLeastInformation + information_[u] / std::min<double>(width, 2) +
                               population.likely_precision(u);
      std::fill_n(&scales_[u * at.width() + population.begin()], width, 1 / std::sqrt(precision));
    }
  }
  for (std::size_t k = 0; k < shared.size(); ++k) {
    shared(k, k) +=
        k < coefficients ? 1 / variances_[k] : state_.populations[k - coefficients].stiffness();
    // The correlations change as the chain moves, so they are not trusted in full.
    shared(k, k) *= 1.01;
  }
  axes_ = ergm::Spectrum(shared).axes();
  for (Vector& axis : axes_) {
    const double length = std::sqrt(ergm::dot(axis, shared * axis));
    for (double& value : axis) value /= length;
  }
}

void Chain::refresh_velocity(double kept) {
  const double fresh = std::sqrt(1 - kept * kept);
  const auto refresh = [&](auto& values) {
    // A rejected move may have left NaN, which no factor of 0 would clear.
    for (auto& value : values) value = (kept > 0 ? kept * value : 0) + fresh * random_.normal();
  };
  refresh(velocities_);
  refresh(shared_velocities_);
}

void Chain::find_forces(bool with_value) {
  const Parameters& at = state_.parameters;
  const double value = likelihood_.evaluate(at, gradient_, with_value);
  if (with_value) state_.log_likelihood = value;
  shared_forces_ = gradient_.coefficients;
  for (std::size_t k = 0; k < variances_.size(); ++k)
    shared_forces_[k] -= at.coefficients[k] / variances_[k];
  for (const Population& population : state_.populations) {
    shared_forces_.push_back(population.add_gradient(at, gradient_));
  }
}

void Chain::kick(double time) {
  const auto single = static_cast<float>(time);
  for (std::size_t i = 0; i < velocities_.size(); ++i) {
    velocities_[i] += single * scales_[i] * gradient_.rows[i];
  }
  for (std::size_t k = 0; k < axes_.size(); ++k)
    shared_velocities_[k] += time * ergm::dot(axes_[k], shared_forces_);
}

// Half of the stretch, the straight move and the other half, which is the same in reverse.
void Chain::drift(double time) {
  Parameters& at = state_.parameters;
  const std::size_t width = at.width();
  Vector moves(axes_.size());
  for (std::size_t k = 0; k < axes_.size(); ++k)
    ergm::add_scaled(moves, axes_[k], time * shared_velocities_[k]);
  ergm::add_scaled(at.coefficients, moves);
  for (std::size_t p = 0; p < state_.populations.size(); ++p) {
    Population& population = state_.populations[p];
    const double half = std::exp(moves[variances_.size() + p] / 2);
    population.stretch(half * half);
    const auto whole = static_cast<float>(half * half);
    const auto straight = static_cast<float>(half * time);
    for (std::size_t k = population.begin(); k < population.end(); ++k) {
      for (std::size_t i = k; i < at.rows.size(); i += width) {
        at.rows[i] = whole * at.rows[i] + straight * scales_[i] * velocities_[i];
      }
    }
  }
}

double Chain::temperature() const {
  if (exact_) return 1;
  const std::size_t width = state_.parameters.width();
  double squares = 0;
  for (std::size_t i = 0; i < velocities_.size(); ++i) {
    if (i % width + 1 < width) squares += velocities_[i] * velocities_[i];
  }
  return squares / (state_.parameters.authors() * state_.parameters.dimensions);
}

double Chain::energy() const {
  double squares = ergm::dot(shared_velocities_, shared_velocities_);
  for (const double speed : velocities_) squares += speed * speed;
  for (std::size_t k = 0; k < variances_.size(); ++k) {
    squares += std::pow(state_.parameters.coefficients[k], 2) / variances_[k];
  }
  double sum = squares / 2 - state_.log_likelihood;
  for (const Population& population : state_.populations) {
    sum -= population.log_density(state_.parameters);
  }
  return sum;
}

double Chain::hamiltonian_move() {
  refresh_velocity(0);
  find_forces(true);
  State start = state_;
  const double before = energy();
  const double length = kTrajectory * (0.5 + random_.uniform());
  const std::size_t leaps = std::min<double>(kMostLeaps, std::ceil(length / step_));
  // Now and then the steps are short, which frees a chain from a place sharper than it was tuned
  // in.
  const double step = step_ * std::exp(-2 * std::pow(random_.uniform(), 6));
  for (std::size_t leap = 0; leap < leaps; ++leap) {
    kick(leap == 0 ? step / 2 : step);
    drift(step);
    find_forces(leap + 1 == leaps);
  }
  kick(step / 2);
  const double gain = before - energy();
  const double chance = std::isfinite(gain) ? std::exp(std::min(0.0, gain)) : 0;
  if (!random_.chance(chance)) state_ = std::move(start);
  return chance;
}

void Chain::langevin_move(double kept) {
  // Far from the posterior, forces are huge. No velocity gets here by chance.
  constexpr double kMostSpeed = 6;
  if (!exact_) likelihood_.use(nearby_pairs(model_, state_.parameters, random_));
  for (int step = 0; step < kLangevinSteps; ++step) {
    find_forces(step == 0);
    kick(kLangevinStep);
    for (float& speed : velocities_) speed = std::clamp<float>(speed, -kMostSpeed, kMostSpeed);
    for (double& speed : shared_velocities_) speed = std::clamp(speed, -kMostSpeed, kMostSpeed);
    if (step > 0) {
      drift(kLangevinStep);
      continue;
    }
    drift(kLangevinStep / 2);
    refresh_velocity(kept);
    drift(kLangevinStep / 2);
  }
}

void Chain::gibbs_moves() {
  Parameters& at = state_.parameters;
  if (model_.sociality) {
    // The links cannot tell a higher intercept from higher socialities, so the priors alone decide.
    double sum = 0;
    for (NodeId u = 0; u < at.authors(); ++u) sum += at.sociality(u);
    const double variance = state_.populations[1].mean_variance();
    const double precision = at.authors() / variance + 4 / variances_[0];
    const double shift = (sum / variance - 2 * at.coefficients[0] / variances_[0]) / precision +
                         random_.normal() / std::sqrt(precision);
    for (NodeId u = 0; u < at.authors(); ++u) at[u][at.dimensions] -= shift;
    at.coefficients[0] += 2 * shift;
  }
  for (Population& population : state_.populations) population.resample(at, random_);
}

// The first third settles without a test, which a start far from the posterior would always fail.
void Chain::warm_up(std::size_t done, std::size_t total) {
  const std::size_t settling = total / 3;
  const bool due = done % (total / 10) == 0 || std::has_single_bit(done);
  if (due && done < 2 * settling) tune_scales();
  if (done < settling) {
    langevin_move(0);
  } else if (exact_) {
    const double gain = 1 / std::sqrt(10.0 + done - settling);
    step_ *= std::exp(gain * (hamiltonian_move() - kAcceptance));
  } else {
    langevin_move(kKeptVelocity);
  }
  gibbs_moves();
}

void Chain::move_to(const State& state) {
  state_ = state;
  if (!exact_) likelihood_.use(nearby_pairs(model_, state_.parameters, random_));
  refresh_velocity(0);
  tune_scales();
}

void Chain::advance() {
  if (exact_) {
    hamiltonian_move();
  } else {
    langevin_move(kKeptVelocity);
  }
  gibbs_moves();
}

}  // namespace tiecast::latent
