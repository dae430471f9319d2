#include "tiecast/files/output_set.hpp"

#include "tests/support/support.hpp"
#include "tiecast/base/error.hpp"

namespace tiecast::test {
namespace {

std::vector<std::string> names_in(const TempDir& dir) {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(dir.path(""))) {
    names.push_back(entry.path().filename());
  }
  return names;
}

TEST(OutputSet, LeavesNothingWithoutACommit) {
  const TempDir dir;
  {
    OutputSet files({.outputs = {dir.write("old", "old"), dir.path("new")},
                     .folders = {{dir.path("a/b"), {"*/x"}}}});
    files.file(dir.path("old")).write("changed");
    files.file_in(dir.path("a/b"), "c/x").write("x");
  }
  EXPECT_THAT(names_in(dir), ::testing::ElementsAre("old"));
  EXPECT_EQ(read_file(dir.path("old")), "old");
}

TEST(OutputSet, TakesEarlierFilesBackWhenALaterOneCannotBePutInPlace) {
  const TempDir dir;
  {
    OutputSet files({.outputs = {dir.write("old", "old"), dir.path("new"), dir.path("last")}});
    files.file(dir.path("old")).write("changed");
    std::filesystem::create_directory(dir.path("last"));
    EXPECT_ERROR(files.commit(), InputError, "last: Is a directory");
  }
  EXPECT_THAT(names_in(dir), ::testing::UnorderedElementsAre("old", "last"));
  EXPECT_EQ(read_file(dir.path("old")), "old");
}

TEST(OutputSet, OpensOnlyWhatWasPlanned) {
  const TempDir dir;
  OutputSet files({.folders = {{dir.path("a"), {"x.csv"}}}});
  EXPECT_THROW(files.file(dir.path("other")), std::logic_error);
  EXPECT_THROW(files.file_in(dir.path("a"), "y.csv"), std::logic_error);
}

}  // namespace
}  // namespace tiecast::test
