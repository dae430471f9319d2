#include <fmt/core.h>

#include <algorithm>

#include "tests/evaluate/fixtures.hpp"
#include "tiecast/evaluate/uncertainty.hpp"

namespace tiecast::test {
namespace {

class EvaluateCommand : public testing::Test {
 protected:
  EvaluateCommand() {
    const Corpus corpus = *random_papers(120, 260, 1).corpus;
    std::string text = "year,authors\n";
    for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
      text += std::to_string(corpus.years[paper]);
      for (const NodeId& author : corpus.teams[paper]) {
        text += fmt::format("{}A{}", &author == corpus.teams[paper].data() ? "," : "; ", author);
      }
      text += '\n';
    }
    papers = folder.write("papers.csv", text);
  }

  static void expect_refusal(std::vector<std::string> arguments, int status, const char* message) {
    arguments.insert(arguments.begin(), "evaluate");
    const Outcome outcome = run_tiecast(arguments);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_EQ(outcome.out, "");
  }

  TempDir folder;
  std::string papers;
};

TEST_F(EvaluateCommand, ChoosesASplitAndMethodsAndSaysWhich) {
  const Outcome outcome = run_tiecast({"evaluate", papers});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("papers up to 2006, testing on the next 3 years"));
  EXPECT_THAT(outcome.err, HasSubstr("No method was given"));
  EXPECT_THAT(outcome.err, HasSubstr("Set aside"));
  EXPECT_THAT(outcome.out, testing::StartsWith("method,auc,ap,fmax,p@20,hits@50,recall@10,mrr,"));
  EXPECT_THAT(outcome.out, HasSubstr("\n(chance),0.5,"));
}

TEST_F(EvaluateCommand, ARollingTestIsTheMeanOfItsYears) {
  const auto auc = [&](const char* years) -> double {
    return json_of({"evaluate", papers, "-m", "katz", "--split-year", years})["results"][0]["auc"];
  };
  EXPECT_NEAR(auc("2003,2006"), (auc("2003") + auc("2006")) / 2, 1e-12);
}

TEST_F(EvaluateCommand, SweepsRepeatTheMethodsThatHaveTheKey) {
  const auto output = json_of({"evaluate", papers, "-m", "katz:beta=0.5,steps=3", "-m", "cosine",
                               "--sweep", "beta=0.1,0.2", "--k", "5", "--folds", "3"});
  std::vector<std::string> names;
  for (const auto& result : output["results"]) names.push_back(result["method"]);
  EXPECT_THAT(names,
              testing::ElementsAre("katz:steps=3,beta=0.1", "katz:steps=3,beta=0.2", "cosine"));
  EXPECT_TRUE(output["results"][0]["recall@5"].is_number());
  EXPECT_EQ(output["comparison"]["intervals_over"], "splits");
}

TEST_F(EvaluateCommand, ComparesWithTheBestAndAdmitsWhenItCannot) {
  const auto output = json_of({"evaluate", papers, "--holdout", "0.3", "-m", "random", "-m",
                               "jaccard", "-m", "jaccard:view=unweighted"});
  EXPECT_EQ(output["results"][0]["against_best"]["standing"], "worse");
  EXPECT_EQ(output["results"][1]["against_best"]["standing"], "best");
  EXPECT_EQ(output["results"][2]["against_best"]["standing"], "undecided");
  EXPECT_EQ(output["results"][2]["against_best"]["interval"], nlohmann::json::array({0, 0}));
  EXPECT_THAT(output["remarks"].dump(), HasSubstr("have exactly the same ap"));
  EXPECT_THAT(output["remarks"].dump(), testing::Not(HasSubstr("too few")));

  const auto few = json_of({"evaluate", papers, "--holdout", "0.01", "--repeats", "20", "-m",
                            "jaccard", "-m", "cosine"});
  EXPECT_THAT(few["remarks"].dump(), HasSubstr("too few to tell methods apart"));
  EXPECT_TRUE(few["results"][0]["intervals"]["auc"].is_null());
}

TEST_F(EvaluateCommand, ExportedScoresComeBackWithTheSameMetrics) {
  for (const char* negatives : {"all", "degree"}) {
    const std::string scores = folder.path("scores.csv");
    const auto ours = json_of({"evaluate", papers, "--negatives", negatives, "-m", "adamic-adar",
                               "--export-scores", scores});
    const auto theirs = json_of({"evaluate", papers, "--negatives", negatives, "--scores", scores});
    for (const char* key : {"auc", "ap", "fmax", "p@20", "recall@10", "mrr", "unscored_links"}) {
      EXPECT_EQ(ours["results"][0][key], theirs["results"][0][key]) << key;
    }
  }
}

TEST_F(EvaluateCommand, AnExportedSplitIsTheSameSplit) {
  const auto ours =
      json_of({"evaluate", papers, "--holdout", "0.2", "-m", "adamic-adar", "--export-split",
               folder.path("split"), "--curves", folder.path("c.csv")});
  const auto again = json_of({"evaluate", folder.path("split/train.csv"), "--test",
                              folder.path("split/test.csv"), "-m", "adamic-adar"});
  EXPECT_EQ(ours["split"]["candidates"], again["split"]["candidates"]);
  EXPECT_EQ(ours["results"][0]["ap"], again["results"][0]["ap"]);
  EXPECT_THAT(read_file(folder.path("c.csv")),
              HasSubstr(fmt::format(",{},1,1,", ours["split"]["candidates"].get<int>())));
}

