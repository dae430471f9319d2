#include <cmath>
#include <numbers>

#include "tests/ergm/plain.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/ergm/pseudo/sampled_pairs.hpp"
#include "tiecast/methods/covariates/from_papers.hpp"
#include "tiecast/methods/ergm/periods.hpp"
#include "tiecast/workflow/ergm.hpp"

namespace tiecast::test {
namespace {

std::vector<int> papers_by_author(const Dataset& data) {
  std::vector<int> counts(data.author_count());
  for (const NodeId u : data.corpus->teams.items()) ++counts[u];
  return counts;
}

/// One year's part of the score of edges + triangle + nodecov(papers) or, for all links, of
/// edges + triangle + memory.
ergm::Vector plain_score(const Dataset& data, int year, bool fresh, const ergm::Vector& at) {
  const Dataset past = papers_within(data, {fresh ? 0 : year - 1, year - 1}, {});
  const Dataset now = papers_within(data, {year, year}, {});
  const std::vector<int> before = papers_by_author(past);
  const std::vector<int> during = papers_by_author(now);
  const auto present = [&](NodeId u) { return before[u] > 0 && during[u] > 0; };
  ergm::Vector score(3);
  for (NodeId u = 0; u < data.author_count(); ++u) {
    for (NodeId v = 0; v < u; ++v) {
      const bool linked = past.graph.linked(u, v);
      if (!present(u) || !present(v) || (fresh && linked)) continue;
      ergm::Vector change{1, 0, fresh ? before[u] + before[v] : linked ? 1.0 : -1.0};
      for (const NodeId z : common_neighbors(fresh ? past.graph : now.graph, u, v)) {
        change[1] += fresh || present(z) ? 1 : 0;
      }
      const double chance = 1 / (1 + std::exp(-ergm::dot(change, at)));
      ergm::add_scaled(score, change, (now.graph.linked(u, v) ? 1 : 0) - chance);
    }
  }
  return score;
}

TEST(ErgmTemporalFit, SolvesTheScoreEquationsOfEveryPeriod) {
  const Dataset data = random_papers(120, 400, 4);
  for (const bool fresh : {true, false}) {
    const ErgmOptions options{
        .terms = fresh ? "edges + triangle + nodecov(papers)" : "edges + triangle + memory",
        .temporal = fresh ? ErgmTemporal::fresh : ErgmTemporal::all};
    const ErgmResult fit = fit_ergm(data, options, {.threads = 1});
    ASSERT_TRUE(fit.converged()) << fit.failure.text();
    ASSERT_EQ(fit.periods.size(), 9);
    const ergm::Vector at{fit.terms[0].estimate, fit.terms[1].estimate, fit.terms[2].estimate};
    ergm::Vector score(3);
    for (int year = 2001; year <= 2009; ++year)
      ergm::add_scaled(score, plain_score(data, year, fresh, at));
    EXPECT_THAT(score, ::testing::Each(::testing::DoubleNear(0, 1e-4)));
    EXPECT_EQ(fit.aic().has_value(), fresh);
    EXPECT_EQ(fit_ergm(data, options, {.threads = 3}).terms[1].se, fit.terms[1].se);
  }
}

TEST(ErgmTemporalFit, IntervalsWidenWhenPeriodsDisagree) {
  // Forty authors publish every year. In every other year they make 5 links, otherwise 15.
  std::vector<TestPaper> papers;
  for (NodeId year = 0; year <= 10; ++year) {
    for (NodeId u = 0; u < 40; ++u) papers.push_back({2000 + static_cast<int>(year), {u}});
    for (NodeId u = 0; u < 5 + 10 * (year % 2); ++u) {
      papers.push_back({2000 + static_cast<int>(year), {u, u + 1 + year}});
    }
  }
  const ErgmCoefficient edges =
      fit_ergm(papers_of(40, papers), {.terms = "edges", .temporal = ErgmTemporal::all}, {})
          .terms[0];
  EXPECT_NEAR(edges.estimate, std::log(10.0 / 770), 1e-6);
  // The standard error of a mean of ten counts, on the scale of the log-odds.
  EXPECT_NEAR(edges.se.value(), 5.0 / 3 / (10 * 770.0 / 780), 0.012);
  // Student's 97.5% point at 7 degrees of freedom, since the periods weigh as much as 8 equal ones.
  EXPECT_NEAR((edges.high.value() - edges.estimate) / edges.se.value(), 2.3646, 1e-4);
}

TEST(ErgmTemporalFit, SmallPValuesKeepTheirDigits) {
  // Equal periods of 100 links among 400 authors.
  for (const NodeId periods : {20, 21}) {
    std::vector<TestPaper> papers;
    for (NodeId year = 0; year <= periods; ++year) {
      for (NodeId u = 0; u < 400; ++u) papers.push_back({2000 + static_cast<int>(year), {u}});
      for (NodeId u = 0; u < 100; ++u)
        papers.push_back({2000 + static_cast<int>(year), {u, u + 1 + year}});
    }
    const ErgmCoefficient edges =
        fit_ergm(papers_of(400, papers), {.terms = "edges", .temporal = ErgmTemporal::all}, {})
            .terms[0];
    // Far out, Student's tail is a power of t.
    const double n = periods - 1;
    const double t = -edges.estimate / edges.se.value();
    const double tail = 2 * std::tgamma((n + 1) / 2) / std::tgamma(n / 2) /
                        (n * std::sqrt(std::numbers::pi)) * std::pow(std::sqrt(n) / t, n);
    EXPECT_NEAR(edges.p.value() / tail, 1, 0.01);
  }
}

TEST(ErgmTemporalFit, ASampleOfPairsStandsForAll) {
  const Dataset data = random_papers(500, 1400, 2);
  const char* formula = "edges + gwesp(0.5) + edgecov(closeness) + absdiff(papers)";
  const ergm::Period period(data, {2008, 2009}, formula, {});
  std::vector<NodeId> known;
  for (NodeId u = 0; u < 500; ++u) {
    if (period.known[u]) known.push_back(u);
  }
  const ergm::Survey survey = new_link_survey(period, known, period.active, formula,
                                              {data.names, period.past.covariates}, {});
  const auto totals = [&](std::size_t budget, bool exact) {
    const ergm::PairSample sample = ergm::sample_pairs(survey, budget, 0, {});
    EXPECT_EQ(sample.exact, exact);
    ergm::Vector sums(4);
    for (std::size_t i = 0; i < sample.groups.size(); ++i) {
      ergm::add_scaled(sums, sample.groups.changes(i), sample.groups.counts(i).unlinked);
    }
    return std::pair(sample.groups.linked(), sums);
  };
  const auto [links, all] = totals(1'000'000, true);
  const auto [sampled_links, sampled] = totals(2'000, false);
  EXPECT_EQ(sampled_links, links);
  for (std::size_t k = 0; k < 4; ++k) EXPECT_NEAR(sampled[k], all[k], 0.1 * all[k]);
}

TEST(ErgmTemporalFit, ThePastGivesCovariatesAndTheRestLinks) {
  const Dataset data = papers_of(6, {{2000, {0, 1}},
                                     {2000, {2, 3}},
                                     {2001, {4}},
                                     {2002, {0, 1, 5}},
                                     {2003, {1, 2}},
                                     {2003, {3}},
                                     {2003, {4}}});
  const ErgmResult fit = fit_ergm(data, {.terms = "edges + edgecov(past_ties)", .past = 2001}, {});
  EXPECT_EQ(fit.authors.size(), 5);
  EXPECT_NEAR(fit.terms[0].estimate, std::log(1.0 / 7), 1e-6);
  EXPECT_NEAR(fit.terms[1].estimate, std::log(7), 1e-6);
}

TEST(ErgmTemporalFit, SaysWhatItNeeds) {
  const ErgmOptions options{.terms = "edges", .temporal = ErgmTemporal::fresh};
  EXPECT_ERROR(fit_ergm(random_network(9, 0.3, 1), options, {}), InputError, "with years");
  EXPECT_ERROR(fit_ergm(papers_of(3, {{2000, {0, 1}}}), options, {}), InputError, "no period has");
  EXPECT_ERROR(fit_ergm(random_papers(30, 40, 1), {.terms = "edges + memory"}, {}), InputError,
               "needs an earlier period");
  const ErgmOptions idle{.terms = "edges", .compare = {"edges + triangle"}, .offsets = {1}};
  EXPECT_ERROR(check_ergm_options(idle), UsageError, "needs an offset() term");
}

}  // namespace
}  // namespace tiecast::test
