#include "tests/expertise/field.hpp"
#include "tiecast/input/texts.hpp"

namespace tiecast::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

using Experts = SmallField;

TEST_F(Experts, ARowSaysWhoAndWhy) {
  const auto rows = ask({"experts", "--text", "COINS of medieval towns"})["experts"];
  ASSERT_THAT(column(rows, "author"), UnorderedElementsAre("Max Moe", "Nia Noor"));
  EXPECT_EQ(rows[0]["score"], 1);
  EXPECT_EQ(rows[0]["last_year"], 2022);
  EXPECT_THAT(column(rows, "institution"), UnorderedElementsAre("Univ Kiel", "Univ York"));
  EXPECT_EQ(rows[0]["phrases"], "coins; medieval");
  EXPECT_EQ(rows[0]["closest_papers"], "“Medieval coins from Gotland” (2022)");
}

TEST_F(Experts, RecentWorkCountsForMore) {
  const auto names = column(ask({"experts", "--text", "glacier melt"})["experts"], "author");
  ASSERT_THAT(names, Contains("Fay Fox"));
  EXPECT_LT(std::ranges::find(names, "Hal Holm"), std::ranges::find(names, "Fay Fox"));
}

TEST_F(Experts, FiltersNarrowTheList) {
  const auto listed = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"experts", "--text", "glacier melt"});
    return column(ask(words)["experts"], "author");
  };
  EXPECT_THAT(listed({"--home", "Univ Oslo"}), UnorderedElementsAre("Ana Adler", "Eva Ek"));
  EXPECT_THAT(listed({"--min-papers", "3"}), UnorderedElementsAre("Ana Adler", "Bo Berg"));
  EXPECT_THAT(listed({"--active-since", "2011"}), Not(Contains("Fay Fox")));
  EXPECT_THAT(listed({"--targets", folder.write("t.txt", "Gil Gray\nJo Jung\n")}),
              ElementsAre("Gil Gray"));
  EXPECT_THAT(
      listed({"--conflicts-with", "Dev Das", "--exclude-same", "country", "--text", "coins"}),
      Not(Contains("Nia Noor")));
  const auto shared = listed({"--text", "glacier melt", "--top", "3", "--at-most", "1"});
  EXPECT_EQ(std::set(shared.begin(), shared.end()).size(), 6);
}

TEST_F(Experts, ATableOfTextsGetsAListForEachThatCanHaveOne) {
  const std::string table =
      folder.write("q.csv", "Submissions\n\nQuery;Text\na;honey bees\nb;\nc;qubits\nd;coins\n");
  const Outcome outcome = call({"experts", "--queries", table, "--top", "1", "--json"});
  EXPECT_THAT(column(nlohmann::json::parse(outcome.out)["experts"], "query"),
              ElementsAre("a", "d"));
  EXPECT_THAT(outcome.err, HasSubstr("\"b\" gets no list: it is empty"));
  EXPECT_THAT(outcome.err, HasSubstr("\"c\" gets no list: it has no word that is in any paper"));
  expect_refusal(
      {"experts", "--queries", folder.write("twice.csv", "query,text\na,bees\na,coins\n")}, 1,
      "second row");
  expect_refusal({"experts", "--queries", folder.write("other.csv", "a,b\n1,2\n")}, 1,
                 "\"query\" and \"text\"");
}

TEST_F(Experts, TextsCountAsPeopleSaveAndPasteThem) {
  const std::string table =
      folder.write("q.csv", "Submission ID,Paper Title,Abstract\nS7,Coins,\nS9,,Radar\n");
  EXPECT_THAT(column(ask({"experts", "--queries", table, "--top", "1"})["experts"], "query"),
              ElementsAre("S7", "S9"));
  const auto clean = ask({"experts", "--text", "honey bees and glacier melt, pesticides"});
  EXPECT_EQ(ask({"experts", "--text", "honey\u00A0bees and glacier-\r\nmelt, pes\u00ADti-\ncides"}),
            clean);
  expect_refusal({"experts", "--text", "call.txt"}, 2, "--text-file");
}

TEST_F(Experts, ALimitOnListsLeavesNoTextShortWhileAnyoneHasRoom) {
  std::string rows = "year,authors,title\n";
  std::vector<std::string> words{
      "experts", "--exact-names", "--keep-duplicates", "--top", "1", "--at-most", "1"};
  for (int i = 0; i < 30; ++i) {
    rows += "2020,Person " + std::to_string(i) + ",Bees\n";
    words.insert(words.end(), {"--text", "bees"});
  }
  papers = folder.write("many.csv", rows);
  const auto names = column(ask(words)["experts"], "author");
  EXPECT_EQ(std::set(names.begin(), names.end()).size(), 30);
}