TEST_F(EvaluateCommand, SampledNonLinksStayOutOfTheExportedTestLinks) {
  const auto ours = json_of({"evaluate", papers, "--holdout", "0.2", "-m", "jaccard", "--negatives",
                             "random", "--export-split", folder.path("split")});
  const auto again = json_of({"evaluate", folder.path("split/train.csv"), "--test",
                              folder.path("split/test.csv"), "-m", "jaccard"});
  const int links = ours["split"]["test_links"];
  EXPECT_EQ(again["split"]["test_links"], links);
  EXPECT_EQ(std::ranges::count(read_file(folder.path("split/sample.csv")), '\n'), 2 * links + 1);
}

TEST_F(EvaluateCommand, ScoresOfASampleAreNotPassedOffAsAForecastOfAllPairs) {
  const std::string scores = folder.path("scores.csv");
  json_of({"evaluate", papers, "--holdout", "0.2", "-m", "random", "--negatives", "random",
           "--export-scores", scores});
  const auto remarks = [&](const char* negatives) {
    return json_of({"evaluate", papers, "--holdout", "0.2", "--scores", scores, "--negatives",
                    negatives})["remarks"]
        .dump();
  };
  EXPECT_THAT(remarks("all"), HasSubstr("far too high"));
  EXPECT_THAT(remarks("random"), testing::Not(HasSubstr("far too high")));
}

TEST_F(EvaluateCommand, NoHitAtAllStillLeavesDoubt) {
  const auto result =
      json_of({"evaluate", papers, "--holdout", "0.2", "-m", "ergm:terms=edges"})["results"][0];
  EXPECT_EQ(result["hits@50"], 0);
  EXPECT_GT(result["intervals"]["hits@50"][1].get<double>(), 0.01);
  EXPECT_EQ(result["intervals"]["auc"], nlohmann::json::array({0.5, 0.5}));
  EXPECT_NEAR(share_estimate({0, 0, 0}, 20).high, 0.1684, 1e-4);
  EXPECT_NEAR(share_estimate({1, 1, 1}, 20).low, 0.8316, 1e-4);
}

TEST_F(EvaluateCommand, SplitsThatCannotBeScoredAreRefused) {
  const std::string path = folder.write("path.txt", "a b\nb c\nc d\n");
  const std::string full = folder.write("full.txt", "a b\na c\na d\nb c\nb d\nc d\n");
  expect_refusal({papers, "--split-year", "1990"}, 1, "no training links");
  expect_refusal({papers, "--split-year", "2009"}, 1, "no test links");
  expect_refusal({path, "--holdout", "0.01"}, 1, "no test links");
  expect_refusal({path, "--holdout", "0.99"}, 1, "no training links");
  expect_refusal({path, "--folds", "4"}, 1, "the network has 3 links");
  expect_refusal({papers, "--horizon", "50"}, 1, "--horizon 50 leaves no training links");
  // The method could not be fitted either, so this shows that tables are read first.
  expect_refusal({path, "--test", folder.write("one.txt", "a c\n"), "-m", "katz:view=bipartite",
                  "--scores", folder.write("empty.csv", "source,target,score\n")},
                 1, "holds no scores");
  expect_refusal({path, "--test", path}, 1, "3 known already");
  expect_refusal({path, "--test", folder.write("other.txt", "x y\n")}, 1, "no author in common");
  expect_refusal({full, "--holdout", "0.2", "--negatives", "random"}, 1, "too dense");
  expect_refusal({path, "--test", folder.write("two.txt", "a c\nb d\n"), "--negatives", "random"},
                 1, "needs 2 non-links");
  expect_refusal({path, "--split-year", "2000"}, 1, "needs papers with years");
  expect_refusal(
      {papers, "--scores", folder.write("s.csv", "source,target,score\nA1,A2,1\nA1,A2,2\n")}, 1,
      "two scores");
}

TEST_F(EvaluateCommand, WrongCallsAreRefused) {
  expect_refusal({papers, "--folds", "3", "--holdout", "0.1"}, 2, "Choose one");
  expect_refusal({papers, "--folds", "3", "-m", "katz:view=bipartite"}, 2, "needs the papers");
  expect_refusal({papers, "--folds", "3", "--links", "repeat"}, 2,
                 "no test links that are repeats");
  expect_refusal({papers, "--folds", "3", "--scores", papers}, 2, "takes one split");
  expect_refusal({papers, "-m", "recurrence"}, 2, "--links repeat");
  expect_refusal({papers, "-m", "katz", "--sweep", "betta=1"}, 2, "Did you mean \"beta\"");
  expect_refusal({papers, "--sweep", "beta"}, 2, "beta=0.01,0.1");
  expect_refusal({papers, "--curves", folder.path("o"), "--export-scores", folder.path("o")}, 2,
                 "written twice");
  expect_refusal({papers, "--compare-by", "p@7"}, 2, "--k");
  expect_refusal({papers, "--split-year", "2003,"}, 2, "a whole number");
}

}  // namespace
}  // namespace tiecast::test
