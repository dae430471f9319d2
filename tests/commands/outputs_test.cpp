#include "tests/support/support.hpp"

namespace tiecast::test {
namespace {

class Outputs : public ::testing::Test {
 protected:
  static constexpr std::string_view kLinks = "source,target\na,b\nb,c\nc,d\na,d\nd,e\n";

  void SetUp() override {
    dir_.write("train.csv", kLinks);
    dir_.write("test.csv", "source,target\na,c\n");
  }

  Outcome shell(const std::string& line) const {
    return run_shell("cd '" + dir_.path("") + "' && " + line);
  }

  void expect_refusal(const std::string& line, std::string_view cause) const {
    const Outcome outcome = shell(line);
    EXPECT_EQ(outcome.status, 2) << line;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << line;
    EXPECT_EQ(read_file(dir_.path("train.csv")), kLinks) << line;
  }

  TempDir dir_;
};

TEST_F(Outputs, NeverReplaceAnInput) {
  for (const char* line : {"evaluate train.csv -m katz --curves train.csv",
                           "evaluate train.csv -m katz --export-scores train.csv",
                           "ergm train.csv --terms edges --simulate 1 -o train.csv",
                           "evaluate train.csv --test test.csv -m katz --export-split .",
                           "predict - -o train.csv < train.csv", "predict train.csv >> train.csv",
                           "predict train.csv -o /dev/fd/3 3>> train.csv"}) {
    expect_refusal(std::string("tiecast ") + line, "would replace an input");
  }
}

TEST_F(Outputs, NeverReplaceEachOther) {
  for (const char* line :
       {"tiecast predict train.csv -o x.csv --list-merges ./x.csv",
        "ln -s y.csv link && tiecast predict train.csv -o link --list-merges y.csv",
        "tiecast evaluate train.csv --export-split new --curves new/test.csv",
        "tiecast embed train.csv -o v.npy --list-merges v.names.csv",
        "tiecast predict train.csv -o z.csv --json > z.csv"}) {
    expect_refusal(line, "written twice");
  }
}

TEST_F(Outputs, AreWhatTheirEndingsPromise) {
  expect_refusal("tiecast describe train.csv -o x.json", "cannot be .json");
  ASSERT_EQ(shell("tiecast ergm train.csv --terms edges --gof -o fit.csv").status, 0);
  EXPECT_THAT(read_file(dir_.path("fit.csv")),
              ::testing::AllOf(HasSubstr("name,observed,estimate"), HasSubstr("measure,value")));
  dir_.write("papers.csv", "authors\nAna Adler; Bo Brandt\n");
  EXPECT_THAT(shell("tiecast convert papers.csv -o edges.csv.gz && gzip -dc edges.csv.gz").out,
              ::testing::StartsWith("source,target"));
}

TEST_F(Outputs, AddToAFileThatIsOpenAlready) {
  for (const char* target : {"/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log"}) {
    dir_.write("log", "earlier\n");
    EXPECT_EQ(shell(std::string("tiecast predict train.csv -q -m katz -o ") + target).status, 0);
    EXPECT_THAT(read_file(dir_.path("log")), ::testing::StartsWith("earlier\nsource,target,"));
  }
}

}  // namespace
}  // namespace tiecast::test