TEST_F(Experts, ATextThatCannotMatchIsRefusedByEachCommand) {
  const std::string huge = folder.write("huge.txt", std::string(kMostTextBytes + 1, 'a'));
  for (const std::string name : {"experts", "team", "predict"}) {
    expect_refusal({name, "--text", ""}, 1, "the text is empty");
    expect_refusal({name, "--text-file", folder.write("blank.txt", " \n")}, 1, "the text is empty");
    expect_refusal({name, "--text", "qubits"}, 1, "no word that is in any paper");
    expect_refusal({name, "--text", "an analysis of the data"}, 1, "no word that names a topic");
    expect_refusal({name, "--text-file", huge}, 1, "limit of 200,000 bytes");
    expect_refusal({name, "--text-file", folder.write("a.pdf", "%PDF-1.4 bees")}, 1, "plain text");
  }
  expect_refusal({"experts"}, 2, "give a text");
  EXPECT_THAT(call({"experts", "--text", "superconducting qubits in winter"}).err,
              HasSubstr("little in common"));
  EXPECT_THAT(call({"experts", "--text", "honey bees"}).err, Not(HasSubstr("little in common")));
  papers = folder.write("links.csv", "source,target\na,b\n");
  expect_refusal({"experts", "--text", "bees"}, 1, "the input is a network");
  papers = folder.write("bare.csv", "year,authors\n2020,Ana Adler; Bo Berg\n");
  expect_refusal({"experts", "--text", "bees"}, 1, "no title");
}

TEST_F(Experts, TitlesInScriptsWithoutSpacesMatch) {
  papers = folder.write("asia.csv", R"(year,authors,title
2020,Ana Adler,基于深度学习的医学图像分割方法
2020,Bo Berg,锂电池正极材料的制备与性能
2020,Cai Chen,ロボットアームのための軌道計画
2020,Dev Das,การปลูกข้าวในภาคเหนือของประเทศไทย
2020,Eva Ek,Les céramiques d'Éphèse et p53
)");
  for (const auto& [text, author] : {std::pair("图像分割的新算法", "Ana Adler"),
                                     {"新型锂电池", "Bo Berg"},
                                     {"移動ロボットの軌道", "Cai Chen"},
                                     {"ผลผลิตข้าวของชาวนา", "Dev Das"},
                                     {"EPHESE", "Eva Ek"},
                                     {"ce\u0301ramique", "Eva Ek"},
                                     {"P53", "Eva Ek"}}) {
    EXPECT_THAT(column(ask({"experts", "--text", text})["experts"], "author"), ElementsAre(author))
        << text;
  }
}

using Conflicts = SmallField;

std::map<std::string, std::string> causes_in(const nlohmann::json& answer) {
  std::map<std::string, std::string> causes;
  for (const auto& row : answer.at("conflicts")) causes[row["author"]] = row["cause"];
  return causes;
}

TEST_F(Conflicts, RecentCoauthorsAndColleaguesAreSetAside) {
  std::vector<std::string> words{"experts", "--text", "glacier melt", "--conflicts-with",
                                 "Adler, A."};
  const auto answer = ask(words);
  EXPECT_EQ(causes_in(answer), (std::map<std::string, std::string>{
                                   {"Ana Adler", "named"},
                                   {"Bo Berg", "co-author in 2024 of Ana Adler"},
                                   {"Cai Chen", "co-author in 2021 of Ana Adler"},
                                   {"Eva Ek", "colleague at Univ Oslo of Ana Adler"}}));
  EXPECT_THAT(column(answer["experts"], "author"),
              UnorderedElementsAre("Dev Das", "Fay Fox", "Gil Gray", "Hal Holm", "Ida Ise"));
  EXPECT_EQ(answer["conflicts"][0]["place"], 1);
  EXPECT_THAT(call(words).err, HasSubstr("Set aside Eva Ek: colleague at Univ Oslo"));
  words.insert(words.end(), {"--conflict-years", "5"});
  EXPECT_TRUE(causes_in(ask(words)).contains("Dev Das"));
}

TEST_F(Conflicts, APaperAboveTheLargestTeamIsNone) {
  std::vector<std::string> words{"experts", "--text", "bees", "--conflicts-with", "Eva Ek"};
  EXPECT_TRUE(causes_in(ask(words)).contains("Kim Kos"));
  words.insert(words.end(), {"--max-team", "2"});
  EXPECT_FALSE(causes_in(ask(words)).contains("Kim Kos"));
}

