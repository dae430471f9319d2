// The commands and filters about one person, and about where people are.

#include <nlohmann/json.hpp>

#include "tests/support/support.hpp"

namespace tiecast::test {
namespace {

class PeopleAndPlaces : public testing::Test {
 protected:
  nlohmann::json run(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {papers, "--json"});
    const Outcome outcome = run_tiecast(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    notes = outcome.err;
    return nlohmann::json::parse(outcome.out);
  }
  static std::vector<std::string> texts(const nlohmann::json& rows, const std::string& key) {
    std::vector<std::string> found;
    for (const auto& row : rows) found.push_back(row[key]);
    return found;
  }

  TempDir folder;
  std::string notes;
  std::string papers =
      folder.write("papers.csv", R"(year,title,authors,institutions,departments,countries
2018,Tides,Ana Adler; Bo Brandt,Port Alder Research University; Lima Univ,History; Physics,Canada; Peru
2020,Waves,Ana Adler; Bo Brandt,Port Alder University; University of Lima,History; Physics,Canada; Peru
2019,Foam,Cy Chen; Ana Adler,Port Alder University; Port Alder University,Law; History,Canada; Canada
2021,Sand,Bo Brandt; Di Diaz,University of Lima; Port Alder Community University,Physics; Art,Peru; Canada
)");
};

TEST_F(PeopleAndPlaces, AProfileHasTheLatestPapersAndTheClosestCoauthorsFirst) {
  const auto profile = run({"profile", "--author", "adler, ana"});
  EXPECT_THAT(texts(profile["papers"], "title"), testing::ElementsAre("Waves", "Foam", "Tides"));
  EXPECT_THAT(texts(profile["coauthors"], "author"), testing::ElementsAre("Bo Brandt", "Cy Chen"));
  EXPECT_EQ(profile["coauthors"][0]["weight"], 2);
}

TEST_F(PeopleAndPlaces, ALikeNameIsADoubtOnlyWithSomeoneWhoGaveBoth) {
  const auto doubts = run({"institutions", "--doubts"})["doubts"];
  EXPECT_THAT(texts(doubts, "label"), testing::ElementsAre("Port Alder Research University"));
  EXPECT_THAT(texts(doubts, "replace by"), testing::ElementsAre("Port Alder University"));
}

TEST_F(PeopleAndPlaces, MarksJoinAndPartInstitutions) {
  run({"institutions", "--list-merges", folder.path("merges.csv")});
  EXPECT_THAT(read_file(folder.path("merges.csv")),
              HasSubstr("institution,Lima Univ,University of Lima"));
  const std::string parted =
      folder.write("parted.csv", "label,replace by,same\nLima Univ,University of Lima,no\n");
  EXPECT_THAT(texts(run({"institutions", "--thesaurus", parted})["institutions"], "institution"),
              testing::Contains("Lima Univ"));
  // The second row closes a circle.
  const std::string marks = folder.write("marks.csv", R"(label,replace by,same
Port Alder Community University,Port Alder Research University,yes
Port Alder Research University,Port Alder Community University,yes
Port Alder Research University,Port Alder University,yes
)");
  const auto joined = run({"institutions", "--thesaurus", marks})["institutions"];
  EXPECT_THAT(texts(joined, "institution"),
              testing::ElementsAre("Port Alder University", "University of Lima"));
  EXPECT_EQ(joined[0]["papers"], 4);
  EXPECT_THAT(notes, testing::Not(HasSubstr("No author has a name")));
}

TEST_F(PeopleAndPlaces, EachHomeNarrowsTheOthers) {
  const auto pairs = [&](std::vector<std::string> filters) {
    filters.insert(filters.begin(), {"predict", "-m", "jaccard"});
    std::vector<std::string> found;
    const auto rows = run(filters)["predictions"];
    for (const auto& row : rows)
      found.push_back(std::min<std::string>(row["source"], row["target"]));
    return found;
  };
  EXPECT_THAT(pairs({"--home-country", "Canada"}),
              testing::UnorderedElementsAre("Ana Adler", "Bo Brandt"));
  EXPECT_THAT(pairs({"--home-country", "Peru"}), testing::ElementsAre("Bo Brandt"));
  EXPECT_THAT(pairs({"--home-country", "Canada", "--home-department", "History"}),
              testing::ElementsAre("Ana Adler"));
  EXPECT_THAT(pairs({"--home-country", "Peru", "--home-department", "History"}),
              testing::IsEmpty());
}

}  // namespace
}  // namespace tiecast::test
