#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>
#include <sstream>

#include "tests/support/support.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/input/input.hpp"
#include "tiecast/methods/auto/ego_network.hpp"
#include "tiecast/methods/auto/timeline.hpp"
#include "tiecast/methods/auto/windows.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/rank/ranking.hpp"
#include "tiecast/workflow/generate.hpp"

namespace tiecast::test {
namespace {

using ::testing::Not;

std::string write_field(const TempDir& dir, std::uint64_t papers) {
  write_csv(dir.path("field.csv"), [&](TableSink& sink) { generate_papers(papers, sink, {}); });
  return dir.path("field.csv");
}

Dataset read_field(const std::string& path) {
  return Input::read({.files = {path}}, {}).dataset({});
}

// The same list with other authors, titles and venues after `year`.
std::string with_another_future(const std::string& text, int year) {
  std::istringstream lines(text);
  std::string changed;
  for (std::string line; std::getline(lines, line);) {
    const std::size_t comma = line.find(',');
    if (!changed.empty() && std::stoi(line.substr(comma + 1)) > year) {
      const std::string id = line.substr(0, comma);
      line.resize(comma + 6);
      line.append("Ana Adler; Bo Brandt,Tidal flows ").append(id).append(",Tide Letters");
    }
    changed += line + '\n';
  }
  return changed;
}

std::vector<std::map<NodeId, double>> first_rows(const Model& model, NodeId count) {
  std::vector<NodeId> sources(count);
  std::iota(sources.begin(), sources.end(), 0);
  std::vector<std::map<NodeId, double>> rows(count);
  for_each_row(model, sources, {}, {}, [&](const Row& row, unsigned) {
    for (std::size_t i = 0; i < row.targets.size(); ++i) {
      EXPECT_TRUE(rows[row.source].emplace(row.targets[i], row.scores[i]).second);
    }
  });
  return rows;
}

TEST(Auto, NeitherTheFutureNorTheThreadsChangeAScore) {
  const TempDir dir;
  const std::string path = write_field(dir, 2500);
  const auto rows_from = [](const std::string& file, unsigned threads) {
    const Dataset past = Input::read({.files = {file}}, {}).split_by_year(2022, 2, {}).training;
    const auto model = make_method("auto")->fit(past, {.horizon = 2}, {.threads = threads});
    EXPECT_TRUE(model->gives_chances());
    return first_rows(*model, 20);
  };
  const std::string other = dir.write("other.csv", with_another_future(read_file(path), 2022));
  EXPECT_TRUE(rows_from(path, 1) == rows_from(other, 3));
}

TEST(Auto, ASnapshotSeesNothingAfterItsYear) {
  const TempDir dir;
  const Dataset data = read_field(write_field(dir, 600));
  const Corpus& corpus = *data.corpus;
  std::vector<bool> known;
  for (const int year : corpus.years) known.push_back(year <= 2018);
  const Dataset cut = Dataset::from_papers(data.names, select_papers(corpus, known), 100, {});
  const auto snapshot = [](const Dataset& from) {
    const CorpusTerms terms{title_terms(*from.corpus), venue_terms(*from.corpus)};
    return dated_window(from, terms, {WindowPlan::Role::early, 2018, 3}, {}).past;
  };
  const Snapshot inside_all = snapshot(data);
  const Snapshot alone = snapshot(cut);
  EgoNetwork ours(inside_all, {});
  EgoNetwork theirs(alone, {});
  std::size_t compared = 0;
  for (NodeId u = 0; u < 60; ++u) {
    ours.explore(u);
    theirs.explore(u);
    for (const NodeId v : ours.retrieved()) {
      Features a;
      Features b;
      ours.all_features(v, a);
      theirs.all_features(v, b);
      ASSERT_EQ(a, b);
      ++compared;
    }
  }
  EXPECT_GT(compared, 500U);
}

TEST(Auto, EarlyWindowsEndBeforeTheBackTest) {
  for (int span = 2; span < 15; ++span) {
    for (const int horizon : {1, 3, 5}) {
      const auto plans = plan_dated_windows({2000, 2000 + span}, horizon);
      ASSERT_GE(plans.size(), 2U);
      for (const WindowPlan& plan : plans) {
        const bool early = plan.role == WindowPlan::Role::early;
        EXPECT_GE(plan.cutoff, 2000);
        EXPECT_LE(plan.cutoff + plan.years, early ? plans.front().cutoff : 2000 + span);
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
  EXPECT_FALSE(timeline({{2020, 100}, {2021, 1}}));
  EXPECT_FALSE(timeline({{kNoYear, 100}, {2020, 20}, {2021, 20}}));
}

TEST(Auto, LearnsFromUndatedPapersWithoutInventingYears) {
  const TempDir dir;
  const Dataset dated = read_field(write_field(dir, 2000));
  Corpus corpus = *dated.corpus;
  corpus.years = std::vector(corpus.paper_count(), kNoYear);
  const Context context;
  const auto model = make_method("auto")->fit(
      Dataset::from_papers(dated.names, corpus, 100, context), {}, context);
  EXPECT_THAT(model->account(), HasSubstr("hidden papers"));
  const auto best = Ranking(*model, dated, {}, context).top_pairs(50);
  const std::vector<std::string> reasons = reasons_for(*model, best, context);
  EXPECT_THAT(reasons, ::testing::Contains(HasSubstr("both write on")));
  EXPECT_THAT(reasons, ::testing::Each(Not(HasSubstr("("))));
}

TEST(Auto, RowsPairsAndPrunedListsAgreeWithoutDates) {
  const TempDir dir;
  const Dataset papers = read_field(write_field(dir, 700));
  const Dataset data = papers.with_graph(papers.graph);
  const Context context{.threads = 1};
  const auto model = make_method("auto")->fit(data, {.links = Links::all}, context);
  EXPECT_THAT(model->account(), HasSubstr("hidden links"));
  EXPECT_FALSE(model->gives_chances());
  const auto rows = first_rows(*model, 10);
  std::vector<Pair> pairs;
  for (NodeId u = 0; u < 10; ++u) {
    for (NodeId v = u + 1; v < data.author_count(); ++v) pairs.push_back({u, v});
  }
  const std::vector<double> scores = score_pairs(*model, pairs, context);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto [u, v] = pairs[i];
    const bool linked_somewhere = data.graph.degree(u) > 0 && data.graph.degree(v) > 0;
    ASSERT_EQ(scores[i], linked_somewhere ? rows[u].at(v) : kUnscored);
  }
  const Ranking ranking(*model, data, {}, context);
  const auto list_of = [&](NodeId u, std::size_t count) {
    std::vector<Prediction> head;
    ranking.own_lists({&u, 1}, count, [&](const auto& list) { head = list.predictions; });
    head.resize(std::min<std::size_t>(head.size(), 10));
    return head;
  };
  for (NodeId u = 0; u < 10; ++u) EXPECT_EQ(list_of(u, 10), list_of(u, 100));
}

TEST(Auto, BeatsTheWalkAndItsChancesComeTrue) {
  const TempDir dir;
  const auto results = nlohmann::json::parse(
      run_tiecast({"evaluate", write_field(dir, 4000), "--split-year", "2021", "--horizon", "3",
                   "-m", "auto", "-m", "rooted-pagerank:view=fractional,decay=0.8", "--json",
                   "--threads", "1"})
          .out)["results"];
  EXPECT_GT(results[0]["recall@10"], results[1]["recall@10"]);
  double expected = 0;
  double came = 0;
  for (const auto& bin : results[0]["calibration"]) {
    if (bin["pairs"] == 0 || bin["mean_chance"] < 0.02) continue;
    expected += bin["pairs"].get<double>() * bin["mean_chance"].get<double>();
    came += bin["pairs"].get<double>() * bin["share_true"].get<double>();
  }
  // Links come in whole teams, so on a field this small the ratio varies by a third between seeds.
  EXPECT_GT(came / expected, 0.5);
  EXPECT_LT(came / expected, 1.5);
}

TEST(Auto, IsTheDefaultAndGivesReasonsAndItsBackTest) {
  const TempDir dir;
  const Outcome outcome = run_tiecast(
      {"predict", write_field(dir, 2000), "--per-author", "2", "--json", "--threads", "1"});
  EXPECT_THAT(outcome.err, HasSubstr("Back-test on 2022-2024"));
  const auto result = nlohmann::json::parse(outcome.out);
  std::string all_reasons;
  for (const auto& row : result["predictions"]) {
    const std::string reasons = row["reasons"];
    EXPECT_THAT(reasons, Not(HasSubstr("no evidence")));
    EXPECT_LT(row["chance"], 1);
    const std::size_t named = reasons.find("both worked with ");
    const std::string common = row["common_coauthors"];
    if (named != std::string::npos && !common.ends_with(" more")) {
      const std::string first = reasons.substr(named + 17, reasons.find(" (", named) - named - 17);
      EXPECT_THAT(common, HasSubstr(first));
    }
    all_reasons += reasons;
  }
  for (const char* kind :
       {"both worked with", "connected through", "both write on", " since 2024"}) {
    EXPECT_THAT(all_reasons, HasSubstr(kind));
  }
}

TEST(Auto, FallsBackOnLittleDataAndSaysSo) {
  std::string notes;
  const Context context{.on_note = [&](std::string_view note) { notes += note; }};
  const Dataset data = random_papers(30, 40, 1);
  const auto model = make_method("auto")->fit(data, {}, context);
  EXPECT_THAT(notes, HasSubstr("auto uses rooted-pagerank:view=fractional,decay=0.8, because"));
  EXPECT_EQ(first_rows(*model, 5),
            first_rows(*make_method(best_simple_method(data))->fit(data, {}, {}), 5));
  EXPECT_ERROR(make_method("auto:without=topic"), UsageError, "topics");
}

}  // namespace
}  // namespace tiecast::test