TEST_F(Conflicts, AnInstitutionCountsHoweverItIsWritten) {
  papers = folder.write(
      "own.csv",
      "year,authors,title,other institutions\n2024,Ana Adler,Bees,\n2024,Bo Berg,Bees,\n2024,Cai "
      "Chen,Bees,\n"
      "2024,Dev Das,Bees,\n2024,Eva Ek; Fay Fox,Bees,Univ Tromso\n2024,Gil Gray,Bees,\n");
  const std::string nodes = folder.write(
      "nodes.csv",
      "author,Affiliation\nAna Adler,\"Univ Tromso; Univ York\"\nBo Berg,University of Tromso\n"
      "Cai Chen,Kings Manor Univ York\nDev Das,New York Univ\n");
  const std::vector<std::string> words{"experts", "--text",           "bees",     "--nodes",
                                       nodes,     "--conflicts-with", "Ana Adler"};
  EXPECT_THAT(column(ask(words)["experts"], "author"), UnorderedElementsAre("Dev Das", "Gil Gray"));
  EXPECT_THAT(call(words).err, HasSubstr("no institution for 1 person"));
}

TEST_F(Conflicts, SomeoneWithoutAPaperCountsByTheirInstitution) {
  expect_refusal({"experts", "--text", "bees", "--conflicts-with", "Jane Nobody"}, 1,
                 "--conflicts-at");
  EXPECT_THAT(
      column(ask({"experts", "--text", "bees", "--conflicts-at", "Lund"})["experts"], "author"),
      UnorderedElementsAre("Eva Ek", "Oda Orr"));
}

TEST_F(Conflicts, AllWhoWerePrintedUnderANameCount) {
  papers = folder.write(
      "ids.csv",
      "year,authors,author ids,title\n2024,Mark Pollard; Bo Berg,1; 2,Bronze\n2023,Mark Pollard; "
      "Bo Berg,1; 2,Bronze axes\n"
      "2022,A. Mark Pollard; Bo Berg,1; 2,Tin\n2010,A. Mark Pollard; Cai Chen,3; 4,Bronze bells\n");
  EXPECT_TRUE(causes_in(ask({"experts", "--text", "bronze", "--conflicts-with", "A. Mark Pollard"}))
                  .contains("Bo Berg"));
}

TEST_F(Conflicts, AuthorsListsThemForAForm) {
  const auto rows =
      ask({"authors", "--coauthors-of", "Ana Adler", "--coauthors-since", "2021"})["coauthors"];
  EXPECT_THAT(column(rows, "author"), ElementsAre("Bo Berg", "Cai Chen"));
  EXPECT_THAT(column(rows, "institution"), ElementsAre("Univ Bergen", "ETH Zurich"));
  EXPECT_EQ(rows[0]["joint_papers"], 2);
  EXPECT_EQ(rows[0]["last_joint_year"], 2024);
  expect_refusal({"authors", "--coauthors-since", "2021"}, 2, "--coauthors-of");
}

using Teams = SmallField;

TEST_F(Teams, ATeamCoversEachTopicAndSaysWhatNobodyDoes) {
  const auto answer =
      ask({"team", "--text", "Glacier melt, honey bees and qubits", "--size", "2", "--teams", "1"});
  std::string covered;
  for (const std::string& covers : column(answer["members"], "covers")) covered += covers;
  EXPECT_THAT(covered, ::testing::AllOf(HasSubstr("glacier melt"), HasSubstr("honey bees")));
  EXPECT_THAT(answer["unknown_words"], ElementsAre("qubits"));
  const auto narrow = ask({"team", "--text", "Glacier melt, honey bees", "--with", "Ana Adler",
                           "--with", "Bo Berg", "--size", "2"});
  EXPECT_THAT(narrow["gaps"], ElementsAre("Nobody in team 1 has a paper on “honey bees”."));
  EXPECT_EQ(narrow["ties"][0]["joint_papers"], 2);
  EXPECT_EQ(narrow["ties"][0]["last_joint_year"], 2024);
}

TEST_F(Teams, AGivenPersonGetsTheirPartnersAndTheChancesOfPredict) {
  const auto answer =
      ask({"team", "--text", "glacier melt", "--with", "Ana Adler", "--size", "3", "--teams", "1"});
  EXPECT_THAT(column(answer["members"], "author"), ElementsAre("Ana Adler", "Bo Berg", "Eva Ek"));
  const auto pair =
      ask({"predict", "--pairs",
           folder.write("pair.csv", "source,target\nAna Adler,Eva Ek\n")})["predictions"][0];
  EXPECT_EQ(answer["ties"][1]["joint_papers"], 0);
  EXPECT_GT(pair["chance"], 0);
  EXPECT_EQ(answer["ties"][1]["chance"], pair["chance"]);
}

