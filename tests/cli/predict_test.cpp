#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/support/support.hpp"

namespace tiecast::test {
namespace {

using ::testing::Not;
using ::testing::StartsWith;

class PredictCommand : public ::testing::Test {
 protected:
  Outcome run(const std::string& line) const {
    return run_shell("cd " + dir_.path("") + "; " + line);
  }

  void expect_failure(const std::string& line, int status, const std::string& message) const {
    const Outcome outcome = run(line);
    EXPECT_EQ(outcome.status, status) << line;
    EXPECT_THAT(outcome.err, HasSubstr(message)) << line;
    EXPECT_EQ(outcome.out, "") << line;
  }

  // The targets of a list, one per line.
  std::string targets(const std::string& options) const {
    return run("tiecast predict papers.csv " + options + " | tail -n +2 | cut -d, -f2").out;
  }

  TempDir dir_;
  std::string papers_ = dir_.write("papers.csv",
                                   "year,authors,title\n"
                                   "2015,Ana Adler; Bo Brandt,Tides\n"
                                   "2016,Bo Brandt; Cy Costa,Waves\n"
                                   "2020,Bo Brandt; Di Dunn,Salt\n"
                                   "2020,Di Dunn; Ed Eng,Sand\n"
                                   "2020,Flo Frei,Alone\n");
};

TEST_F(PredictCommand, ListsAnAuthorsLikeliestPartnersWithCommonCoauthors) {
  const Outcome outcome = run("tiecast predict papers.csv --author 'Ana Adler'");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("too few new links among known authors to tell"));
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex(
                               "^source,target,score,chance,base_rate,source_last_year,target_last_"
                               "year,reasons,common_coauthors\n"
                               "Ana Adler,Di Dunn,[0-9.,]+both wrote with Bo Brandt .last in 2015 "
                               "and 2020.,Bo Brandt\n"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("Flo")));
}

TEST_F(PredictCommand, AnAuthorWithoutEvidenceGetsNoListAndANote) {
  const Outcome outcome = run("tiecast predict papers.csv --author 'Flo Frei'");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 1);
  EXPECT_THAT(outcome.err, HasSubstr("no co-author"));
}

TEST_F(PredictCommand, ScoresListedPairsInOrderAndWritesJsonBesideAFile) {
  dir_.write("pairs.csv", "source,target\nFlo Frei,Ana Adler\nCy Costa,Ana Adler\n");
  const auto result = nlohmann::json::parse(
      run("tiecast predict papers.csv -m common-neighbors --pairs pairs.csv --json -o out.csv")
          .out);
  EXPECT_EQ(result["predictions"][0]["score"], 0);
  EXPECT_EQ(result["predictions"][1]["source"], "Cy Costa");
  EXPECT_EQ(result["predictions"][1]["score"], 1);
  for (const char* key : {"read", "fit", "score"}) EXPECT_TRUE(result["seconds"][key].is_number());
  EXPECT_THAT(read_file(dir_.path("out.csv")),
              HasSubstr("\nCy Costa,Ana Adler,1,2016,2015,Bo Brandt\n"));
}

TEST_F(PredictCommand, WritesPredictedLinksAsANetwork) {
  ASSERT_EQ(run("tiecast predict papers.csv -m common-neighbors -o out.graphml").status, 0);
  const auto network = nlohmann::json::parse(run("tiecast describe out.graphml --json").out);
  EXPECT_EQ(network["authors"], 5);
  EXPECT_EQ(network["links"], 4);
}

TEST_F(PredictCommand, FiltersNarrowTheList) {
  dir_.write("wanted.txt", "Cy Costa\nEd Eng\n");
  dir_.write("labs.csv",
             "name,lab\nAna Adler,x\nBo Brandt,y\nCy Costa,y\nDi Dunn,X\nEd Eng,z\nFlo Frei,z\n");
  const std::string ana = "--author 'Ana Adler' ";
  const auto both = ::testing::AnyOf("Ed Eng\nCy Costa\n", "Cy Costa\nEd Eng\n");
  EXPECT_THAT(targets(ana + "--targets wanted.txt"), both);
  EXPECT_EQ(targets(ana + "--active-since 2018"), "Di Dunn\nEd Eng\n");
  EXPECT_THAT(targets(ana + "--nodes labs.csv --exclude-same lab"), both);
  EXPECT_EQ(targets(ana + "--links repeat"), "Bo Brandt\n");
  EXPECT_EQ(targets(ana + "--until 2016"), "Cy Costa\n");
  EXPECT_EQ(targets("-m cosine --active-since 2018 --targets wanted.txt"), "Ed Eng\n");
}

TEST_F(PredictCommand, OutputIsTheSameOnAnyNumberOfThreads) {
  ASSERT_EQ(run("tiecast generate --papers 700 -o field.csv.gz").status, 0);
  for (const std::string method :
       {"rooted-pagerank:view=fractional", "rooted-pagerank:mode=local,tolerance=1e-3",
        "common-neighbors", "katz", "graph-distance"}) {
    for (const char* list : {" --top 200", " --per-author 3"}) {
      const std::string line = "tiecast predict field.csv.gz -m " + method + list + " --threads ";
      const std::string one = run(line + "1").out;
      EXPECT_GT(std::ranges::count(one, '\n'), 200);
      EXPECT_EQ(run(line + "5").out, one) << line;
    }
  }
}

