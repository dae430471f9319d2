#include <algorithm>
#include <set>

#include "tests/evaluate/fixtures.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/workflow/evaluate.hpp"

namespace tiecast::test {
namespace {

TEST(Split, FoldsHideEachLinkOnceAndDropThePapers) {
  const Dataset data = random_papers(60, 100, 1);
  std::vector<Link> hidden;
  for (unsigned fold = 0; fold < 7; ++fold) {
    const Split split = fold_split(data, 7, fold, 5);
    EXPECT_FALSE(split.training.corpus);
    EXPECT_EQ(split.training.graph.link_count() + split.test.link_count(), data.graph.link_count());
    for (const Link& link : split.test.links()) {
      EXPECT_FALSE(split.training.graph.linked(link.u, link.v));
      hidden.push_back(link);
    }
  }
  EXPECT_EQ(hidden.size(), data.graph.link_count());
  EXPECT_EQ(Graph::from_links(60, hidden).link_count(), data.graph.link_count());
}

TEST(Split, TestLinksThatCannotBeScoredAreCountedByCause) {
  // 0, 1 and 2 shared a team above the limit, which links nobody. 4 wrote alone, and 5 is new.
  const Dataset training =
      papers_of(5, {{2000, {0, 1}}, {2000, {2, 3}}, {2000, {0, 1, 2}}, {2000, {4}}}, 2);
  const Dataset test = network_of(6, {{0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 5}});
  const Split split = split_of({training, test, {0, 1, 2, 3, 4, kNoNode}});
  const Candidates fresh(split, Links::fresh, Authors::known);
  EXPECT_EQ(fresh.count, 4);
  EXPECT_EQ(fresh.test_links, (std::vector<Pair>{{0, 2}, {0, 3}}));
  EXPECT_EQ(fresh.set_aside.text(Links::fresh),
            "1 with a newcomer, 1 with an author who has no training link and 1 known already");
}

TEST(Split, ValidationTakesTheLastTrainingYears) {
  const Split split = validation_split(random_papers(60, 200, 1), Links::fresh, 3, {});
  EXPECT_EQ(year_range(*split.training.corpus)->last, 2006);
  EXPECT_GT(split.test.link_count(), 0);
  const Split weighted = validation_split(random_network(60, 0.2, 1, 5), Links::repeat, 3, {});
  EXPECT_GT(Candidates(weighted, Links::repeat, Authors::known).test_links.size(), 20);
}

TEST(Negatives, SamplesAreFullDistinctAndFreeOfLinks) {
  for (const auto links : {Links::fresh, Links::repeat, Links::all}) {
    for (const auto kind : {Negatives::random, Negatives::degree, Negatives::hard}) {
      // The sparse network has too few repeats to find by rejection.
      for (const double density : {0.012, 0.2}) {
        const Dataset training = random_network(200, density, 1);
        const Split split =
            two_periods(training, random_network(200, density < 0.1 ? 0.01 : 0.1, 2));
        if (links == Links::repeat && kind == Negatives::hard && density < 0.1) continue;
        const Candidates candidates(split, links, Authors::known);
        const std::vector<Pair> sample = sample_negatives(candidates, kind, {});
        EXPECT_EQ(std::set(sample.begin(), sample.end()).size(), candidates.test_links.size());
        for (const auto [u, v] : sample) {
          ASSERT_TRUE(u < v && candidates.contains(u, v) && !split.test.linked(u, v));
          if (kind != Negatives::hard) continue;
          ASSERT_GT(candidates.test.degree(u) + candidates.test.degree(v), 0);
          ASSERT_TRUE(training.graph.linked(u, v) ||
                      !common_neighbors(training.graph, u, v).empty());
        }
      }
    }
  }
}

TEST(Negatives, TheLastNonLinksAreFoundAndNoShortSampleIsGiven) {
  const std::vector<Link> all = random_network(150, 1, 1).graph.links();
  const auto candidates = [&](std::ptrdiff_t test_links) {
    return Candidates(two_periods(network_of(150, {all.begin() + 40, all.end()}),
                                  network_of(150, {all.begin(), all.begin() + test_links})),
                      Links::fresh, Authors::known);
  };
  for (const auto kind : {Negatives::random, Negatives::degree, Negatives::hard}) {
    EXPECT_EQ(sample_negatives(candidates(20), kind, {}).size(), 20);
    EXPECT_ERROR(sample_negatives(candidates(21), kind, {}), InputError, "too dense");
  }
  const Candidates apart(two_periods(network_of(4, {{0, 1}, {2, 3}}), network_of(4, {{0, 2}})),
                         Links::fresh, Authors::known);
  EXPECT_ERROR(sample_negatives(apart, Negatives::hard, {}), InputError, "within two steps");
}

TEST(Negatives, DegreeSamplingFavoursHubs) {
  const Candidates candidates(holdout_split(random_papers(2000, 1000, 1), 0.3, 1), Links::fresh,
                              Authors::known);
  const Graph& graph = candidates.training.graph;
  double squares = 0;
  for (const NodeId u : candidates.authors) squares += graph.degree(u) * graph.degree(u);
  const auto mean_degree = [&](Negatives kind) {
    double sum = 0;
    for (const auto [u, v] : sample_negatives(candidates, kind, {})) {
      sum += graph.degree(u) + graph.degree(v);
    }
    return sum / 2 / candidates.test_links.size();
  };
  const double ends = 2.0 * graph.link_count();
  EXPECT_NEAR(mean_degree(Negatives::random), ends / candidates.authors.size(), 0.2);
  EXPECT_NEAR(mean_degree(Negatives::degree), squares / ends, 0.2);
}

TEST(Trial, TheExtraFitForAThresholdChangesNoMetricAndSeesNoTestLink) {
  const Dataset training = random_papers(150, 250, 1);
  const auto trial = [&](std::uint64_t test_seed, bool confusion) {
    const Candidates candidates(two_periods(training, random_papers(150, 80, test_seed)),
                                Links::fresh, Authors::known);
    return run_trial(*make_method("katz"), candidates, {.confusion = confusion}, {.threads = 1});
  };
  const Trial with = trial(2, true);
  EXPECT_EQ(with.metrics, trial(2, false).metrics);
  EXPECT_EQ(with.confusion->threshold, trial(3, true).confusion->threshold);
  EXPECT_EQ(youden_threshold(std::vector<Step>{{3, 1, 0}, {2, 2, 1}, {1, 1, 9}}), 2);
}

TEST(Trial, WhereAllPairsAreOutOfReachTheSampleIsLabelled) {
  const SplitPlan plan = plan_random_splits(random_network(300, 0.02, 1), {.repeats = 3});
  EvaluateOptions options{.methods = {{"common-neighbors"}, {"degree-product"}}, .max_scores = 3e4};
  const Evaluation mixed = evaluate(plan, options, {.threads = 1});
  EXPECT_EQ(mixed.results[0].negatives, Negatives::all);
  EXPECT_EQ(mixed.results[1].negatives, Negatives::random);
  EXPECT_THAT(mixed.remarks, testing::Contains(testing::Property(
                                 &Message::text, HasSubstr("degree-product scores too many"))));
  const Json table = to_json(metrics_table(mixed, true));
  EXPECT_TRUE(table[0]["ap"].is_number() && table[0]["sample_ap"].is_null());
  EXPECT_TRUE(table[1]["ap"].is_null() && table[1]["sample_ap"].is_number());

  options.negatives = Negatives::all;
  EXPECT_EQ(evaluate(plan, options, {.threads = 1}).results[1].negatives, Negatives::all);
}

}  // namespace
}  // namespace tiecast::test
