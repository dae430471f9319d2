#include <cstring>
#include <sstream>

#include "tests/support/support.hpp"

namespace tiecast::test {
namespace {

using ::testing::StartsWith;

class EmbedCommand : public ::testing::Test {
 protected:
  EmbedCommand() {
    const std::vector<std::string> names{"Ada B", "Ada_B", "=Bond", "Cyril",
                                         "Diana", "Edwin", "Flora"};
    std::string text = "source,target\nZelda,Zelda\n";
    for (std::size_t i = 0; i < names.size(); ++i) {
      for (const int step : {1, 2}) text += names[i] + "," + names[(i + step) % 7] + "\n";
    }
    links_ = folder_.write("links.csv", text);
  }

  Outcome embed(const std::string& method, const std::string& output,
                std::vector<std::string> more = {}) {
    more.insert(more.begin(),
                {"embed", links_, "--exact-names", "-m", method, "-o", folder_.path(output)});
    return run_tiecast(more);
  }

  std::string content(const std::string& name) { return read_file(folder_.path(name)); }

  TempDir folder_;
  std::string links_;
};

TEST_F(EmbedCommand, EveryFormatHoldsTheSameVectors) {
  for (const std::string method : {"deepwalk:dim=3", "gcn:width=3"}) {
    for (const char* name : {"v.txt", "v.csv", "v.npy"}) ASSERT_EQ(embed(method, name).status, 0);
    EXPECT_EQ(content("v.names.csv"),
              "author\n'=Bond\nAda B\nAda_B\nCyril\nDiana\nEdwin\nFlora\nZelda\n");
    const std::string npy = content("v.npy");
    ASSERT_EQ(npy.size(), 128 + sizeof(float) * 8 * 3);
    EXPECT_THAT(npy, StartsWith("\x93NUMPY"));
    EXPECT_THAT(npy.substr(10), HasSubstr("'shape': (8, 3)"));
    std::vector<float> values(std::size_t{8} * 3);
    std::memcpy(values.data(), npy.data() + 128, npy.size() - 128);

    std::istringstream text(content("v.txt"));
    std::istringstream csv(content("v.csv"));
    std::string field;
    std::getline(text, field);
    EXPECT_EQ(field, "8 3");
    std::getline(csv, field);
    EXPECT_EQ(field, "author,v1,v2,v3");
    auto value = values.begin();
    for (const std::string key :
         {"=Bond", "Ada_B_2", "Ada_B", "Cyril", "Diana", "Edwin", "Flora", "Zelda"}) {
      text >> field;
      EXPECT_EQ(field, key);
      std::getline(csv, field, ',');
      for (const char end : {',', ',', '\n'}) {
        EXPECT_EQ(*value == 0, key == "Zelda");
        text >> field;
        EXPECT_EQ(std::stof(field), *value);
        std::getline(csv, field, end);
        EXPECT_NEAR(std::stof(field), *value++, 1e-5);
      }
    }
  }
}

TEST_F(EmbedCommand, JsonSumsUp) {
  const Outcome outcome = embed("deepwalk", "v.txt", {"--json"});
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex("\"dimensions\": ?64"));
  EXPECT_THAT(outcome.err, HasSubstr("zero for 1 author without a link"));
}

TEST_F(EmbedCommand, AWrongCallOrFailedFitLeavesFilesAlone) {
  const auto expect_failure = [](const Outcome& outcome, int status, const std::string& cause) {
    EXPECT_EQ(outcome.status, status);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  };
  folder_.write("v.txt", "earlier");
  const std::string nodes = folder_.write("nodes.csv", "author,age\nCyril,30\nDiana,41\n");
  expect_failure(run_tiecast({"embed", links_}), 2, "--output vectors.txt");
  expect_failure(embed("jaccard", "v.txt"), 2, "gives no vectors");
  expect_failure(embed("gcn", "v.npz"), 2, "cannot be written as .npz");
  expect_failure(embed("gcn", "links.csv"), 2, "an input");
  expect_failure(embed("gcn:lr=1000", "v.txt"), 1, "diverged");
  expect_failure(embed("gcn", "v.txt", {"--nodes", nodes}), 1, "no \"age\" for 6 authors");
  EXPECT_EQ(content("v.txt"), "earlier");
  EXPECT_THAT(content("links.csv"), StartsWith("source,target"));
}

}  // namespace
}  // namespace tiecast::test
