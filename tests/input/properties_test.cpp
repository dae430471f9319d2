#include <algorithm>
#include <set>

#include "tests/input/helpers.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/commands/runner.hpp"
#include "tiecast/formats/network_writer.hpp"

namespace tiecast::test {
namespace {

constexpr std::string_view kMessyHeader = "year,authors,author ids,title,doi,venue\n";

/// Rows with few names in many spellings, some ids, and repeated titles and DOIs.
Texts messy_rows(Random& random, int count, int first_year) {
  const Texts given = {"Ana", "A.", "Axel", "Ana B.", "AB", "Bo", "B", "Jo-Ann", "Joann", "Ána"};
  const Texts surnames = {"Adler", "ADLER", "Öz", "Oz", "Li", "Roy"};
  Texts rows;
  for (int i = 0; i < count; ++i) {
    std::string names;
    std::string ids;
    for (std::uint64_t k = random.below(4); k < 4; ++k) {
      const std::string& first = given[random.below(given.size())];
      const std::string& last = surnames[random.below(surnames.size())];
      names += (random.chance(0.5) ? fmt::format("{} {};", first, last)
                                   : fmt::format("{}, {};", last, first));
      ids += random.chance(0.1) ? fmt::format("x{};", random.below(6)) : ";";
    }
    for (int copy = 0; copy == 0 || random.chance(0.2); ++copy) {
      const std::uint64_t year = first_year + random.below(2);
      const std::uint64_t title = random.below(2);
      const std::string doi = random.chance(0.3) ? fmt::format("10.1/{}", random.below(30)) : "";
      rows.push_back(
          fmt::format("{},\"{}\",{},T{},{},V{}\n", year, names, ids, title, doi, random.below(3)));
    }
  }
  return rows;
}

std::string messy_file(std::span<const std::string> rows) {
  std::string text(kMessyHeader);
  for (const std::string& row : rows) text += row;
  return text;
}

TEST(InputProperties, TheOrderOfFilesAndRowsChangesNothing) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    Texts rows = messy_rows(random, 40, 2000);
    const Texts expected = contents_of(read_one(messy_file(rows)));
    random.shuffle(rows);
    const Input shuffled =
        input_of({messy_file(std::span(rows).first(9)), messy_file(std::span(rows).subspan(9))});
    ASSERT_EQ(contents_of(shuffled.dataset({.threads = 1})), expected) << seed;
  }
}

TEST(InputProperties, TrainingOwesNothingToTheTestSide) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const std::string past = messy_file(messy_rows(random, 25, 2000));
    const std::string future = messy_file(messy_rows(random, 25, 2002));
    const Texts alone = contents_of(read_one(past));
    const Periods by_year = input_of({future, past}).split_by_year(2001, 5, {});
    const Periods by_file = input_of({past}).split_against(input_of({future}), {});
    ASSERT_EQ(contents_of(by_year.training), alone) << seed;
    ASSERT_EQ(contents_of(by_file.training), alone) << seed;
    ASSERT_EQ(contents_of(by_year.test), contents_of(by_file.test)) << seed;
    ASSERT_EQ(by_year.training_id, by_file.training_id) << seed;
    std::set<NodeId> taken;
    for (const NodeId known : by_year.training_id)
      ASSERT_TRUE(known == kNoNode || taken.insert(known).second);
  }
}

TEST(InputPeriods, TestMentionsAreMappedWithoutTestEvidence) {
  const Periods periods =
      input_of({"year,authors,doi\n2000,Ana Adler; Bo Brandt,10.1/a\n2000,B. Brandt; Ana Adler,\n"
                "2001,\"ADLER, ANA; B. Brandt; Cy Costa\",\n2001,A. Adler; Bo Brandt,\n2001,Ana "
                "Adler; Di Dunn,10.1/a\n2002,Ana Adler; Ed Eck,\n"})
          .split_by_year(2000, 1, {});
  EXPECT_THAT(texts_of(periods.test.names),
              ElementsAre("A. Adler", "Cy Costa", "Ana Adler", "Bo Brandt"));
  EXPECT_THAT(periods.training_id, ElementsAre(kNoNode, kNoNode, 0, 1));
}

