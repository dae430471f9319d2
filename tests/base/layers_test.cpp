#include <algorithm>
#include <sstream>

#include "tests/support/support.hpp"

namespace tiecast::test {
namespace {

TEST(Layers, AFolderIncludesOnlyEarlierOnes) {
  const std::vector<std::string> order{
      "base",     "files",   "table",     "graph",  "formats",  "openalex", "text",
      "identity", "input",   "store",     "rank",   "evaluate", "learn",    "ergm",
      "latent",   "methods", "expertise", "report", "workflow", "studies",  "commands"};
  const auto level = [&](const std::string& path) {
    return std::ranges::find(order, path.substr(0, path.find('/'))) - order.begin();
  };
  const std::string root = project_path("src/tiecast");
  const std::string prefix = "#include \"tiecast/";
  int includes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (!entry.is_regular_file()) continue;
    const std::string file = entry.path().lexically_relative(root);
    ASSERT_LT(level(file), std::ssize(order)) << file << " is in no known layer";
    std::istringstream lines(read_file(entry.path()));
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with(prefix)) continue;
      ++includes;
      const std::string included = line.substr(prefix.size());
      EXPECT_LE(level(included), level(file)) << file << ": " << line;
      if (file.starts_with("learn/")) {
        EXPECT_TRUE(included.starts_with("base/") || included.starts_with("learn/")) << file;
      }
    }
  }
  EXPECT_GT(includes, 50);
}

}  // namespace
}  // namespace tiecast::test
