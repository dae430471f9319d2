#include "tiecast/latent/likelihood.hpp"

#include <hwy/targets.h>

#include "tests/latent/planted.hpp"
#include "tiecast/latent/posterior.hpp"
#include "tiecast/latent/summary/summary.hpp"

namespace tiecast::test {
namespace {

using latent::Parameters;
using latent::Specification;

const latent::PairCovariates& parity_match() {
  static const latent::PairCovariates covariates{
      1, [](NodeId u, NodeId v, double* values) { *values = u % 2 == v % 2 ? 1 : 0; }};
  return covariates;
}

double plain_log_likelihood(const Specification& model, const Parameters& at,
                            Parameters& gradient) {
  const std::size_t d = at.dimensions;
  gradient = Parameters(at.authors(), d, model.covariates.count);
  double sum = 0;
  for (NodeId u = 0; u < at.authors(); ++u) {
    for (NodeId v = 0; v < u; ++v) {
      double square = 0;
      for (std::size_t k = 0; k < d; ++k) square += std::pow(at[u][k] - at[v][k], 2);
      const double match = u % 2 == v % 2 ? 1 : 0;
      const double log_odds =
          at.coefficients[0] + match * at.coefficients[1] + at[u][d] + at[v][d] - std::sqrt(square);
      const double chance = 1 / (1 + std::exp(-log_odds));
      const bool linked = model.graph.linked(u, v);
      sum += std::log(linked ? chance : 1 - chance);
      const double residual = (linked ? 1 : 0) - chance;
      ergm::add_scaled(gradient.coefficients, std::array{1.0, match}, residual);
      for (const auto& [own, other] : {Pair{u, v}, Pair{v, u}}) {
        gradient[own][d] += residual;
        for (std::size_t k = 0; k < d; ++k)
          gradient[own][k] += residual * (at[other][k] - at[own][k]) / std::sqrt(square);
      }
    }
  }
  return sum;
}

TEST(LatentLikelihood, EqualsItsPlainTwinOnEveryInstructionSet) {
  const Specification model{random_network(37, 0.2, 1).graph, parity_match()};
  for (const std::size_t dimensions : {1, 2, 5}) {
    Parameters at(37, dimensions, 1);
    Random random(dimensions);
    for (float& value : at.rows) value = 2 * random.normal();
    at.coefficients = {0.7, -1.2};
    Parameters expected;
    const double value = plain_log_likelihood(model, at, expected);
    for (std::int64_t rest = hwy::SupportedTargets(); rest != 0; rest &= rest - 1) {
      hwy::SetSupportedTargetsForTest(rest);
      latent::Likelihood likelihood(model.graph.links(), model.covariates);
      likelihood.use(latent::all_pairs(37));
      Parameters gradient;
      EXPECT_NEAR(likelihood.evaluate(at, gradient, true), value, 1e-2);
      EXPECT_THAT(gradient.rows, testing::Pointwise(testing::FloatNear(1e-3), expected.rows));
      EXPECT_THAT(gradient.coefficients,
                  testing::Pointwise(testing::DoubleNear(1e-3), expected.coefficients));
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(LatentLikelihood, TheSampleOfPairsIsSmallAndUnbiased) {
  const Planted planted(1000, 5, 1);
  const Specification model{planted.data.graph, parity_match()};
  latent::Likelihood likelihood(model.graph.links(), model.covariates);
  Parameters gradient;
  likelihood.use(latent::all_pairs(1000));
  const std::size_t all = likelihood.sample().pairs.size();
  const double exact = likelihood.evaluate(planted.truth, gradient, true);
  Random random(1);
  latent::Vector errors(60);
  for (double& error : errors) {
    likelihood.use(latent::nearby_pairs(model, planted.truth, random));
    ASSERT_LT(likelihood.sample().pairs.size(), all / 2);
    error = likelihood.evaluate(planted.truth, gradient, true) - exact;
  }
  const latent::Estimate error = latent::estimate_of(errors);
  EXPECT_LT(error.sd, 2);
  EXPECT_NEAR(error.mean, 0, 3.5 * error.sd / std::sqrt(errors.size()));
}

// The plain twin of the sampler: draws from the prior, weighted by their likelihood. With eight
// authors in two clusters, the priors' degrees of freedom are whole numbers.
latent::Vector weighted_prior_means(const Graph& graph) {
  Random random(1);
  const auto chi_squared = [&](int freedom) {
    double sum = 0;
    for (int i = 0; i < freedom; ++i) sum += std::pow(random.normal(), 2);
    return sum;
  };
  latent::Vector sums(4);
  Parameters at(8, 2);
  for (int draw = 0; draw < 120'000; ++draw) {
    const double first = chi_squared(4);
    const double share = first / (first + chi_squared(4));
    const std::array variances{1 / chi_squared(2), 1 / chi_squared(2)};
    const double sociality_variance = 3 / chi_squared(3);
    std::array<double, 4> means{};
    for (double& mean : means) mean = std::sqrt(2) * random.normal();
    at.coefficients[0] = 3 * random.normal();
    double weight = 1;
    for (NodeId u = 0; u < 8 && weight > 1e-13; ++u) {
      const int g = random.chance(share) ? 0 : 1;
      for (const int k : {0, 1})
        at[u][k] = means[2 * g + k] + std::sqrt(variances[g]) * random.normal();
      at[u][2] = std::sqrt(sociality_variance) * random.normal();
      for (NodeId v = 0; v < u; ++v) {
        const double log_odds = at.coefficients[0] + at[u][2] + at[v][2] -
                                std::hypot(at[u][0] - at[v][0], at[u][1] - at[v][1]);
        weight /= 1 + std::exp(graph.linked(u, v) ? -log_odds : log_odds);
      }
    }
    const double variance = std::lerp(variances[1], variances[0], share);
    ergm::add_scaled(
        sums, std::array{at.coefficients[0], std::log(variance), std::log(sociality_variance), 1.0},
        weight);
  }
  return {sums[0] / sums[3], sums[1] / sums[3], sums[2] / sums[3]};
}

TEST(LatentSampler, AgreesWithWeightedDrawsFromThePrior) {
  const Specification model{.graph = network_of(8, {{0, 1}, {2, 3}}).graph, .clusters = 2};
  const latent::Vector expected = weighted_prior_means(model.graph);
  for (const bool exact : {true, false}) {
    const latent::Posterior posterior = latent::sample_posterior(model, {exact, 2000, 4000}, {});
    for (std::size_t k = 0; k < expected.size(); ++k) {
      latent::Vector values;
      for (const latent::Vector& chain : posterior.traces[k].values) {
        for (const double value : chain) values.push_back(k == 0 ? value : std::log(value));
      }
      const latent::Estimate found = latent::estimate_of(values);
      EXPECT_NEAR(found.mean, expected[k], 0.12 * found.sd) << k << (exact ? " exact" : " sampled");
    }
  }
}

}  // namespace
}  // namespace tiecast::test
