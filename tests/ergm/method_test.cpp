#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>

#include "tests/ergm/plain.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/table/json.hpp"

namespace tiecast::test {
namespace {

std::map<NodeId, double> ergm_row(Scorer& scorer, NodeId u, const RowRequest& request) {
  std::map<NodeId, double> scores;
  scorer.score_rows({&u, 1}, request, [&](const Row& row) {
    for (std::size_t i = 0; i < row.targets.size(); ++i) {
      EXPECT_TRUE(scores.emplace(row.targets[i], row.scores[i]).second);
    }
  });
  return scores;
}

TEST(ErgmMethod, RowsEqualPairScoresAndKeepAllThatIsRequested) {
  const Dataset data = with_groups_and_ages(random_papers(70, 45, 2));
  const Context context;
  for (const std::string& spec :
       {std::string("ergm"), std::string("ergm:years=ignore"),
        std::string("ergm:terms=edges+kstar(2)"), std::string("ergm:terms=") + kEveryTerm}) {
    const auto model = make_method(spec)->fit(data, {}, context);
    const auto scorer = model->scorer(context);
    for (NodeId u = 0; u < 70; u += 3) {
      const auto whole = ergm_row(*scorer, u, {});
      ASSERT_EQ(whole.size(), 69);
      std::vector<double> fresh;
      for (const auto& [v, score] : whole) {
        ASSERT_EQ(score_pairs(*model, std::vector<Pair>{{u, v}}, context)[0], score);
        if (!data.graph.linked(u, v)) fresh.push_back(score);
      }
      std::ranges::sort(fresh, std::greater());
      const auto best = ergm_row(*scorer, u, {.best = 5});
      const auto above = ergm_row(*scorer, u, {.upper_only = true, .floor = fresh[9]});
      const auto repeats = ergm_row(*scorer, u, {.linked_only = true});
      for (const auto& [v, score] : whole) {
        EXPECT_TRUE(score < fresh[4] || best.at(v) == score);
        EXPECT_TRUE(score < fresh[9] || v < u || above.at(v) == score);
        EXPECT_TRUE(!data.graph.linked(u, v) || repeats.at(v) == score);
      }
    }
  }
}

TEST(ErgmMethod, ForecastsDatedPapersBetterThanAdamicAdar) {
  const TempDir folder;
  const std::string papers = folder.path("papers.csv");
  ASSERT_EQ(run_tiecast({"generate", "--papers", "3000", "-o", papers}).status, 0);
  const Json results =
      Json::parse(run_tiecast({"evaluate", papers, "-m", "ergm", "-m", "adamic-adar", "--json"})
                      .out)["results"];
  EXPECT_GT(results[0]["auc"].get<double>(), results[1]["auc"].get<double>());
  EXPECT_GT(results[0]["recall@10"].get<double>(), results[1]["recall@10"].get<double>());
}

TEST(ErgmMethod, PapersOfOneYearStillRankCommonCoauthorsFirst) {
  const Dataset data = papers_of(5, {{2020, {0, 1}}, {2020, {1, 2}}, {2020, {3, 4}}});
  const auto model = make_method("ergm")->fit(data, {}, {});
  const auto scores = score_pairs(*model, std::vector<Pair>{{0, 2}, {0, 3}}, {});
  EXPECT_GT(scores[0], scores[1] + 1);
}

TEST(ErgmMethod, LeavesOutDistantPairsBelowTheFloor) {
  const Context context;
  const auto model = make_method("ergm")->fit(random_papers(600, 300, 2), {}, context);
  EXPECT_LT(ergm_row(*model->scorer(context), 0, {.floor = 0}).size(), 100);
}

TEST(ErgmMethod, RankingsAreNotPaddedWithDistantPairs) {
  const Dataset data = random_papers(70, 45, 2);
  const Context context;
  for (const char* spec : {"ergm", "ergm:terms=edges+gwdsp(0.5)"}) {
    const auto model = make_method(spec)->fit(data, {.head_only = true}, context);
    for (NodeId u = 0; u < 70; u += 3) {
      const auto row = ergm_row(*model->scorer(context), u, {});
      EXPECT_EQ(row.empty(), data.graph.degree(u) == 0);
      for (NodeId v = u + 1; v < 70; ++v) {
        ASSERT_EQ(score_pairs(*model, std::vector<Pair>{{u, v}}, context)[0],
                  row.contains(v) ? row.at(v) : kUnscored);
      }
    }
  }
}

TEST(ErgmMethod, EdgesAloneGiveEveryPairTheDensity) {
  const Dataset data = random_network(40, 0.1, 1);
  const Context context;
  const auto model = make_method("ergm:terms=edges")->fit(data, {}, context);
  const auto row = ergm_row(*model->scorer(context), 0, {});
  EXPECT_NEAR(1 / (1 + std::exp(-row.at(1))), data.graph.link_count() / 780.0, 1e-9);
  for (const auto& [v, score] : row) EXPECT_EQ(score, row.at(1));
}

TEST(ErgmMethod, FitsEveryTinyNetwork) {
  const auto method = make_method("ergm");
  for (unsigned bits = 0; bits < 1024; bits += 3) {
    const auto model = method->fit(network_of(5, graph_of_bits(5, bits).links()), {}, {});
    EXPECT_LT(std::abs(score_pairs(*model, std::vector<Pair>{{0, 1}}, {})[0]), 1e3) << bits;
  }
  EXPECT_NE(method->fit(network_of(0, {}), {}, {}), nullptr);
}

TEST(ErgmMethod, RanksSensiblyUnderSeparation) {
  const Dataset cliques = network_of(7, {{0, 1}, {1, 2}, {0, 2}, {3, 4}, {4, 5}, {3, 5}});
  const auto model = make_method("ergm:terms=edges+triangle")->fit(cliques, {}, {});
  const auto scores = score_pairs(*model, std::vector<Pair>{{0, 1}, {0, 3}}, {});
  EXPECT_GT(scores[0], 2);
  EXPECT_LT(scores[1], -2);
}

// Release 0.1.0 wrote both files, for edges+nodefactor(group,2)+gwdegree(0.5,TRUE,"group").
TEST(ErgmMethod, ASavedFormulaKeepsItsFirstMeaning) {
  const TempDir folder;
  const std::string stem = project_path("tests/ergm/first_release");
  const std::string model =
      folder.write("model", run_shell("gzip -dc '" + stem + ".tiecast.gz'").out);
  const std::string answer = folder.path("answer.tsv");
  const Outcome run =
      run_tiecast({"predict", "--model", model, "--pairs", stem + ".tsv", "-o", answer});
  ASSERT_EQ(run.status, 0) << run.err;
  const auto expected = read_tsv(stem + ".tsv");
  const auto found = read_tsv(answer);
  ASSERT_EQ(found.size(), 8);
  for (std::size_t i = 0; i < found.size(); ++i) {
    EXPECT_NEAR(std::stod(found[i][2]), std::stod(expected[i][2]), 1e-5);
  }
}

TEST(ErgmMethod, RejectsAWrongFormulaBeforeAnyData) {
  EXPECT_ERROR(make_method("ergm:terms=edges+gwesp(-1,fixed=TRUE)"), UsageError, "needs decay");
}

}  // namespace
}  // namespace tiecast::test
