#include <cmath>
#include <map>

#include "tests/ergm/plain.hpp"
#include "tiecast/ergm/draws.hpp"
#include "tiecast/ergm/goodness.hpp"
#include "tiecast/ergm/mcmc/chain.hpp"
#include "tiecast/workflow/ergm.hpp"

namespace tiecast::test {
namespace {

double plain_log_weight(const ergm::Vector& statistics, const ergm::Vector& coefficients,
                        const ergm::Taper& taper) {
  double sum = ergm::dot(statistics, coefficients);
  for (std::size_t k = 0; k < taper.weights.size(); ++k) {
    sum -= taper.weights[k] * std::pow(statistics[k] - taper.centre[k], 2);
  }
  return sum;
}

unsigned bits_of_four(const ergm::Network& network) {
  unsigned bits = 0;
  for (std::size_t i = 0; i < network.link_count(); ++i) {
    const unsigned u = std::min(network.link(i).u, network.link(i).v);
    const unsigned v = std::max(network.link(i).u, network.link(i).v);
    bits |= 1U << (u * (7 - u) / 2 + v - u - 1);
  }
  return bits;
}

TEST(ErgmSampler, VisitsEveryGraphAsOftenAsTheModelSays) {
  const Dataset data = with_groups_and_ages(network_of(4, {{0, 1}, {1, 2}}));
  const ergm::Terms terms(kEveryTerm, data.names, data.attributes);
  const ergm::Vector coefficients{-1,   0.5, -0.2, 0.1, 0.3,  0.2,  0.3,
                                  -0.1, 0.2, 0.4,  0.1, -0.3, 0.05, -0.1};
  // Far from even, and from the model, so that a wrong correction for it would show.
  const ergm::Vector guide{-2, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0.7, 0, 0, 0.2};
  const ergm::Taper narrow = ergm::Taper::around(plain_statistics(data.graph), 5);
  for (const ergm::Taper& taper : {ergm::Taper(), narrow}) {
    ergm::Vector exact(64);
    double total = 0;
    for (unsigned bits = 0; bits < 64; ++bits) {
      const ergm::Vector statistics = plain_statistics(graph_of_bits(4, bits));
      total += exact[bits] = std::exp(plain_log_weight(statistics, coefficients, taper));
    }
    for (const auto proposal :
         {ergm::Proposal::tie_no_tie, ergm::Proposal::triadic, ergm::Proposal::paired}) {
      constexpr int kDraws = 100'000;
      ergm::Chain chain(terms, data.graph, {});
      chain.guide(std::make_shared<ergm::Strata>(terms, 4, guide));
      ergm::Vector seen(64);
      for (int i = 0; i < kDraws; ++i) {
        chain.run(coefficients, taper, proposal, 5);
        seen[bits_of_four(chain.network())] += 1.0 / kDraws;
      }
      double distance = 0;
      for (unsigned bits = 0; bits < 64; ++bits) {
        distance += std::abs(seen[bits] - exact[bits] / total) / 2;
      }
      EXPECT_LT(distance, 0.015);
      EXPECT_THAT(chain.statistics(),
                  ::testing::Pointwise(::testing::DoubleNear(1e-6),
                                       plain_statistics(chain.network().graph())));
    }
  }
}

struct ExactFit {
  ergm::Vector coefficients;
  ergm::Matrix covariance;
  double log_likelihood = 0;
};

/// Newton's method for edges + triangle, over all graphs on six authors.
ExactFit exact_fit_on_six(const ergm::Vector& observed, const ergm::Taper& taper) {
  static const auto counts = [] {
    std::map<ergm::Vector, double> by_statistics;
    for (unsigned bits = 0; bits < 1U << 15; ++bits) {
      const Graph graph = graph_of_bits(6, bits);
      std::size_t corners = 0;
      for (const Link link : graph.links())
        corners += common_neighbors(graph, link.u, link.v).size();
      ++by_statistics[{static_cast<double>(graph.link_count()), corners / 3.0}];
    }
    return by_statistics;
  }();
  ExactFit fit{{0, 0}, ergm::Matrix(2)};
  for (int iteration = 0; iteration < 60; ++iteration) {
    double total = 0;
    for (const auto& [statistics, count] : counts) {
      total += count * std::exp(plain_log_weight(statistics, fit.coefficients, taper));
    }
    fit.log_likelihood = plain_log_weight(observed, fit.coefficients, taper) - std::log(total);
    ergm::Vector mean(2);
    ergm::Matrix covariance(2);
    for (const auto& [statistics, count] : counts) {
      const double share =
          count * std::exp(plain_log_weight(statistics, fit.coefficients, taper)) / total;
      ergm::add_scaled(mean, statistics, share);
      covariance.add_outer(statistics.data(), share);
    }
    covariance.add_outer(mean.data(), -1);
    fit.covariance = ergm::Spectrum(covariance).inverse();
    ergm::add_scaled(mean, observed, -1);
    ergm::add_scaled(fit.coefficients, fit.covariance * mean, -0.5);
  }
  return fit;
}

TEST(ErgmLikelihood, MatchesTheExactFitOfASmallGraph) {
  const Dataset data = network_of(6, {{0, 1}, {1, 2}, {0, 2}, {2, 3}, {1, 3}, {3, 4}, {4, 5}});
  for (const std::optional<double> width : {std::optional<double>(), std::optional(1.0)}) {
    const ExactFit exact =
        exact_fit_on_six({7, 2}, width ? ergm::Taper::around({7, 2}, *width) : ergm::Taper());
    for (const auto estimator : {ErgmEstimator::mle, ErgmEstimator::ee}) {
      const ErgmResult fit = fit_ergm(
          data, {.terms = "edges + triangle", .estimator = estimator, .sampler = {.taper = width}},
          {});
      ASSERT_TRUE(fit.converged()) << fit.failure.text();
      EXPECT_NEAR(fit.log_likelihood.value().value, exact.log_likelihood,
                  4 * fit.log_likelihood.value().error);
      EXPECT_LT(fit.log_likelihood.value().error, 0.1);
      for (std::size_t k = 0; k < 2; ++k) {
        const double se = std::sqrt(exact.covariance(k, k));
        EXPECT_NEAR(fit.terms[k].estimate, exact.coefficients[k], 0.15 * se);
        EXPECT_NEAR(fit.terms[k].se.value(), se, 0.1 * se);
      }
    }
  }
}

TEST(ErgmLikelihood, AnOffsetAtItsEstimateLeavesTheRestAsItIs) {
  const Dataset data = network_of(6, {{0, 1}, {1, 2}, {0, 2}, {2, 3}, {1, 3}, {3, 4}, {4, 5}});
  const ExactFit exact = exact_fit_on_six({7, 2}, {});
  for (const std::size_t fixed : {0, 1}) {
    const ErgmResult fit =
        fit_ergm(data,
                 {.terms = fixed == 0 ? "offset(edges) + triangle" : "edges + offset(triangle)",
                  .offsets = {exact.coefficients[fixed]}},
                 {});
    ASSERT_TRUE(fit.converged()) << fit.failure.text();
    EXPECT_EQ(fit.terms[fixed].estimate, exact.coefficients[fixed]);
    EXPECT_NEAR(fit.terms[1 - fixed].estimate, exact.coefficients[1 - fixed], 0.06);
    EXPECT_NEAR(fit.aic().value(), 2 - 2 * exact.log_likelihood, 0.3);
  }
}

TEST(ErgmMixing, FindsTheEffectiveSizeOfAutoregressiveChains) {
  Random random(1);
  std::vector<ergm::Vector> series(4, ergm::Vector(4000));
  for (ergm::Vector& chain : series) {
    for (std::size_t i = 1; i < chain.size(); ++i) chain[i] = 0.8 * chain[i - 1] + random.normal();
  }
  EXPECT_NEAR(ergm::mixing_of(series).effective_size, 16000 * 0.2 / 1.8, 350);
  EXPECT_LT(ergm::mixing_of(series).r_hat, 1.01);
  for (double& x : series[0]) x += 10;
  EXPECT_LT(ergm::mixing_of(series).effective_size, 10);
  EXPECT_GT(ergm::mixing_of(series).r_hat, 2);
}

TEST(ErgmGoodness, ProfilesATriangleWithATailAndAnIsolate) {
  const ergm::Profile profile =
      ergm::profile_of(network_of(5, {{0, 1}, {1, 2}, {0, 2}, {2, 3}}).graph);
  EXPECT_EQ(profile.degree, (ergm::Vector{1, 1, 2, 1}));
  EXPECT_EQ(profile.shared_partners, (ergm::Vector{1, 3}));
  EXPECT_EQ(profile.distance, (ergm::Vector{4, 4, 2}));
}

TEST(ErgmGoodness, ScalesSampledDistancesUpToAllPairs) {
  constexpr NodeId kAuthors = 1101;
  std::vector<Link> ring;
  ring.reserve(kAuthors);
  for (NodeId u = 0; u < kAuthors; ++u) ring.push_back({u, (u + 1) % kAuthors});
  ergm::Vector expected(kAuthors / 2 + 1, kAuthors);
  expected[0] = 0;
  EXPECT_EQ(ergm::profile_of(Graph::from_links(kAuthors, ring)).distance, expected);
}

}  // namespace
}  // namespace tiecast::test
