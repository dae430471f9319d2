#include "tiecast/ergm/pseudo/pseudo_likelihood.hpp"

#include <cmath>

#include "tests/ergm/plain.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/workflow/ergm.hpp"

namespace tiecast::test {
namespace {

ergm::Survey survey_of(const Dataset& data, std::string_view formula) {
  return {data.graph, {formula, data.names, data.attributes}, {}};
}

ergm::PseudoFit pseudo_fit(const Dataset& data, std::string_view formula) {
  return ergm::fit_pseudo_likelihood(survey_of(data, formula), {});
}

TEST(ErgmPseudoLikelihood, SolvesTheScoreEquationsOverEveryPair) {
  // More authors than one batch of rows holds.
  const Dataset data = with_groups_and_ages(random_papers(560, 350, 3));
  for (const char* formula : {"edges + nodematch(group) + absdiff(age)", "edges + kstar(2)",
                              "edges + triangle + degree(1)", kEveryTerm}) {
    const ergm::Survey survey = survey_of(data, formula);
    const ergm::Vector fitted = ergm::fit_pseudo_likelihood(survey, {}).coefficients;
    ergm::Scanner scanner(survey);
    ergm::Vector score(fitted.size());
    ergm::Vector change(fitted.size());
    for (NodeId u = 0; u < data.author_count(); ++u) {
      for (NodeId v = 0; v < u; ++v) {
        const ergm::Dyad dyad = scanner.dyad(u, v);
        survey.terms.change(dyad, change.data());
        const double chance = 1 / (1 + std::exp(-ergm::dot(change, fitted)));
        ergm::add_scaled(score, change, (dyad.linked ? 1 : 0) - chance);
      }
    }
    EXPECT_THAT(score, ::testing::Each(::testing::DoubleNear(0, 1e-4))) << formula;
  }
}

TEST(ErgmPseudoLikelihood, DependsOnNeitherMemoryNorThreads) {
  const ergm::Survey survey =
      survey_of(random_papers(1500, 1200, 5), "edges + gwesp(0.5) + gwdegree(0.5)");
  const ergm::Vector whole = ergm::fit_pseudo_likelihood(survey, {.threads = 1}).coefficients;
  EXPECT_EQ(ergm::fit_pseudo_likelihood(survey, {.threads = 3}).coefficients, whole);
  EXPECT_THAT(ergm::fit_pseudo_likelihood(survey, {}, 100).coefficients,
              ::testing::Pointwise(::testing::DoubleNear(1e-6), whole));
}

TEST(ErgmPseudoLikelihood, SandwichIntervalsCoverTheTruth) {
  constexpr std::uint32_t kNetworks = 60;
  const std::vector<double> truth{-4.6, 1};
  ErgmOptions options{.terms = "edges + gwesp(0.25)",
                      .coefficients = truth,
                      .simulations = kNetworks,
                      .keep_networks = true,
                      .spacing = 40'000};
  const ErgmResult simulated = fit_ergm(random_network(150, 0.02, 1), options, {});
  options = {.terms = options.terms, .estimator = ErgmEstimator::mple};
  int covered = 0;
  double squares = 0;
  for (const Graph& network : simulated.networks) {
    const ErgmCoefficient term = fit_ergm(network_of(150, network.links()), options, {}).terms[1];
    covered += term.low < truth[1] && term.high > truth[1] ? 1 : 0;
    squares += std::pow((term.estimate - truth[1]) / term.se.value(), 2) / kNetworks;
  }
  EXPECT_GE(covered, 0.9 * kNetworks);
  EXPECT_NEAR(squares, 1, 0.45);
}

TEST(ErgmPseudoLikelihood, NamesCollinearTerms) {
  const Dataset data = with_groups_and_ages(random_network(30, 0.2, 1));
  EXPECT_ERROR(pseudo_fit(data, "edges + triangle + kstar(1)"), FitError,
               "edges and kstar1 are collinear");
  EXPECT_ERROR(pseudo_fit(data, "edges + nodefactor(group, levels=TRUE)"), FitError, "collinear");
  EXPECT_ERROR(pseudo_fit(data, "edges + degree(29)"), FitError, "no pair would change degree29");
  EXPECT_ERROR(pseudo_fit(data, "edges + degree(28:29)"), FitError,
               "no pair would change degree28 and degree29");
}

TEST(ErgmPseudoLikelihood, NamesSeparatingTerms) {
  const Dataset ring = network_of(6, {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {5, 0}});
  EXPECT_ERROR(pseudo_fit(ring, "edges + triangle"), FitError, "perfectly by triangle,");
  const Dataset cliques = network_of(6, {{0, 1}, {1, 2}, {0, 2}, {3, 4}, {4, 5}, {3, 5}});
  EXPECT_ERROR(pseudo_fit(cliques, "edges + triangle"), FitError, "by edges and triangle,");
  EXPECT_ERROR(pseudo_fit(network_of(5, {}), "edges"), FitError, "separation");
}

}  // namespace
}  // namespace tiecast::test
