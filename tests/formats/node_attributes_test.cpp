#include "tests/input/helpers.hpp"
#include "tiecast/methods/embedding/node_features.hpp"

namespace tiecast::test {
namespace {

Texts attribute_of(const Dataset& data, std::string_view name) {
  return texts_of(data.attributes.column(name).values);
}

TEST(NodeAttributes, ComeWithEachFormat) {
  for (const char* name :
       {"graphml/attributes.graphml", "gexf/attributes.gexf", "gml/attributes.gml"}) {
    SCOPED_TRACE(name);
    const Dataset data = read_one(sample(name));
    EXPECT_THAT(texts_of(data.names), ElementsAre("Al", "Bo"));
    EXPECT_THAT(attribute_of(data, "country"), ElementsAre("Chile", "Norway"));
    EXPECT_THAT(attribute_of(data, "age"), ElementsAre("", "41"));
  }
}

TEST(NodeAttributes, FilesThatDisagreeLeaveAGap) {
  const std::string other =
      R"(graph [ node [ id 1 label "Bo" country "Peru" ] node [ id 2 label "Cy" country "Mali" ] ])";
  EXPECT_THAT(attribute_of(read_all({sample("gml/attributes.gml"), other}), "country"),
              ElementsAre("Chile", "", "Mali"));
}

TEST(NodeAttributes, FollowTheThesaurusAndGiveWayToTheNodeTable) {
  const TempDir dir;
  const Dataset data = read_one(sample("gml/attributes.gml"),
                                {.nodes = dir.write("nodes", "name,AGE\nBo,1\nCy,2\n"),
                                 .thesaurus = dir.write("thesaurus", "label,replace by\nAl,Cy\n")});
  EXPECT_THAT(attribute_of(data, "country"), ElementsAre("Norway", "Chile"));
  EXPECT_THAT(attribute_of(data, "age"), ElementsAre("1", "2"));
}

TEST(NodeAttributes, TrainingHasOnlyItsOwn) {
  const Periods periods =
      input_of({sample("gml/attributes.gml")})
          .split_against(input_of({"graph [ node [ id 1 label \"Al\" age 5 ] ]"}), {});
  EXPECT_THAT(attribute_of(periods.training, "age"), ElementsAre("", "41"));
}

TEST(NodeAttributes, AreFeaturesOnlyByName) {
  const Dataset data = read_one("graph [ node [ id 1 degree 3 ] node [ id 2 degree 3 ] ]");
  EXPECT_EQ(embedding::node_features(data, "all", {}).count, 0);
  EXPECT_EQ(embedding::node_features(data, "degree", {}).count, 1);
}

TEST(NodeAttributes, AreLeftOutPastTheLimit) {
  std::string text = "graph [\n";
  for (int u = 0; u < 2500; ++u) text += fmt::format("node [ id {0} a{0} 1 ]\n", u);
  const Dataset data = read_one(text + "]\n");
  EXPECT_EQ(data.author_count(), 2500);
  EXPECT_TRUE(data.attributes.columns.empty());
}

}  // namespace
}  // namespace tiecast::test
