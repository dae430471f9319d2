#include <algorithm>
#include <numbers>

#include "tiecast/base/parallel.hpp"
#include "tiecast/latent/mixture.hpp"
#include "tiecast/latent/pair_sample.hpp"
#include "tiecast/latent/summary/summary.hpp"

namespace tiecast::latent {
namespace {

struct PairFit {
  double chance;
  /// The log of the mean likelihood, less the variance of the log-likelihood.
  double predictive;
};

PairFit fit_of_pair(const Specification& model, std::span<const Draw> draws, NodeId u, NodeId v) {
  PairCovariates::Design design;
  model.covariates.design(u, v, design);
  const bool linked = model.graph.linked(u, v);
  const auto count = static_cast<double>(draws.size());
  double mean = 0;
  double sum = 0;
  double squares = 0;
  for (const Draw& draw : draws) {
    const double log_odds = draw.parameters.log_odds(u, v, design);
    const double against = 1 + std::exp(std::min(linked ? -log_odds : log_odds, 700.0));
    const double loss = std::log(against);
    mean += 1 / (against * count);
    sum += loss;
    squares += loss * loss;
  }
  return {linked ? mean : std::max(0.0, 1 - mean),
          std::log(mean) - (squares - sum * sum / count) / (count - 1)};
}

}  // namespace

Estimate estimate_of(Vector draws) {
  std::ranges::sort(draws);
  const auto count = static_cast<double>(draws.size());
  const double mean = std::accumulate(draws.begin(), draws.end(), 0.0) / count;
  double squares = 0;
  for (const double draw : draws) squares += (draw - mean) * (draw - mean);
  // A further draw falls below the one at rank r with a chance of r / (count + 1).
  const auto quantile = [&](double share) {
    const double place = std::clamp(share * (count + 1) - 1, 0.0, count - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(draws[below], draws[std::min(below + 1, draws.size() - 1)], place - below);
  };
  return {mean, std::sqrt(squares / (count - 1)), quantile(0.025), quantile(0.975)};
}

PairMeans pair_means(const Specification& model, const Posterior& posterior,
                     const Context& context) {
  const std::size_t n = model.graph.node_count();
  PairMeans means{std::vector<Link>(n * (n - 1) / 2)};
  Vector sums(n);
  parallel_for(context, n, 1, [&](std::size_t row, std::size_t, unsigned) {
    const auto v = static_cast<NodeId>(row);
    for (NodeId u = 0; u < v; ++u) {
      const PairFit fit = fit_of_pair(model, posterior.draws, u, v);
      means.chances[row * (row - 1) / 2 + u] = {u, v, static_cast<float>(fit.chance)};
      sums[v] += fit.predictive;
    }
  });
  means.waic = -2 * std::accumulate(sums.begin(), sums.end(), 0.0);
  return means;
}

// For a pair without a link, the log of the mean likelihood is about the mean of the logs plus half
// their variance. That variance is the mean of l(l − l') over two independent draws, in which only
// the pairs that are near in the first draw count.
double sampled_waic(const Specification& model, const Posterior& posterior,
                    const Context& context) {
  // One chain's, because the differences between modes would swamp those between models.
  const auto draws = std::span(posterior.draws).last(posterior.draws.size() / posterior.chains());
  const std::size_t used = std::min<std::size_t>(draws.size(), 32);
  Vector sums(used);
  parallel_for(context, used, 1, [&](std::size_t i, std::size_t, unsigned) {
    const std::size_t own = i * draws.size() / used;
    const Parameters& at = draws[own].parameters;
    const Parameters& other = draws[(own + draws.size() / 2) % draws.size()].parameters;
    Random random(context.seed, "latent criterion", i);
    PairCovariates::Design design;
    const auto add = [&](NodeId u, NodeId v, double weight) {
      model.covariates.design(u, v, design);
      const double loss = softplus(at.log_odds(u, v, design));
      const double change = loss > 1e-4 ? loss - softplus(other.log_odds(u, v, design)) : 0;
      sums[i] += weight * loss * (2 + change) / used;
    };
    nearby_pairs(model, at, random).for_each([&](NodeId u, NodeId v, double weight) {
      if (!model.graph.linked(u, v)) add(u, v, weight);
    });
  });
  sums.resize(used + model.graph.node_count());
  parallel_for(context, model.graph.node_count(), 256, [&](auto begin, auto end, unsigned) {
    for (NodeId u = begin; u < end; ++u) {
      for (const NodeId v : model.graph.neighbors(u)) {
        if (v > u) sums[used + u] -= 2 * fit_of_pair(model, draws, u, v).predictive;
      }
    }
  });
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

double conditional_bic(const Specification& model, const Parameters& at, double log_likelihood,
                       const Context& context) {
  const double authors = at.authors();
  const Random random(context.seed, "latent criterion");
  double free_values = model.clusters == 0 ? 1 : model.clusters * (model.dimensions + 2.0) - 1;
  log_likelihood += fit_mixture(at, model.clusters, random).log_likelihood;
  if (model.sociality) {
    Vector socialities(at.authors());
    for (NodeId u = 0; u < at.authors(); ++u) socialities[u] = at.sociality(u);
    const double spread = std::max(estimate_of(std::move(socialities)).sd, 1e-6);
    log_likelihood -= authors * (1 + std::log(2 * std::numbers::pi * spread * spread)) / 2;
    ++free_values;
  }
  return at.coefficients.size() * std::log(model.graph.link_count()) +
         free_values * std::log(authors) - 2 * log_likelihood;
}

}  // namespace tiecast::latent
