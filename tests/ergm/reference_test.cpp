// Against the R package ergm.
#include <cmath>
#include <nlohmann/json.hpp>

#include "tests/support/support.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/workflow/ergm.hpp"

namespace tiecast::test {
namespace {

Json ergm_reference() {
  return Json::parse(read_file(shared_path("reference/ergm.json")));
}

Dataset reference_network(const Json& entry) {
  InputOptions options{.files = {shared_path("data/" + entry["file"].get<std::string>())},
                       .exact_names = true};
  if (entry.contains("node_file")) {
    options.nodes = shared_path("data/" + entry["node_file"].get<std::string>());
  }
  return Input::read(options, {}).dataset({});
}

class ErgmReference : public ::testing::TestWithParam<const char*> {};

TEST_P(ErgmReference, StatisticsAndPseudoLikelihoodMatch) {
  TIECAST_NEEDS_SHARED();
  const Json entry = ergm_reference()["networks"][GetParam()];
  const Dataset data = reference_network(entry);
  ASSERT_EQ(data.author_count(), entry["nodes"].get<NodeId>());

  std::string formula =
      "edges + triangle + kstar(2:4) + isolates + degree(1) + gwesp(0.25) + "
      "gwesp(0.5) + gwdsp(0.5) + gwdegree(0.5)";
  if (entry["statistics"].contains("nodecov.wealth")) {
    formula +=
        "+ nodecov(wealth) + absdiff(wealth) + nodecov(priorates) + absdiff(priorates) + "
        "nodecov(totalties) + absdiff(totalties) + nodematch(priorates)";
  }
  const ergm::Terms terms(formula, data.names, data.attributes);
  const ergm::Chain counted(terms, data.graph, {});
  ASSERT_EQ(terms.size(), entry["statistics"].size());
  for (std::size_t k = 0; k < terms.size(); ++k) {
    const auto expected = entry["statistics"].at(terms.statistics()[k].name).get<double>();
    EXPECT_NEAR(counted.statistics()[k], expected, 1e-10 * expected);
  }

  for (const Json& model : entry["mple"]) {
    const ErgmResult fit = fit_ergm(
        data, {.terms = model["formula"].get<std::string>(), .estimator = ErgmEstimator::mple}, {});
    ASSERT_TRUE(fit.converged()) << fit.failure.text();
    for (const ErgmCoefficient& term : fit.terms) {
      EXPECT_NEAR(term.estimate, model["coef"].at(term.name).get<double>(), 1e-5) << fit.formula;
    }
  }
}

TEST_P(ErgmReference, LikelihoodIsWithinHalfAStandardError) {
  TIECAST_NEEDS_SHARED();
  const Json entry = ergm_reference()["networks"][GetParam()];
  for (const Json& model : entry["mle"]) {
    const ErgmResult fit = fit_ergm(reference_network(entry),
                                    {.terms = model["formula"].get<std::string>(),
                                     .estimator = ErgmEstimator::mle,
                                     .effective_size = 100,
                                     .likelihood = false},
                                    {});
    ASSERT_TRUE(fit.converged()) << fit.failure.text();
    for (const ErgmCoefficient& term : fit.terms) {
      const auto se = model["se"].at(term.name).get<double>();
      EXPECT_NEAR(term.estimate, model["coef"].at(term.name).get<double>(), se / 2) << fit.formula;
      EXPECT_NEAR(term.se.value(), se, se / 4) << fit.formula;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Networks, ErgmReference,
                         ::testing::Values("flomarriage", "flobusiness", "kapferer", "INF",
                                           "GrQc"));

TEST(ErgmReferenceScores, AreConditionalLogOdds) {
  TIECAST_NEEDS_SHARED();
  const Json reference = ergm_reference();
  for (const Json& entry : reference["conditional_probabilities"]) {
    const Dataset data =
        reference_network(reference["networks"][entry["network"].get<std::string>()]);
    const AuthorIndex authors(data);
    const auto model =
        make_method("ergm:terms=" + entry["formula"].get<std::string>())->fit(data, {}, {});
    for (const Json& cells : entry["source,target,p"]) {
      const auto line = cells.get<std::string>();
      const std::size_t first = line.find(',');
      const std::size_t last = line.rfind(',');
      const std::vector<Pair> pair{{authors.require(line.substr(0, first)),
                                    authors.require(line.substr(first + 1, last - first - 1))}};
      EXPECT_NEAR(1 / (1 + std::exp(-score_pairs(*model, pair, {})[0])),
                  std::stod(line.substr(last + 1)), 1e-6);
    }
  }
}

}  // namespace
}  // namespace tiecast::test
