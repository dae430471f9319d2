// What the draws say about each author, and about the model as a whole.
#pragma once

#include "tiecast/ergm/goodness.hpp"
#include "tiecast/latent/posterior.hpp"

namespace tiecast::latent {

struct Estimate {
  double mean = 0;
  double sd = 0;
  /// The middle 95% of the draws.
  double low = 0;
  double high = 0;
};

Estimate estimate_of(Vector draws);

/// What is averaged over the draws for each pair. The likelihood must be exact.
struct PairMeans {
  /// Every pair, with its chance of a link as the weight.
  std::vector<Link> chances;
  double waic = 0;
};

PairMeans pair_means(const Specification& model, const Posterior& posterior,
                     const Context& context);
/// WAIC to the second order, from the links and a sample of the other pairs.
double sampled_waic(const Specification& model, const Posterior& posterior, const Context& context);

/// Turns, mirrors and shifts the positions to lie as close as they can to those of `target`.
void align(Parameters& moved, const Parameters& target);
/// The mean of the draws, once each is aligned with it.
Parameters aligned_mean(std::span<const Draw> draws);
/// Shortreed, Handcock and Hoff's estimate: the parameters whose chances are closest to these, by
/// Kullback-Leibler divergence.
Parameters closest_parameters(const Specification& model, std::vector<Link> chances,
                              Parameters start, const Context& context);
/// Centres the positions, and turns their widest direction onto the first axis.
void to_principal_axes(Parameters& at);
/// For each author, the distance from their position within which 95% of the aligned draws lie.
Vector position_radii(std::span<const Draw> draws, const Parameters& positions);

/// By author, then by cluster, the share of draws. Labels are matched between the draws, and the
/// largest cluster comes first.
std::vector<Vector> cluster_chances(std::span<const Draw> draws, std::size_t clusters);

/// Handcock, Raftery and Tantrum's criterion, given the positions. Lower is better.
double conditional_bic(const Specification& model, const Parameters& at, double log_likelihood,
                       const Context& context);

/// The observed network among up to 100 that are simulated from the draws.
std::vector<ergm::Envelope> goodness_of_fit(const Specification& model, const Posterior& posterior,
                                            bool exact, const Context& context);

}  // namespace tiecast::latent
