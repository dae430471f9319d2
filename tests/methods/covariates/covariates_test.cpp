#include <algorithm>
#include <cmath>

#include "tests/support/support.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/input/input.hpp"
#include "tiecast/methods/covariates/from_papers.hpp"
#include "tiecast/workflow/ergm.hpp"

namespace tiecast::test {
namespace {

Dataset four_authors() {
  const TempDir folder;
  const std::string path = folder.write("papers.csv",
                                        "year,authors,title,countries\n"
                                        "2001,Ada Abel; Ben Bose,Glaciers,Norway; Norway\n"
                                        "2002,Ada Abel; Ben Bose,On glaciers,Norway; Chile\n"
                                        "2005,Ada Abel,Tides,Norway\n"
                                        "2006,Cem Cruz,Of tides,Norway\n"
                                        "2007,Dag Dahl; Cem Cruz,Volcanoes,Chile; Norway\n");
  return Input::read({.files = {path}}, {}).dataset({});
}

TEST(Covariates, CareersCountBackFromThePresent) {
  const Dataset data = four_authors();
  const auto values = [](const Dataset& papers, const char* name) {
    return numeric_values(covariates_for(papers, name, {}).authors.column(name), papers.names);
  };
  EXPECT_THAT(values(data, "papers"), ::testing::ElementsAre(3, 2, 2, 1));
  EXPECT_THAT(values(data, "career_age"), ::testing::ElementsAre(6, 6, 1, 0));
  EXPECT_THAT(values(data, "idle_years"), ::testing::ElementsAre(2, 5, 0, 0));
  EXPECT_THAT(values(data, "recent_papers"), ::testing::ElementsAre(1, 0, 2, 1));
  EXPECT_THAT(values(papers_within(data, {2002, 2005}, {}), "papers"),
              ::testing::ElementsAre(2, 1, 0, 0));
}

TEST(Covariates, TopicsAreTheCosineOfAllEarlierTitles) {
  const PairCovariate topics = topic_likeness(four_authors());
  EXPECT_NEAR(topics(0, 1), std::sqrt(2.0 / 3), 0.005);
  EXPECT_NEAR(topics(0, 2), 1 / std::sqrt(3), 0.005);
  EXPECT_EQ(topics(1, 2), 0);
}

TEST(Covariates, TopicsNeverComeFromThePapersOfTheLinks) {
  const ErgmOptions options{.terms = "edges + edgecov(topics)"};
  EXPECT_ERROR(fit_ergm(four_authors(), options, {}), InputError, "needs an earlier period");
}

TEST(Covariates, RowsAndPartsAgreeWithTheValues) {
  Covariates all = covariates_for(four_authors(), "topics same_country", {}, 2007);
  all.pairs.emplace("ties", PairCovariate::of_links(four_authors().graph));
  EXPECT_EQ(all.of_pairs("same_country")(1, 3), 1);
  EXPECT_EQ(all.of_pairs("same_country")(0, 1), 0);
  const std::vector<NodeId> kept{0, 2, 3};
  const Covariates part = all.among(kept);
  for (const auto& [name, covariate] : part.pairs) {
    PairCovariate::Row row(covariate, 3);
    for (NodeId u = 0; u < 3; ++u) {
      row.fill(u);
      for (NodeId v = 0; v < 3; ++v) {
        EXPECT_EQ(covariate(u, v), all.of_pairs(name)(kept[v], kept[u]));
        EXPECT_EQ(row[v], covariate(u, v));
        EXPECT_TRUE(row[v] == 0 || std::ranges::count(row.partners(), v) > 0);
      }
    }
  }
  EXPECT_ERROR(all.of_pairs("age"), InputError, "only same_country, ties and topics");
}

TEST(Covariates, APairHasOneValue) {
  const Strings names = four_authors().names;
  const std::vector<Pair> pairs{{0, 1}, {1, 0}};
  EXPECT_EQ(PairCovariate::of_pairs(names, pairs, std::vector{-2.5, -2.5})(1, 0), -2.5);
  EXPECT_ERROR(PairCovariate::of_pairs(names, pairs, std::vector{1.0, 2.0}), InputError,
               "have two values");
}

}  // namespace
}  // namespace tiecast::test
