#include "tiecast/ergm/terms/terms.hpp"

#include "tests/ergm/plain.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/ergm/mcmc/chain.hpp"
#include "tiecast/ergm/pseudo/survey.hpp"

namespace tiecast::test {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::Pointwise;

ergm::Terms terms_on_twelve(std::string_view formula) {
  const Dataset data = with_groups_and_ages(random_network(12, 0.3, 1));
  return {formula, data.names, data.attributes};
}

std::vector<std::string> statistic_names(std::string_view formula) {
  const ergm::Terms terms = terms_on_twelve(formula);
  std::vector<std::string> names;
  names.reserve(terms.size());
  for (const ergm::Statistic& statistic : terms.statistics()) names.push_back(statistic.name);
  return names;
}

ergm::Vector change_of(const ergm::Terms& terms, const ergm::Dyad& dyad) {
  ergm::Vector change(terms.size());
  terms.change(dyad, change.data());
  return change;
}

TEST(ErgmFormula, NamesAreStatnets) {
  EXPECT_THAT(
      statistic_names("net ~ edges + triangles + gwesp(0.50, fixed = TRUE) + gwdsp(fixed=T, 1)"
                      "\n+ gwdegree(decay=.25) + kstar(2:3) + degree(c(0L, 4)) + isolates()"),
      ElementsAre("edges", "triangle", "gwesp.fixed.0.5", "gwdsp.fixed.1", "gwdeg.fixed.0.25",
                  "kstar2", "kstar3", "degree0", "degree4", "isolates"));
  EXPECT_THAT(statistic_names("~nodecov(~age) + absdiff('age', pow=2) + nodefactor(group) + "
                              "nodematch(\"group\", diff=TRUE, levels=c(\"c\", \"a\"))"),
              ElementsAre("nodecov.age", "absdiff2.age", "nodefactor.group.b", "nodefactor.group.c",
                          "nodematch.group.c", "nodematch.group.a"));
  EXPECT_THAT(
      statistic_names("nodefactor(group, levels=-2) + gwesp(log(2), TRUE)"),
      ElementsAre("nodefactor.group.a", "nodefactor.group.c", "gwesp.fixed.0.693147180559945"));
}

TEST(ErgmFormula, ErrorsPointAtThePlace) {
  EXPECT_ERROR(terms_on_twelve("edges + trangle"), UsageError, "Did you mean \"triangle\"?");
  EXPECT_ERROR(terms_on_twelve("edges + trangle"), UsageError, "\n  edges + trangle\n          ^");
  EXPECT_ERROR(terms_on_twelve("edges + nodecov(\"ag\")"), InputError,
               "column 9: the node table has no column \"ag\"");
  EXPECT_ERROR(terms_on_twelve("nodecov(group)"), InputError, "must be a number");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "column 1: expected a term"},
      {"edges +", "column 8: expected a term"},
      {"edges triangle", "column 7: expected +"},
      {"gwesp(0.5", "column 10: expected a comma"},
      {"gwesp(0.5,)", "column 11: expected a number"},
      {"nodecov(\"age)", "column 9: this quotation mark"},
      {"gwesp", "column 1: gwesp needs decay"},
      {"gwesp(log(-1))", "column 7: gwesp needs decay"},
      {"gwesp(0.5, fixed=FALSE)", "column 12: gwesp needs fixed to be TRUE"},
      {"gwesp(0.5, alpha=1)", "column 12: gwesp takes only decay"},
      {"edges(1)", "column 7: edges takes no arguments"},
      {"kstar(2.5)", "column 7: kstar needs k to be whole numbers"},
      {"degree(1:300)", "300 coefficients"},
      {"nodefactor(group, levels=4)", "column 19: nodefactor needs levels"}};
  for (const auto& wrong : cases) {
    EXPECT_ERROR(terms_on_twelve(wrong.first), UsageError, wrong.second);
  }
}

TEST(ErgmTerms, ChangesOfAChangingNetworkAreDifferencesOfFullCounts) {
  const ergm::Terms terms = terms_on_twelve(kEveryTerm);
  for (const NodeId dense_limit : {0, 100}) {
    ergm::Network network(12, terms.reach(), dense_limit);
    Random random(dense_limit);
    for (int step = 0; step < 300; ++step) {
      const auto u = static_cast<NodeId>(random.below(12));
      const Pair pair{u, static_cast<NodeId>((u + 1 + random.below(11)) % 12)};
      const Graph graph = network.graph();
      const ergm::Dyad& dyad = network.look(pair);
      ASSERT_EQ(dyad.linked, graph.linked(pair.u, pair.v));
      ASSERT_THAT(change_of(terms, dyad), Pointwise(DoubleNear(1e-9), plain_change(graph, pair)));
      network.toggle();
    }
  }
}

TEST(ErgmTerms, ChangesOfAFixedNetworkAreDifferencesOfFullCounts) {
  for (const double density : {0.06, 0.15, 0.6}) {
    const Dataset data = with_groups_and_ages(random_network(16, density, 7));
    const ergm::Terms terms(kEveryTerm, data.names, data.attributes);
    const ergm::Survey survey(data.graph, terms, {});
    EXPECT_THAT(ergm::Chain(terms, data.graph, {}).statistics(),
                Pointwise(DoubleNear(1e-9), plain_statistics(data.graph)));
    ergm::Scanner scanner(survey);
    for (NodeId u = 0; u < 16; ++u) {
      std::vector<ergm::Vector> row(16);
      scanner.scan(u, 0, [&](const ergm::Dyad& dyad) { row[dyad.v] = change_of(terms, dyad); });
      for (NodeId v = 0; v < 16; ++v) {
        if (v == u) continue;
        if (!scanner.visited(v)) row[v] = change_of(terms, survey.distant(u, survey.class_of[v]));
        ASSERT_THAT(row[v], Pointwise(DoubleNear(1e-9), plain_change(data.graph, {u, v})));
        ASSERT_EQ(row[v], change_of(terms, scanner.dyad(v, u)));
      }
    }
  }
}

}  // namespace
}  // namespace tiecast::test