TEST_F(Teams, EachKeepsTheRulesOrTheCauseIsNamed) {
  const auto members =
      ask({"team", "--text", "glacier melt", "--size", "3", "--min-countries", "3"})["members"];
  std::map<int, std::set<std::string>> countries;
  for (const auto& row : members) countries[row["team"]].insert(row["country"].get<std::string>());
  ASSERT_EQ(countries.size(), 3);
  for (const auto& [team, own] : countries) EXPECT_EQ(own.size(), 3);
  expect_refusal({"team", "--text", "bees", "--min-countries", "5"}, 2, "needs more than --size 4");
  expect_refusal({"team", "--text", "honey", "--min-countries", "3"}, 1,
                 "the data names 2 countries");
  expect_refusal({"team", "--text", "coins"}, 1, "only 2 people");
  expect_refusal({"team", "--text", "bees", "--with", "Jo Jung", "--with", "Kim Kos", "--size", "3",
                  "--min-institutions", "3"},
                 1, "the given members have 1 institution");
  expect_refusal({"team", "--text", "honey", "--size", "3", "--exclude-same", "institution"}, 1,
                 "no team");
}

using Newcomers = SmallField;

TEST_F(Newcomers, ASoloAuthorGetsAListWithoutChances) {
  const auto rows = ask({"predict", "--author", "Oda Orr"})["predictions"];
  EXPECT_THAT(column(rows, "target"),
              UnorderedElementsAre("Jo Jung", "Kim Kos", "Lea Lind", "Eva Ek", "Nia Noor"));
  EXPECT_THAT(column(rows, "reasons"), Contains("both are at Univ York"));
  EXPECT_THAT(column(rows, "reasons"), Contains(HasSubstr("both write on “honey bees”")));
  EXPECT_TRUE(rows[0]["chance"].is_null());
  EXPECT_THAT(column(ask({"predict", "--per-author", "1"})["predictions"], "source"),
              Contains("Oda Orr"));
  EXPECT_THAT(ask({"predict", "--author", "Oda Orr", "-m", "adamic-adar"})["predictions"],
              IsEmpty());
}

TEST_F(Newcomers, AnOutsidersPlaceAndCoauthorsCount) {
  const auto listed = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"predict", "--text", "glacier melt"});
    return column(ask(words)["predictions"], "target");
  };
  EXPECT_THAT(listed({"--top", "2"}), UnorderedElementsAre("Ana Adler", "Bo Berg"));
  EXPECT_THAT(listed({"--top", "2", "--institution", "University of Chile"}),
              UnorderedElementsAre("Hal Holm", "Ida Ise"));
  EXPECT_THAT(listed({"--institution", "Univ Chile", "--exclude-same", "institution"}),
              Not(Contains("Hal Holm")));
  const auto around = listed({"--coauthor", "Hal Holm"});
  EXPECT_EQ(around.at(0), "Ida Ise");
  EXPECT_THAT(around, Not(Contains("Hal Holm")));
  expect_refusal({"predict", "--institution", "Univ Oslo"}, 2, "give a text");
  expect_refusal({"predict", "--text", "bees", "--author", "Jo Jung"}, 2, "takes no --author");
}

TEST_F(SmallField, ASavedModelAnswersAsTheFilesDoOnAnyThreads) {
  const std::string model = folder.path("field.tiecast");
  ASSERT_EQ(call({"fit", "-o", model}).status, 0);
  for (std::vector<std::string> words : std::vector<std::vector<std::string>>{
           {"experts", "--text", "glacier", "--text", "bees", "--conflicts-with", "Eva Ek"},
           {"team", "--text", "glacier melt and bees", "--min-institutions", "3"},
           {"predict", "--text", "bees", "--institution", "Lund Univ"},
           {"predict", "--author", "Oda Orr"},
           {"authors", "--coauthors-of", "Eva Ek"}}) {
    const Outcome fresh = call(words);
    words.insert(words.end(), {"--model", model, "--threads", "1"});
    EXPECT_GT(std::ranges::count(fresh.out, '\n'), 2) << fresh.err;
    EXPECT_EQ(call(words).out, fresh.out);
  }
}

}  // namespace
}  // namespace tiecast::test
