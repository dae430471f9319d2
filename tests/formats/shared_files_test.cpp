#include <algorithm>
#include <nlohmann/json.hpp>
#include <numbers>
#include <set>

#include "tests/input/helpers.hpp"
#include "tiecast/table/delimited_rows.hpp"
#include "tiecast/table/table_reader.hpp"

namespace tiecast::test {
namespace {

Dataset read_shared(const std::string& name, InputOptions options = {}) {
  options.files.push_back(shared_path("data/" + name));
  return Input::read(options, {}).dataset({});
}

TEST(SharedFiles, ExportsHaveTheExpectedCounts) {
  TIECAST_NEEDS_SHARED();
  const auto rows = read_tsv(shared_path("data/exports/expected.tsv"));
  ASSERT_GE(rows.size(), 21);
  for (const auto& row : rows) {
    for (const bool exact : {true, false}) {
      SCOPED_TRACE(row[0] + (exact ? " with exact names" : ""));
      const Dataset data =
          read_shared("exports/" + row[0], {.keep_duplicates = true, .exact_names = exact});
      const Corpus& corpus = *data.corpus;
      std::size_t largest = 0;
      for (PaperId p = 0; p < corpus.paper_count(); ++p)
        largest = std::max(largest, corpus.teams[p].size());
      EXPECT_EQ(corpus.paper_count(), std::stoul(row[1]));
      EXPECT_EQ(corpus.teams.items().size(), std::stoul(row[2]));
      EXPECT_EQ(year_range(corpus)->first, std::stoi(row[3]));
      EXPECT_EQ(year_range(corpus)->last, std::stoi(row[4]));
      EXPECT_EQ(largest, std::stoul(row[5]));
      if (row[6].empty()) continue;
      EXPECT_EQ(data.author_count(), std::stoul(row[6]));
    }
  }
}

TEST(SharedFiles, NetworksHaveTheExpectedCounts) {
  TIECAST_NEEDS_SHARED();
  const auto rows = read_tsv(shared_path("data/formats/expected.tsv"));
  ASSERT_GE(rows.size(), 14);
  for (const auto& row : rows) {
    SCOPED_TRACE(row[0]);
    const Dataset data =
        read_shared("formats/" + row[0], {.encoding = row[0] == "geom.net" ? "windows-1250" : "",
                                          .two_mode = row[0].starts_with("out.")});
    if (row[4] == "yes") {
      EXPECT_EQ(data.author_count() + data.corpus->paper_count(), std::stoul(row[1]));
      EXPECT_EQ(data.corpus->teams.items().size(), std::stoul(row[2]));
      continue;
    }
    EXPECT_EQ(data.author_count(), std::stoul(row[1]));
    EXPECT_EQ(data.graph.link_count(), std::stoul(row[2]));
    EXPECT_NEAR(weight_sum(data), std::stod(row[3]), 1e-3);
  }
  EXPECT_ERROR(read_shared("formats/out.opsahl-collaboration"), InputError, "--two-mode");
  EXPECT_ERROR(read_shared("formats/geom.net"), InputError, "line 4");
}

TEST(SharedFiles, VosviewerPairEqualsItsJson) {
  TIECAST_NEEDS_SHARED();
  const InputOptions network{.files = {shared_path("data/formats/vosviewer-JOI_network.txt")}};
  EXPECT_EQ(contents_of(read_shared("formats/vosviewer-JOI_map.txt", network)),
            contents_of(read_shared("formats/vosviewer-JOI_network.json")));
}

TEST(SharedFiles, AwkwardFilesGiveTheRightResults) {
  TIECAST_NEEDS_SHARED();
  struct Expected {
    std::string file;
    PaperId papers;
    NodeId authors;
    std::uint64_t links;
    double weight;
  };
  for (const Expected& e : std::vector<Expected>{{"scopus-old-commas.csv", 2, 4, 4, 4},
                                                 {"scopus-namesakes.csv", 3, 4, 2, 3},
                                                 {"spellings.csv", 3, 4, 3, 3},
                                                 {"wrapped.bib", 2, 3, 2, 2},
                                                 {"wos-group-author.txt", 1, 2, 1, 1},
                                                 {"dimensions-layout.csv", 2, 3, 2, 2},
                                                 {"self-loops.txt", 0, 4, 3, 3},
                                                 {"no-vertex-lines.net", 0, 4, 2, 3},
                                                 {"repeated-edges.gml", 0, 3, 2, 4},
                                                 {"spreadsheet.csv", 0, 3, 2, 3.5},
                                                 {"text-stays-text.csv", 0, 7, 6, 6}}) {
    SCOPED_TRACE(e.file);
    const Dataset data = read_shared("awkward/" + e.file);
    EXPECT_EQ(data.corpus ? data.corpus->paper_count() : 0, e.papers);
    EXPECT_EQ(data.author_count(), e.authors);
    EXPECT_EQ(data.graph.link_count(), e.links);
    EXPECT_EQ(weight_sum(data), e.weight);
  }
  EXPECT_ERROR(read_shared("awkward/negative-weight.csv"), InputError, "line 3: the weight -2");
}

TEST(SharedFiles, SelfLoopsLeaveScoresAlone) {
  TIECAST_NEEDS_SHARED();
  const Outcome run = run_tiecast(
      {"predict", shared_path("data/awkward/self-loops.txt"), "-m", "adamic-adar", "--json"});
  const auto result = nlohmann::json::parse(run.out);
  Texts pairs;
  for (const auto& row : result["predictions"]) {
    pairs.push_back(row["source"].get<std::string>() + row["target"].get<std::string>());
    EXPECT_NEAR(row["score"].get<double>(), 1 / std::numbers::ln2, 1e-6);
  }
  EXPECT_THAT(pairs, ElementsAre("ac", "bd"));
}

TEST(SharedFiles, TextStaysText) {
  TIECAST_NEEDS_SHARED();
  const TempDir dir;
  const Outcome run =
      run_tiecast({"predict", shared_path("data/awkward/text-stays-text.csv"), "-m", "adamic-adar",
                   "--json", "-o", dir.path("out.csv"), "--report", dir.path("out.html")});
  const auto result = nlohmann::json::parse(run.out);
  std::set<std::string> names;
  for (const auto& row : result["predictions"]) {
    for (const char* end : {"source", "target"}) names.insert(row[end].get<std::string>());
  }
  EXPECT_THAT(names, ElementsAre("007", "7", "<b>bold</b>", "=1+1", "NA", "say \"hi\""));
  EXPECT_THAT(read_file(dir.path("out.csv")), HasSubstr("'=1+1"));
  const std::string page = read_file(dir.path("out.html"));
  EXPECT_THAT(page, HasSubstr("&lt;b&gt;bold"));
  EXPECT_THAT(page, ::testing::Not(HasSubstr("<b>bold")));
}

TEST(SharedFiles, AWorkbookEqualsItsTable) {
  TIECAST_NEEDS_SHARED();
  const std::string table = read_file(shared_path("data/awkward/dimensions-layout.csv"));
  TextSource source("table", blocks_of(table));
  DelimitedRows lines(source);
  std::string sheet = "<worksheet>";
  for (TableReader rows(lines, {}); rows.next();) {
    sheet += "<row>";
    for (const std::string_view cell : rows.fields())
      sheet += fmt::format("<c t='inlineStr'><is><t>{}</t></is></c>", cell);
    sheet += "</row>";
  }
  const TempDir dir;
  std::filesystem::create_directories(dir.path("xl/_rels"));
  dir.write("xl/workbook.xml", "<workbook><sheet name='Papers' id='1'/></workbook>");
  dir.write("xl/_rels/workbook.xml.rels", "<r><Relationship Id='1' Target='sheet.xml'/></r>");
  dir.write("xl/sheet.xml", sheet + "</worksheet>");
  ASSERT_EQ(run_shell("cd " + dir.path("") + " && tar cf book.xlsx xl").status, 0);
  EXPECT_EQ(contents_of(read_one(read_file(dir.path("book.xlsx")))), contents_of(read_one(table)));
}

TEST(SharedFiles, ExportsSurviveConversion) {
  TIECAST_NEEDS_SHARED();
  const TempDir dir;
  for (const auto& row : read_tsv(shared_path("data/exports/expected.tsv"))) {
    const std::string& name = row[0];
    const std::string path = dir.path("papers.csv");
    ASSERT_EQ(run_tiecast({"convert", shared_path("data/exports/") + name, "-o", path}).status, 0);
    const Dataset before = read_shared(std::string("exports/") + name);
    const Dataset after = Input::read({.files = {path}}, {}).dataset({});
    EXPECT_EQ(texts_of(after.names), texts_of(before.names)) << name;
    EXPECT_EQ(links_of(after), links_of(before)) << name;
    for (const FieldSpec& spec : kPaperFields) {
      Texts written = field_of(before, spec.field);
      Texts read = field_of(after, spec.field);
      std::ranges::sort(written);
      std::ranges::sort(read);
      EXPECT_EQ(read, written) << name << ", " << spec.name;
    }
  }
}

}  // namespace
}  // namespace tiecast::test
