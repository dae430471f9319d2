#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>

#include "tests/methods/auto/field.hpp"
#include "tiecast/methods/auto/learning.hpp"
#include "tiecast/methods/auto/timeline.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/workflow/evaluate.hpp"

namespace tiecast::test {
namespace {

using namespace forecaster;

std::string write_field(const TempDir& dir, int papers, YearRange years = {2008, 2022}) {
  return dir.write("field.csv",
                   std::string(kRichHeader) + rich_papers(1, papers, years, papers / 2));
}

Json json_of(std::vector<std::string> words) {
  words.insert(words.end(), {"--json", "--exact-names", "--keep-duplicates"});
  const Outcome outcome = run_tiecast(words);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return Json::parse(outcome.out);
}

std::vector<std::map<NodeId, double>> all_rows(const Model& model, NodeId count,
                                               unsigned threads = 0) {
  std::vector<NodeId> sources(count);
  std::iota(sources.begin(), sources.end(), 0);
  std::vector<std::map<NodeId, double>> rows(count);
  for_each_row(model, sources, {}, {.threads = threads}, [&](const Row& row, unsigned) {
    for (std::size_t i = 0; i < row.targets.size(); ++i) {
      EXPECT_TRUE(rows[row.source].emplace(row.targets[i], row.own[i]).second);
    }
  });
  return rows;
}

TEST(Auto, APairHasOneChanceInEitherListAsAPairAndOnAnyThreads) {
  for (const Dataset& data :
       {read_rich(rich_papers(1, 600, {2010, 2020}, 250)), random_network(150, 0.03, 1)}) {
    const NodeId n = data.author_count();
    const Task task{.links = Links::all, .self_test = false};
    const auto model = make_method("auto")->fit(data, task, {.threads = 3});
    const auto rows = all_rows(*model, n);
    EXPECT_EQ(rows, all_rows(*make_method("auto")->fit(data, task, {.threads = 1}), n, 1));
    const auto lists =
        all_rows(*make_method("auto")->fit(data, {.links = Links::all, .head_only = true}, {}), n);
    std::vector<Pair> pairs;
    std::size_t listed = 0;
    for (NodeId u = 0; u < n; ++u) {
      for (const auto& [v, chance] : rows[u]) {
        ASSERT_EQ(rows[v].at(u), chance);
        if (v % 7 == 0) pairs.push_back({u, v});
      }
      for (const auto& [v, chance] : lists[u]) {
        ASSERT_EQ(lists[v].at(u), chance);
        ASSERT_EQ(rows[u].at(v), chance);
        ++listed;
      }
    }
    EXPECT_GT(listed, 1000);
    const std::vector<double> scores = score_pairs(*model, pairs, {});
    for (std::size_t i = 0; i < pairs.size(); ++i)
      ASSERT_EQ(scores[i], rows[pairs[i].u].at(pairs[i].v));
  }
}

TEST(Auto, TheBackTestQuotesWhatAnEvaluationMeasures) {
  const TempDir dir;
  const std::string field = write_field(dir, 900);
  const Json results = json_of({"evaluate", field, "--split-year", "2019", "-m", "auto", "-m",
                                "adamic-adar", "-k", "100"})["results"];
  const auto figure = [&](int method, const char* metric) {
    return 100 * results[method][metric].get<double>();
  };
  const std::string line = json_of({"predict", field})["back_test"];
  const auto after = [&](const std::string& words) {
    return std::stod(line.substr(line.find(words) + words.size()));
  };
  // The two fits draw other samples, since authors and words are numbered otherwise.
  EXPECT_NEAR(after("2020-2022: an author's first 10 suggestions held "), figure(0, "recall@10"),
              1);
  EXPECT_NEAR(after("Of the best 100 pairs, "), figure(0, "p@100"), 1.5);
  EXPECT_NEAR(after("authors), against "), figure(1, "recall@10"), 0.05);
  EXPECT_NEAR(after("came true, against "), figure(1, "p@100"), 0.5);
  EXPECT_GT(figure(0, "recall@10"), 1.1 * figure(1, "recall@10"));
  EXPECT_THAT(json_of({"predict", field, "--links", "repeat"})["back_test"].get<std::string>(),
              HasSubstr("ranked above one that did not"));

  double expected = 0;
  double came = 0;
  for (const Json& bin : results[0]["calibration"]) {
    expected += bin["pairs"].get<double>() * bin["mean_chance"].get<double>();
    came += bin["pairs"].get<double>() * bin["share_true"].get<double>();
  }
  EXPECT_NEAR(expected / came, 1, 0.4);
}

TEST(Auto, AnyDatedListGetsChancesAndReasons) {
  const TempDir dir;
  for (const int years : {1, 2, 3}) {
    const Json rows =
        json_of({"predict", write_field(dir, 40, {2020, 2019 + years})})["predictions"];
    ASSERT_EQ(rows.size(), 20);
    for (const Json& row : rows) {
      EXPECT_GT(row["chance"], 0);
      EXPECT_THAT(row["reasons"].get<std::string>(), HasSubstr("both"));
      EXPECT_EQ(row["base_rate"].is_null(), years == 1);
    }
  }
}

TEST(Auto, WorksWithoutAnyKindOfEvidence) {
  const Dataset data = read_rich(rich_papers(1, 120, {2014, 2020}, 60));
  const Task task{.links = Links::all, .self_test = false};
  const auto with_all = all_rows(*make_method("auto")->fit(data, task, {}), 5);
  for (const EvidenceKind& kind : feature_list().kinds) {
    const auto rows = all_rows(*make_method("auto:without=" + kind.name)->fit(data, task, {}), 5);
    EXPECT_NE(rows, with_all) << kind.name;
    EXPECT_EQ(rows[0].size(), with_all[0].size());
    for (const auto& [v, chance] : rows[0]) ASSERT_TRUE(chance > 0 && chance < 1) << kind.name;
  }
}

TEST(Auto, FewLinksMoveTheLevelAndManyTheWeights) {
  const auto learned = [](int count) {
    Random random(1);
    Examples window{{2000, 3}};
    PairCases& pairs = window.pairs[near];
    pairs.cases.width = 1;
    for (int i = 0; i < count; ++i) {
      const auto x = static_cast<float>(random.normal());
      pairs.cases.add({&x, 1}, random.chance(inverse_logit(-2 + x)), 1);
      pairs.independence.push_back(1);
    }
    Weights spreads;
    spreads.slopes[0] = 1;
    return learn_weights({.intercept = -4}, near, std::vector<const Examples*>{&window}, 3, spreads,
                         {});
  };
  EXPECT_GT(learned(200).intercept, -3);
  EXPECT_LT(learned(200).slopes[0], 0.05);
  EXPECT_GT(learned(200'000).slopes[0], 0.8);
}

TEST(Auto, TheBackTestNamesTheUnit) {
  const TempDir dir;
  const std::string model = dir.path("model");
  const Outcome fitted =
      run_tiecast({"fit", write_field(dir, 900), "--unit", "institution", "-o", model});
  const Outcome again = run_tiecast({"fit", model, "-o", dir.path("again")});
  for (const Outcome& outcome : {fitted, again}) {
    EXPECT_THAT(outcome.err, ::testing::ContainsRegex(
                                 "an institution's first 10 .* new partners .* institutions"));
  }
}

TEST(Auto, TheStartModelHasEveryFeatureByName) {
  const std::string text = read_file(project_path("src/tiecast/methods/auto/start/model.tsv"));
  EXPECT_EQ(text.substr(text.find("\nfeature") + 1),
            weights_text(StartModel::shipped().columns, 4));
}

TEST(Auto, FadingListsStrongRecentPairsByTheChanceThatTheyEnd) {
  const TempDir dir;
  std::string rows = rich_papers(1, 200, {2014, 2022}, 100);
  int paper = 0;
  const auto add = [&](std::string_view authors, std::initializer_list<int> years) {
    for (const int year : years)
      rows += fmt::format("x{0},{1},{2},Note {0},,,,,,\n", ++paper, year, authors);
  };
  add("Ana Adler; Bo Brandt", {2016, 2017, 2020});
  add("Cy Chen; Di Dunn", {2020, 2021, 2021, 2022, 2022, 2022});
  add("Ed Eze; Flo Fox", {2014, 2015, 2016});
  add("Gil Gray; Hal Ho", {2021, 2022});
  const std::string file = dir.write("in.csv", std::string(kRichHeader) + rows);
  std::map<std::string, Json> found;
  const Json answer = json_of({"predict", file, "--fading", "--top", "1000"});
  for (const Json& row : answer["predictions"]) {
    found[row["source"]] = found[row["target"]] = row;
    EXPECT_NEAR(row["chance"].get<double>(), 1 - row["score"].get<double>(), 0.006);
  }
  ASSERT_TRUE(found.contains("Ana Adler") && found.contains("Cy Chen"));
  EXPECT_GT(found["Ana Adler"]["score"], found["Cy Chen"]["score"]);
  EXPECT_THAT(found["Ana Adler"]["reasons"].get<std::string>(),
              ::testing::StartsWith("3 joint papers, the last in 2020; "));
  EXPECT_FALSE(found.contains("Ed Eze") || found.contains("Gil Gray"));
  EXPECT_EQ(run_tiecast({"predict", file, "--fading", "-m", "katz"}).status, 2);
  ASSERT_EQ(run_tiecast({"predict", file, "--fading", "--report", dir.path("page.html")}).status,
            0);
  EXPECT_THAT(read_file(dir.path("page.html")),
              ::testing::AllOf(HasSubstr("Collaborations that may fade"),
                               ::testing::Not(HasSubstr("The neighbourhood of Ana"))));
}

TEST(Auto, TwoEntriesThatMayBeOnePersonGetNoChance) {
  Dataset data = read_rich(rich_papers(1, 100, {2014, 2022}, 40));
  const auto fit = [&] { return make_method("auto")->fit(data, {}, {}); };
  NodeId other = 1;
  while (data.graph.linked(0, other) || data.graph.degree(other) == 0) ++other;
  const std::vector<Pair> pair{{0, other}};
  EXPECT_GT(score_pairs(*fit(), pair, {})[0], 0);
  IdLists::Builder lookalikes;
  for (NodeId u = 0; u < data.author_count(); ++u)
    lookalikes.add(std::vector(u == 0 || u == other ? 1 : 0, other - u));
  data.people.lookalikes = std::move(lookalikes).build();
  EXPECT_EQ(score_pairs(*fit(), pair, {})[0], kUnscored);
}

TEST(Auto, OnlyThoseWhoseLatestPapersAgreeAreAtOneInstitution) {
  const TempDir dir;
  const std::string file =
      dir.write("in.csv",
                "year,authors,institutions\n"
                "2021,Ana Adler; Bo Brandt,University of Oslo; University of Oslo\n"
                "2021,Ana Adler; Bo Brandt,University of Oslo; University of Oslo\n"
                "2021,Cy Chen; Di Dunn,University of Oslo; University of Oslo\n"
                "2022,Ana Adler; Ed Eze,University of Lund; University of Lund\n");
  const auto reasons = [&](const std::string& name) {
    return run_tiecast({"predict", file, "--pairs",
                        dir.write("pairs.csv", "source,target\nCy Chen," + name)})
        .out;
  };
  EXPECT_THAT(reasons("Ana Adler"), HasSubstr("both have been at University of Oslo"));
  EXPECT_THAT(reasons("Bo Brandt"), HasSubstr("both are at University of Oslo"));
}

TEST(Auto, APairFromALargeTeamIsNewWithARemark) {
  const TempDir dir;
  const std::string file =
      dir.write("in.csv",
                "year,authors\n2020,Ana Adler; Bo Brandt\n2021,Bo Brandt; Cy Chen\n"
                "2022,Ana Adler; Cy Chen; Di Dunn; Ed Eze\n");
  for (const char* method : {"auto", "adamic-adar"}) {
    const Json rows = json_of({"predict", file, "--max-team", "3", "-m", method})["predictions"];
    ASSERT_EQ(rows.size(), 1);
    EXPECT_EQ(rows[0]["remark"], "both were on a paper with 4 authors");
  }
}

TEST(Auto, NoWindowReachesPastItsYears) {
  for (int span = 1; span < 15; ++span) {
    for (const int horizon : {1, 3, 5}) {
      const auto plans = plan_dated_windows({2000, 2000 + span}, horizon);
      ASSERT_FALSE(plans.empty());
      for (const WindowPlan& plan : plans) {
        EXPECT_GE(plan.cutoff, 2000);
        EXPECT_LE(plan.cutoff + plan.years, 2000 + span);
      }
    }
  }
}

TEST(Auto, StrayAndIncompleteYearsDoNotStretchTheTimeline) {
  const auto timeline = [](const std::map<int, int>& papers_by_year) {
    std::vector<TestPaper> papers;
    for (const auto& [year, count] : papers_by_year)
      papers.insert(papers.end(), count, {year, {0}});
    return timeline_of(*papers_of(1, papers).corpus);
  };
  const auto found =
      timeline({{1905, 1}, {2020, 90}, {2021, 100}, {2022, 80}, {2023, 25}, {2030, 1}});
  ASSERT_TRUE(found);
  EXPECT_EQ(found->years.first, 2020);
  EXPECT_EQ(found->years.last, 2022);
  EXPECT_EQ(found->later_papers, 26U);
  EXPECT_EQ(timeline({{2020, 100}, {2021, 1}})->years.last, 2020);
  EXPECT_FALSE(timeline({{kNoYear, 100}, {2020, 20}, {2021, 20}}));
}

}  // namespace
}  // namespace tiecast::test
