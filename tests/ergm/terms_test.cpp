#include "tiecast/ergm/terms/terms.hpp"

#include <cmath>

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

// R ergm 4.12 gives these names for the same arguments.
TEST(ErgmFormula, ArgumentsAreStatnets) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
      {"gwdegree(0.5, TRUE, \"group\")",
       {"gwdeg0.5.group.a", "gwdeg0.5.group.b", "gwdeg0.5.group.c"}},
      {"nodefactor(\"group\", 2)", {"nodefactor.group.a", "nodefactor.group.c"}},
      {"nodefactor(group, 2, 2)", {"nodefactor.group.b"}},
      {"nodefactor(group, levels=-c(1,2))", {"nodefactor.group.c"}},
      {"nodefactor(group, levels=-(2:3))", {"nodefactor.group.a"}},
      {"nodefactor(group, levels=c(T,F))", {"nodefactor.group.a", "nodefactor.group.c"}},
      {"nodefactor(group, levels=-LARGEST)", {"nodefactor.group.b", "nodefactor.group.c"}},
      {"nodefactor(age, levels=I(3))", {"nodefactor.age.3.000000"}},
      {"nodematch(group, TRUE, 2)", {"nodematch.group.b"}},
      {"nodematch(c(group, age))", {"nodematch.group.age"}},
      {"nodemix(group, levels=c(3,1))", {"mix.group.c.a", "mix.group.a.a"}},
      {"nodemix(group, 1:4)", {"mix.group.b.c", "mix.group.c.c"}},
      {"degree(0:1, group, levels=2)", {"deg0.group.b", "deg1.group.b"}},
      {"nodecov(~sqrt(age))", {"nodecov.sqrt(age)"}}};
  for (const auto& [formula, names] : cases) EXPECT_EQ(statistic_names(formula), names) << formula;
  EXPECT_ERROR(terms_on_twelve("gwesp(0.5, TRUE, group)"), UsageError, "needs cutoff");
  EXPECT_ERROR(terms_on_twelve("kstar(2, group)"), UsageError, "attr to be left out");
  EXPECT_ERROR(terms_on_twelve("nodefactor(log(age))"), UsageError, "needs attr");
  EXPECT_ERROR(terms_on_twelve("nodecov(log(age))"), InputError, "not defined");
}

TEST(ErgmTerms, LevelsAndPairsHaveTheirOwnStatistics) {
  const Dataset data = with_groups_and_ages(random_network(12, 0.3, 1));
  const Graph other = random_network(12, 0.5, 2).graph;
  const Covariates covariates{data.attributes, {{"previous_ties", PairCovariate::of_links(other)}}};
  const ergm::Terms terms(
      "gwdegree(0.5, attr=group) + degree(0, group) + nodemix(group, levels2=TRUE) + "
      "edgecov(previous_ties) + memory",
      {data.names, covariates});
  ergm::Vector expected(14);
  for (NodeId u = 0; u < 12; ++u) {
    expected[u % 3] += std::exp(0.5) * (1 - std::pow(1 - std::exp(-0.5), data.graph.degree(u)));
    expected[3 + u % 3] += data.graph.degree(u) == 0 ? 1 : 0;
  }
  for (const Link link : data.graph.links()) {
    const NodeId high = std::max(link.u % 3, link.v % 3);
    ++expected[6 + high * (high + 1) / 2 + std::min(link.u % 3, link.v % 3)];
    expected[12] += other.linked(link.u, link.v) ? 1 : 0;
    expected[13] += other.linked(link.u, link.v) ? 1 : -1;
  }
  EXPECT_THAT(ergm::Chain(terms, data.graph, {}).statistics(),
              Pointwise(DoubleNear(1e-9), expected));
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