TEST(InputPeriods, APaperInBothFilesIsNoTestPaper) {
  const std::string header = "year,authors,title\n";
  const Periods periods =
      input_of({header + "2000,Ana Adler; Bo,Tides\n"})
          .split_against(input_of({header + "2000,A. Adler; Bo,TIDES.\n2000,Cy; Bo,Tides\n"}), {});
  EXPECT_THAT(links_of(periods.test), ElementsAre("Bo - Cy 1"));
}

TEST(InputPeriods, NetworksMatchByLabelAndSplitByYear) {
  EXPECT_THAT(input_of({"a b\nb c\n"}).split_against(input_of({"c A\nc a\n"}), {}).training_id,
              ElementsAre(kNoNode, 0, 2));
  const Periods periods =
      input_of({"source,target,year\na,b,2000\nb,a,2000\nb,c,2001\n"}).split_by_year(2000, 1, {});
  EXPECT_THAT(texts_of(periods.training.names), ElementsAre("a", "b"));
  EXPECT_THAT(links_of(periods.training), ElementsAre("a - b 1"));
  EXPECT_THAT(periods.training_id, ElementsAre(1, kNoNode));
}

Dataset network_with_awkward_names(std::uint64_t seed) {
  const Texts pieces = {"=",     "'",   "\"", " ", "a", "7", ",",  ";", "\t", "\n",
                        "&#34;", "<b>", "é",  "#", "%", "*", "\\", "-", "&"};
  Random random(seed);
  std::set<std::pair<std::size_t, std::string>> distinct;
  while (distinct.size() < 12) {
    std::string name;
    for (std::uint64_t k = random.below(4); k < 4; ++k) name += pieces[random.below(pieces.size())];
    distinct.emplace(name.size(), name);
  }
  Strings::Builder names;
  for (const auto& [size, name] : distinct) names.add(name);
  std::vector<Link> links = random_network(12, 0.15, seed).graph.links();
  links.push_back({0, 1});
  for (Link& link : links) link.weight = static_cast<float>(std::exp(5 * random.normal()));
  return Dataset::from_network(std::move(names).build(), Graph::from_links(12, links));
}

/// What is read back from the files that `convert` writes.
Dataset converted(const std::string& input, const std::string& output, Arguments arguments = {}) {
  arguments.insert({{"files", {input}}, {"output", {output}}});
  run_command("convert", arguments);
  return Input::read({.files = files_written_for(output)}, {}).dataset({});
}

void write_scored_pairs(const std::string& path, const Table& pairs) {
  const Context context;
  OutputSet files({.outputs = files_written_for(path)});
  const auto writer = network_writer(files, path, context);
  pairs.write("pairs", *writer);
  writer->finish();
  files.commit();
}

TEST(InputProperties, EachFormatReadsBackWhatItWrote) {
  const TempDir dir;
  for (std::uint64_t seed = 0; seed < 25; ++seed) {
    const Dataset data = network_with_awkward_names(seed);
    const std::string start = dir.path("start.net");
    OutputSet files({.outputs = {start}});
    write_network(files, start, NetworkFormat::pajek, data.names, data.graph, {});
    files.commit();
    for (const char* name :
         {"a.net", "a.graphml", "a.gexf", "a.json", "a_map.txt", "a.csv", "a.tsv"}) {
      ASSERT_EQ(contents_of(converted(start, dir.path(name))), contents_of(data)) << name << seed;
    }
  }
}

TEST(InputProperties, APaperListReadsBackUnchanged) {
  const TempDir dir;
  const std::string source =
      dir.write("in.csv", sample("table/own.csv") + "4,,=Ed; -Flo,@sum,,,\n");
  EXPECT_EQ(contents_of(converted(source, dir.path("out.csv"))),
            contents_of(read_one(read_file(source))));
  EXPECT_THAT(read_file(dir.path("out.csv")), HasSubstr("\"'=Ed; -Flo\",'@sum"));
}