TEST_F(PredictCommand, UnusableInputEndsWithStatusOneAndKeepsTheOldOutput) {
  dir_.write("out.csv", "precious");
  dir_.write("empty.csv", "");
  dir_.write("binary.csv", std::string("\x7f"
                                       "ELF\x02\x01\x00\x00\xff\xfe\x00",
                                       11));
  dir_.write("columns.csv", "year,title\n2020,Tides\n");
  dir_.write("negative.csv", "source,target,weight\na,b,1\nb,c,-2\n");
  ASSERT_EQ(run("tiecast generate --papers 500 -o a.csv.gz; head -c 4000 a.csv.gz >cut.gz").status,
            0);
  for (const std::string file :
       {"empty.csv", "binary.csv", "columns.csv", "negative.csv", "cut.gz", "absent.csv"}) {
    expect_failure("tiecast predict -o out.csv " + file, 1, file);
  }
  expect_failure("tiecast predict papers.csv --author 'Anna Adler' -o out.csv", 1, "Ana Adler");
  EXPECT_EQ(read_file(dir_.path("out.csv")), "precious");
  EXPECT_THAT(run("ls -A").out, Not(HasSubstr(".tiecast")));
}

TEST_F(PredictCommand, AWrongCallEndsWithStatusTwo) {
  expect_failure("tiecast predict papers.csv --autor x", 2, "Did you mean \"--author\"");
  expect_failure("tiecast predcit papers.csv", 2, "Did you mean \"predict\"");
  expect_failure("tiecast predict papers.csv --top 0", 2, "--top takes a whole number");
  expect_failure("tiecast predict papers.csv --top 1 --per-author 1", 2, "not both");
  expect_failure("tiecast predict papers.csv -m recurrence", 2, "--links repeat");
  expect_failure("tiecast predict papers.csv -o ./papers.csv", 2, "would replace an input");
  expect_failure("tiecast predict papers.csv -o out.xls", 2, "Use .xlsx or .csv");
  dir_.write("names.csv", "label,replace by\n");
  expect_failure("tiecast predict papers.csv --thesaurus names.csv -o names.csv", 2,
                 "replace an input");
  expect_failure("tiecast predict", 2, "give data to read");
}

TEST_F(PredictCommand, AFullDiskIsReportedAndLosesNothing) {
  expect_failure("tiecast predict papers.csv >/dev/full", 1, "No space left");
  dir_.write("out.csv", "precious");
  expect_failure("ulimit -f 4; tiecast generate --papers 500 -o out.csv", 1,
                 "cannot write out.csv");
  expect_failure("ulimit -f 4; tiecast generate --papers 500 -o out.gz", 1, "cannot write out.gz");
  EXPECT_EQ(read_file(dir_.path("out.csv")), "precious");
  EXPECT_EQ(run("ls -A").out, "out.csv\npapers.csv\n");
}

TEST_F(PredictCommand, AnInterruptLeavesNoFile) {
  // One command is busy, and the other waits for input that never comes.
  for (const std::string work : {"generate --papers 100000000", "predict pipe"}) {
    const Outcome outcome = run("mkfifo pipe; tiecast " + work + " -o out.csv & " +
                                "until ls -A | grep -q tiecast; do sleep 0.05; done; " +
                                "kill -INT $!; wait $!; echo $?; rm pipe; ls -A");
    EXPECT_EQ(outcome.out, "130\npapers.csv\n") << work;
  }
}

TEST_F(PredictCommand, AClosedPipeLeavesNoFile) {
  const Outcome outcome =
      run("tiecast generate --papers 500 | tiecast predict - -m cosine --per-author 20 --json -q "
          "-o out.csv | head -c 1 >/dev/null; ls -A");
  EXPECT_EQ(outcome.out, "papers.csv\n");
}

TEST_F(PredictCommand, ANarrowTerminalGetsLongTextBelowItsRow) {
  const Outcome outcome = run(
      "script -qc \"stty cols 36; tiecast predict papers.csv -q --author 'Ana Adler'\" /dev/null");
  EXPECT_THAT(outcome.out, HasSubstr("\n    common_coauthors: Bo Brandt"));
}

TEST_F(PredictCommand, NamesNeverRunAsFormulas) {
  dir_.write("links.csv", "source,target\n=1+1,hub\n@cmd,hub\n");
  EXPECT_THAT(run("tiecast predict links.csv --author =1+1 | tail -1").out,
              StartsWith("'=1+1,'@cmd,"));
  EXPECT_THAT(run("tiecast predict links.csv --author =1+1 --json").out,
              HasSubstr("\"source\":\"=1+1\""));
}

TEST_F(PredictCommand, MethodsListsDefaultsAndEveryHelpHasExamples) {
  EXPECT_THAT(run("tiecast methods").out, HasSubstr("beta=0.001,steps=5"));
  for (const std::string command : {"", "predict", "generate", "methods"}) {
    EXPECT_THAT(run("tiecast " + command + " --help").out, HasSubstr("Examples:"));
  }
}

}  // namespace
}  // namespace tiecast::test
