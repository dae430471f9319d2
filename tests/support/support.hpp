#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/graph/dataset.hpp"
#include "tiecast/table/table.hpp"

namespace tiecast::test {

using ::testing::HasSubstr;

/// A path below the project's root.
std::string project_path(std::string_view relative);
/// A path below TIECAST_SHARED (default ../shared).
std::string shared_path(std::string_view relative);

/// Skips a test that needs the shared folder if it is absent. Under CI it fails instead.
#define TIECAST_NEEDS_SHARED()                                                     \
  if (!std::filesystem::exists(::tiecast::test::shared_path("reference"))) {       \
    ASSERT_EQ(std::getenv("CI"), nullptr) << "CI needs the folder TIECAST_SHARED"; \
    GTEST_SKIP() << "TIECAST_SHARED is absent";                                    \
  }

/// Expects `statement` to throw `Type` with `text` in its message.
#define EXPECT_ERROR(statement, Type, text) \
  EXPECT_THAT([&] { (void)(statement); },   \
              ::testing::ThrowsMessage<Type>(::testing::HasSubstr(text)))

std::string read_file(const std::string& path);
/// The rows of a tab-separated file, without its header.
std::vector<std::vector<std::string>> read_tsv(const std::string& path);

/// A folder that is removed with its owner.
class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  [[nodiscard]] std::string path(std::string_view name) const { return root_ / name; }
  /// Returns the file's path.
  std::string write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path root_;
};

/// Writes what `rows` hands over to a file, as CSV.
void write_csv(const std::string& path, FunctionRef<void(TableSink&)> rows);

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

std::string command_path();
/// Runs a line of `sh`, in which `tiecast` is the command under test.
Outcome run_shell(const std::string& line);
Outcome run_tiecast(const std::vector<std::string>& arguments);

/// Authors are named "0", "1" and so on.
Dataset network_of(std::size_t author_count, const std::vector<Link>& links);
/// Each pair is linked with `probability`. Weights are whole numbers from 1 to `max_weight`.
Dataset random_network(std::size_t author_count, double probability, std::uint64_t seed,
                       int max_weight = 1);

struct TestPaper {
  int year;
  std::vector<NodeId> authors;
};
Dataset papers_of(std::size_t author_count, const std::vector<TestPaper>& papers,
                  std::uint32_t max_team = kDefaultMaxTeam);
/// Teams of 1 to 5 random authors, in the years 2000 to 2009.
Dataset random_papers(std::size_t author_count, std::size_t paper_count, std::uint64_t seed);

}  // namespace tiecast::test
