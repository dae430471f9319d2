// Who is who without ids, and what follows for names, lists and files.

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "tests/input/helpers.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/identity/clue_profiles.hpp"

namespace tiecast::test {
namespace {

constexpr std::string_view kPlacedHeader = "year,authors,title,venue,institutions\n";

/// Four papers each by a Wang in Oslo and one in Lima, among others who make the surname common.
std::string two_wangs(std::string_view name = "Y. Wang") {
  std::string text(kPlacedHeader);
  for (int i = 0; i < 4; ++i) {
    text += fmt::format(
        "{},{}; Ana Adler; Bo Brandt,Tidal basins {},Ocean,Univ Oslo; Univ Oslo; Univ Oslo\n",
        2010 + i, name, i);
    text += fmt::format(
        "{},{}; Cy Costa; Di Dunn,Neural proteins {},Cell,Univ Lima; Univ Lima; Univ Lima\n",
        2010 + i, name, i);
  }
  for (char c = 'A'; c <= 'T'; ++c) {
    for (int i = 0; i < 5; ++i)
      text += fmt::format("2009,{0}. Wang,Notes {0} {1},Misc,Univ Pisa\n", c, i);
  }
  return text;
}

Texts named_like(const Dataset& data, std::string_view start) {
  Texts names = texts_of(data.names);
  std::erase_if(names, [&](const std::string& name) { return !name.starts_with(start); });
  return names;
}

TEST(Clustering, NamesakesPartAndAreToldByInstitution) {
  const Dataset data = read_one(two_wangs());
  EXPECT_THAT(named_like(data, "Y."), ElementsAre("Y. Wang (Univ Lima)", "Y. Wang (Univ Oslo)"));
  const AuthorIndex index(data);
  EXPECT_TRUE(data.graph.linked(index.require("Wang, Y (univ oslo)"), index.require("Ana Adler")));
  EXPECT_TRUE(data.people.may_be_one(index.require("Y. Wang (Univ Lima)"),
                                     index.require("Y. Wang (Univ Oslo)")));
  EXPECT_ERROR(index.require("Y. Wang"), InputError, "fits 2 authors");
  EXPECT_THAT(named_like(read_one(two_wangs(), {.exact_names = true}), "Y."),
              ElementsAre("Y. Wang"));
  EXPECT_EQ(contents_of(read_one(two_wangs(), {.fields = FieldSet(), .detail = Detail::names})),
            contents_of(data, {}));
}

TEST(Clustering, ARareFullNameStaysOnePerson) {
  EXPECT_THAT(named_like(read_one(two_wangs("Yolanda Winterberg")), "Y"),
              ElementsAre("Yolanda Winterberg"));
}

TEST(Clustering, VariantsJoinOnlyOnEvidence) {
  for (const auto& [a, b] :
       std::vector<std::pair<std::string, std::string>>{{"David Orton", "Dave Orton"},
                                                        {"William Sayer", "Bill Sayer"},
                                                        {"Jörg Müller", "Joerg Mueller"},
                                                        {"Garcia, Maria", "Garcia Lopez, Maria"},
                                                        {"Xiaoming Li", "Xiao Ming Li"},
                                                        {"M. Jane Sayer", "Jane Sayer"}}) {
    EXPECT_EQ(read_one(table_of({a + "; Cy Costa", b + "; Cy Costa"})).author_count(), 2) << a;
    const Dataset apart = read_one(table_of({a + "; Cy Costa", b + "; Di Dunn"}));
    EXPECT_EQ(apart.author_count(), 4) << a;
    EXPECT_TRUE(
        apart.people.may_be_one(AuthorIndex(apart).require(a), AuthorIndex(apart).require(b)))
        << a;
  }
  EXPECT_EQ(
      read_one(table_of({"杨, 明伟", "杨明伟", "杨 明伟", "김 민수", "김민수"})).author_count(), 2);
}

TEST(Clustering, AnEmailAddressJoinsAndIsNeverWritten) {
  const auto records = [](std::string_view second) {
    return fmt::format(
        "PT J\nAF Orton, David\n   Costa, Cy\nEM orton@a.example\nER\nPT J\nAF Orton, Dave\n   "
        "Dunn, Di\nEM {}\nER\n",
        second);
  };
  EXPECT_EQ(read_one(records("orton@b.example")).author_count(), 4);
  const Dataset data = read_one(records("Orton@a.example"));
  EXPECT_EQ(data.author_count(), 3);
  EXPECT_THAT(contents_of(data), ::testing::Each(::testing::Not(HasSubstr("@"))));
}

TEST(Clustering, TheOrderOfRowsChangesNothingInALargeBlock) {
  Random random(1);
  Texts rows;
  for (int i = 0; i < 600; ++i) {
    const std::uint64_t group = random.below(150);
    const auto word = [](std::uint64_t n) {
      return fmt::format("{:c}{:c}", 'a' + n % 26, 'a' + n / 26);
    };
    rows.push_back(
        fmt::format("{0},{1} Wang; Al Stone{2},{2}topic {3}theme,V{2},Univ X{4}; Univ X{4}\n",
                    2000 + random.below(3), random.chance(0.7) ? "Y." : "Yan", word(group),
                    word(random.below(300)), word(group % 70)));
    rows.push_back(fmt::format("2000,{:c}. Wang,Notes {},Misc,\n", 'A' + random.below(20), i));
  }
  const auto read = [&](unsigned threads) {
    std::string text(kPlacedHeader);
    for (const std::string& row : rows) text += row;
    return input_of({text}).dataset({.threads = threads});
  };
  const Dataset first = read(1);
  EXPECT_GT(named_like(first, "Y").size(), 20);
  random.shuffle(rows);
  const Dataset second = read(3);
  EXPECT_EQ(contents_of(second), contents_of(first));
  EXPECT_TRUE(
      std::ranges::equal(second.people.lookalikes.items(), first.people.lookalikes.items()));
}

TEST(Clustering, ProfilesAgreeWithPlainCounting) {
  PaperStore store({PaperField::title});
  for (const char* title :
       {"tidal basins", "tidal waves waves", "basins tidal rivers", "neural basins"}) {
    PaperRecord paper;
    paper.authors = {{"Al"}};
    paper.add(PaperField::title, title);
    store.add(paper);
  }
  store.flush();
  const std::vector<PaperId> papers{0, 1, 2, 3};
  const Institutions nowhere(store, papers, {}, {});
  const std::vector<std::uint32_t> keys{0};
  const std::vector<NameFacts> names(1);
  const Clues clues(store, papers, std::vector<bool>(4, true), keys, names, nowhere, {});
  const std::vector<Mention> mentions{{0, 0}, {1, 0}, {2, 0}, {3, 0}};
  std::vector<Seed> seeds;
  std::array<std::map<Clue, double>, 2> plain;
  for (const Mention& mention : mentions) {
    seeds.push_back({{&mention, 1}, 0});
    std::vector<Clue> own;
    clues.of(mention, own);
    for (const Clue clue : std::set(own.begin(), own.end()))
      plain[mention.paper / 2][clue] += clues.weight(clue);
  }
  const auto dot = [&](int a, int b) {
    double sum = 0;
    for (const auto& [clue, value] : plain[a])
      sum += plain[b].contains(clue) ? value * plain[b][clue] : 0;
    return sum;
  };
  ClueProfiles profiles(seeds, clues);
  for (const std::uint32_t into : {0, 2}) {
    profiles.pour(into + 1, into);
    profiles.tidy(into);
  }
  Comparison pair;
  profiles.compare(0, 2, pair);
  EXPECT_NEAR(pair[ClueKind::word].cosine, dot(0, 1) / std::sqrt(dot(0, 0) * dot(1, 1)), 1e-6);
  EXPECT_FALSE(pair[ClueKind::venue].known);
}

TEST(Clustering, ATestMentionGoesByItsNameAlone) {
  const std::string later =
      "2015,Y. Wang; Ana Adler,Tidal basins again,Ocean,Univ Oslo; Univ Oslo\n";
  const auto known_as = [&](const std::string& past) {
    const Periods periods = input_of({past + later}).split_by_year(2014, 1, {});
    const NodeId known = periods.training_id[AuthorIndex(periods.test).require("Y. Wang")];
    return known == kNoNode ? "nobody"
           : periods.training.graph.linked(known, AuthorIndex(periods.training).require("Cy Costa"))
               ? "Lima"
               : "Oslo";
  };
  EXPECT_STREQ(known_as(two_wangs()), "nobody");
  std::string lopsided = two_wangs();
  for (int i = 0; i < 10; ++i)
    lopsided += fmt::format("2014,Y. Wang; Cy Costa,Neural proteins {},Cell,Univ Lima; Univ Lima\n",
                            10 + i);
  EXPECT_STREQ(known_as(lopsided), "Lima");
}

TEST(Clustering, AThesaurusJoinsAndParts) {
  const TempDir dir;
  const auto under = [&](const std::string& papers, const std::string& rows) {
    return read_one(papers,
                    {.thesaurus = dir.write("doubts.csv", "label,replace by,same\n" + rows)});
  };
  const std::string pair = "Y. Wang (Univ Lima),Y. Wang (Univ Oslo),";
  EXPECT_THAT(named_like(under(two_wangs(), pair + "yes\n"), "Y."), ElementsAre("Y. Wang"));
  EXPECT_FALSE(under(two_wangs(), pair + "\n").people.lookalikes.empty());
  EXPECT_TRUE(under(two_wangs(), pair + "no\n").people.lookalikes.empty());
  EXPECT_THAT(
      named_like(under(two_wangs("Yo Winterberg"), "Yo Winterberg (Univ Lima),Yo Winterberg,no\n"),
                 "Y"),
      ElementsAre("Yo Winterberg (Univ Lima)", "Yo Winterberg (Univ Oslo)"));
  EXPECT_EQ(
      under(table_of({"Ana Adler; Bo", "A. Adler; Bo"}), "A. Adler,Ana Adler,no\n").author_count(),
      3);
  EXPECT_ERROR(under(two_wangs(), pair + "perhaps\n"), InputError, "line 2");
}

TEST(Clustering, ANodeRowServesTheNamesakesAndIgnoresCase) {
  const TempDir dir;
  const Dataset data = read_one(
      two_wangs(),
      {.nodes = dir.write("nodes.csv",
                          "name,city\nY. Wang,Malmö\nAna Adler,MALMO\u0308\nBo Brandt,Malmö\n")});
  for (const char* name : {"Y. Wang (Univ Lima)", "Y. Wang (Univ Oslo)", "Ana Adler"})
    EXPECT_EQ(data.attributes.column("city").values[AuthorIndex(data).require(name)], "Malmö");
}

TEST(Preprints, AreTheirJournalVersionAndDoNotCrossASplit) {
  const std::string header = "year,authors,title,venue,doi\n";
  const std::string journal =
      "2021,Ana Adler; Bo Brandt; Cy Costa,Tides in small basins,Ocean,10.1/a\n";
  const std::string both =
      header + journal + "2019,A. Adler; Bo Brandt,Tides in Small Basins,,10.48550/arXiv.1\n";
  const Dataset data = read_one(both);
  EXPECT_THAT(field_of(data, PaperField::venue), ElementsAre("Ocean"));
  EXPECT_EQ(data.corpus->years[0], 2019);
  EXPECT_EQ(input_of({both}).split_by_year(2020, 1, {}).test.corpus->paper_count(), 0);
  for (const char* other : {"2019,Di Dunn,Tides in small basins,arXiv,\n",
                            "2019,Ana Adler; Bo Brandt,Tides in small basins,Sea,10.1/b\n"})
    EXPECT_EQ(read_one(header + journal + other).corpus->paper_count(), 2);
}

/// Ana is the hub of five people at two institutions, one of whom has two ids.
constexpr std::string_view kStarOfPeople =
    "year,authors,author ids,addresses,keywords\n"
    "2019,Ana Adler; Bo Brandt,1; 2,\"Dept Art, Univ Oslo, Norway; Dept Art, Univ Oslo, "
    "Norway\",tides\n"
    "2020,Ana Adler; Cy Costa,1; 3,\"Dept Art, Univ Oslo, Norway; Dept Law, University of Oslo, "
    "Norway\",tides\n"
    "2020,A. Adler; Cy Costa,1; 3,,tides\n"
    "2021,Ana Adler; Di Dunn,1; 4,\"Dept Art, Univ Oslo, Norway; Univ Lima, Peru\",\n"
    "2021,Ana Adler; D. Dunn,1; 5,\"Dept Art, Univ Oslo, Norway; Univ Lima, Peru\",\n";

class PeopleCommands : public ::testing::Test {
 protected:
  [[nodiscard]] nlohmann::json json_of(Texts words) const {
    words.emplace_back("--json");
    const Outcome outcome = run_tiecast(words);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return nlohmann::json::parse(outcome.out);
  }
  /// The first letters of each pair.
  [[nodiscard]] Texts pairs(Texts words) const {
    words.insert(words.begin(), {"predict", "--model", model_});
    Texts found;
    const nlohmann::json result = json_of(words);
    for (const auto& row : result["predictions"])
      found.push_back({row["source"].get<std::string>()[0], row["target"].get<std::string>()[0]});
    return found;
  }
  void SetUp() override {
    ASSERT_EQ(run_tiecast({"fit", papers_, "-m", "common-neighbors", "-o", model_}).status, 0);
  }

