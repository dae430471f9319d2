#pragma once

#include "tiecast/latent/mixture.hpp"

namespace tiecast::latent {

/// The distribution that the authors' positions, or their socialities, are drawn from. Its means,
/// variances and memberships are unknown too, and have latentnet's default priors.
class Population {
 public:
  /// `start` has one cluster at the origin if there are no `clusters`.
  static Population of_positions(Mixture start, std::size_t clusters);
  static Population of_socialities(const Parameters& start);

  [[nodiscard]] const Mixture& mixture() const { return mixture_; }
  /// The columns of an author's row that it covers.
  [[nodiscard]] std::size_t begin() const { return begin_; }
  [[nodiscard]] std::size_t end() const { return begin_ + mixture_.dimensions; }
  [[nodiscard]] double variance_of(NodeId u) const {
    return mixture_.variances[mixture_.membership[u]];
  }
  /// How sharp the distribution around u may well become, since the variance is drawn anew.
  [[nodiscard]] double likely_precision(NodeId u) const {
    return 1 / std::fmin(variance_of(u), prior_.variance);
  }
  [[nodiscard]] double mean_variance() const {
    return ergm::dot(mixture_.variances, mixture_.shares);
  }

  /// The log of the prior density up to a constant, with the Jacobian of any stretch.
  [[nodiscard]] double log_density(const Parameters& at) const;
  /// Adds the prior's gradient to the likelihood's. Returns the derivative of both by the log of a
  /// stretch.
  double add_gradient(const Parameters& at, Parameters& gradient) const;
  /// The prior's curvature in that.
  [[nodiscard]] double stiffness() const;
  /// Scales the means and spreads. The caller scales the authors' values alike.
  void stretch(double factor);

  /// One Gibbs sweep, given the authors' values.
  void resample(const Parameters& at, Random& random);

 private:
  struct Prior {
    /// Of the scaled inverse chi-squared distribution of each variance.
    double variance;
    double freedom;
    /// Of the clusters' means, and 0 where the one mean is fixed at the origin.
    double mean_variance = 0;
    /// Of the Dirichlet distribution of the shares.
    double concentration = 0;
  };

  Population(std::size_t begin, Mixture start, Prior prior)
      : begin_(begin), mixture_(std::move(start)), prior_(prior) {}

  [[nodiscard]] bool clustered() const { return prior_.mean_variance > 0; }
  [[nodiscard]] double stretched_freedom() const;
  [[nodiscard]] double squared_means() const;
  void resample_clusters(const Parameters& at, Random& random);

  std::size_t begin_;
  Mixture mixture_;
  Prior prior_;
};

}  // namespace tiecast::latent