TEST(InputProperties, AConvertedListIsNotMatchedAgain) {
  const TempDir dir;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const InputOptions input{
        .files = {dir.write("in.csv", messy_file(messy_rows(random, 40, 2000)))},
        .keep_duplicates = seed % 4 == 1,
        .exact_names = seed % 4 == 2};
    const Dataset written = Input::read(input, {}).dataset({});
    Arguments flags;
    if (input.keep_duplicates) flags["keep-duplicates"] = {"yes"};
    if (input.exact_names) flags["exact-names"] = {"yes"};
    ASSERT_THAT(contents_of(converted(input.files[0], dir.path("out.csv"), flags)),
                ::testing::UnorderedElementsAreArray(contents_of(written)))
        << seed;
  }
}

TEST(InputProperties, AConvertedListIsMatchedWithAnyOtherPapers) {
  const std::string list =
      "paper,year,authors,matched by\n1,2000,\"Ana Adler; Brandt, B. (123456789)\",tiecast\n"
      "2,2000,\"A. Adler; Brandt, B. (123456789)\",tiecast\n";
  EXPECT_EQ(read_one(list).author_count(), 3);
  EXPECT_EQ(read_one(list + "3,2001,ANA ADLER,\n").author_count(), 2);
  EXPECT_EQ(read_one(list + "1,2001,ANA ADLER,tiecast\n").author_count(), 2);
  const std::string scopus = "Authors,Author(s) ID,Year\nRoy B.,123456789,2001\n";
  EXPECT_EQ(read_all({list, scopus}).author_count(), 2);
  const Periods periods =
      input_of({list}).split_against(input_of({scopus, table_of({"ADLER, ANA"})}), {});
  EXPECT_EQ(periods.training.author_count(), 3);
  EXPECT_THAT(periods.training_id, ElementsAre(1, 2));
}

TEST(InputProperties, AConvertedListMayBeCutIntoAuthorships) {
  EXPECT_THAT(links_of(read_one("paper,authors,matched by\n1,Al,tiecast\n1,Bo,tiecast\n")),
              ElementsAre("Al - Bo 1"));
}

TEST(NetworkWriter, VosviewerNetworkFilesHaveNoLinkOfStrengthZero) {
  const TempDir dir;
  write_scored_pairs(dir.path("a_map.txt"), {{}, {{"0", "1", 0.0}, {"1", "2", 0.0}}});
  EXPECT_EQ(read_file(dir.path("a_network.txt")), "1\t2\t1\n2\t3\t1\n");
}

TEST(NetworkWriter, WritesEachScoredPairOnceWithItsAuthors) {
  const TempDir dir;
  const Table pairs{{}, {{"4", "1", 0.25}, {"1", "4", 0.5}, {"1", "3", -2.0}}};
  write_scored_pairs(dir.path("a.net"), pairs);
  EXPECT_EQ(read_file(dir.path("a.net")),
            "*Vertices 3\n1 \"1\"\n2 \"3\"\n3 \"4\"\n*Edges\n1 2 -2\n1 3 0.5\n");
  write_scored_pairs(dir.path("a.json"), pairs);
  const Graph shifted = read_one(read_file(dir.path("a.json"))).graph;
  EXPECT_NEAR(shifted.weight(0, 2) - shifted.weight(0, 1), 2.5, 1e-6);
}

TEST(ConvertCommand, ReportsAndRefuses) {
  const TempDir dir;
  const std::string input = dir.write("in.csv", table_of({"Ana Adler; Bo", "ANA ADLER", ""}));
  const Outcome done =
      run_tiecast({"convert", input, "-o", dir.path("out.csv"), "--to", "edges", "--json"});
  EXPECT_EQ(read_file(dir.path("out.csv")), "source,target,weight\nBo,Ana Adler,1\n");
  EXPECT_THAT(done.out, HasSubstr("\"edges\""));
  EXPECT_THAT(done.err, HasSubstr("Merged 1 name variant"));
  EXPECT_THAT(done.err, HasSubstr("Set aside 1 record without authors"));
  EXPECT_EQ(run_tiecast({"convert", input, "-o", input}).status, 2);
  EXPECT_EQ(run_tiecast({"convert", input, "-o", dir.path("out.pdf")}).status, 2);
  EXPECT_EQ(
      run_tiecast({"convert", dir.write("bad", "a b -1\n"), "-o", dir.path("none.net")}).status, 1);
  EXPECT_FALSE(std::filesystem::exists(dir.path("none.net")));
}

}  // namespace
}  // namespace tiecast::test