  const TempDir dir_;
  const std::string papers_ = dir_.write("papers.csv", kStarOfPeople);
  const std::string model_ = dir_.path("model.tiecast");
};

TEST_F(PeopleCommands, AuthorsListsEachPersonFromFilesOrAModel) {
  const nlohmann::json rows = json_of({"authors", papers_})["authors"];
  EXPECT_EQ(rows[0],
            nlohmann::json::parse(
                R"({"author": "Ana Adler", "papers": 5, "first_year": 2019, "last_year": 2021,
      "institution": "Univ Oslo", "department": "Dept Art", "country": "Norway", "topics": "tides",
      "spellings": "A. Adler; Ana Adler", "ids": "1"})"));
  EXPECT_EQ(json_of({"authors", "--model", model_})["authors"], rows);
}

TEST_F(PeopleCommands, MarkedDoubtsAreAThesaurus) {
  std::string doubts = run_tiecast({"authors", "--model", model_, "--doubts"}).out;
  ASSERT_THAT(doubts, HasSubstr("both wrote with Ana Adler"));
  const auto people = [&] {
    return json_of({"authors", papers_, "--thesaurus", dir_.write("doubts.csv", doubts)})["people"];
  };
  EXPECT_EQ(people(), 5);
  doubts.replace(doubts.find(",,apart"), 2, ",yes,");
  EXPECT_EQ(people(), 4);
}

TEST_F(PeopleCommands, FiltersNarrowTheLists) {
  using ::testing::UnorderedElementsAre;
  EXPECT_THAT(pairs({}),
              ::testing::AllOf(::testing::SizeIs(5), ::testing::Not(::testing::Contains("DD"))));
  EXPECT_THAT(pairs({"--author", "Di Dunn (4)"}), UnorderedElementsAre("DB", "DC"));
  EXPECT_THAT(pairs({"--home", "University of Lima"}),
              UnorderedElementsAre("DB", "DB", "DC", "DC"));
  EXPECT_EQ(pairs({"--exclude-same", "institution"}).size(), 4);
  EXPECT_EQ(pairs({"--exclude-same", "department"}).size(), 5);
  EXPECT_THAT(pairs({"--min-papers", "2"}), ElementsAre());
  EXPECT_EQ(pairs({"--min-papers", "1"}).size(), 5);
  EXPECT_LE(pairs({"--at-most", "1"}).size(), 2);
  EXPECT_EQ(pairs({"--at-most", "1", "--per-author", "3"}).size(), 4);
  EXPECT_THAT(run_tiecast({"predict", "--model", model_, "--home", "Univ Rio"}).err,
              HasSubstr("nobody is at"));
}

TEST_F(PeopleCommands, AffiliationsServeAsAttributes) {
  EXPECT_EQ(json_of({"ergm", papers_, "--terms",
                     "edges + nodematch(\"country\")"})["terms"][1]["observed"],
            2);
  for (const char* name : {"out.gexf", "out.graphml"}) {
    ASSERT_EQ(run_tiecast({"predict", "--model", model_, "-o", dir_.path(name)}).status, 0);
    const Dataset data = read_one(read_file(dir_.path(name)));
    EXPECT_EQ(data.attributes.column("institution").values[AuthorIndex(data).require("Di Dunn")],
              "Univ Lima");
  }
  ASSERT_EQ(run_tiecast({"convert", papers_, "-o", dir_.path("out.json")}).status, 0);
  const nlohmann::json network = nlohmann::json::parse(read_file(dir_.path("out.json")))["network"];
  EXPECT_EQ(network["clusters"][network["items"][0]["cluster"].get<int>() - 1]["label"],
            "Univ Lima");
}

}  // namespace
}  // namespace tiecast::test
