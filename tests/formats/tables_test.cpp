// The shapes that tables take when people make them by hand, or with a spreadsheet or R.

#include "tests/input/helpers.hpp"
#include "tiecast/table/delimited_rows.hpp"
#include "tiecast/table/table_reader.hpp"

namespace tiecast::test {
namespace {

/// Each text is to give the links, in any order.
void expect_links(const Texts& texts, const Texts& links) {
  for (const std::string& text : texts) {
    EXPECT_THAT(links_of(read_with_ids(text)), ::testing::UnorderedElementsAreArray(links)) << text;
  }
}

TEST(Tables, TitlesAndCommentsDoNotShiftColumns) {
  expect_links(
      {"# source target weight\na b 5\nb c 7\n", "% source target weight\n% x\na b 5\nb c 7\n",
       "# format: source target weight\na b 5\nb c 7\n", "# links from x to y\na b 5\nb c 7\n",
       "Links from 2010 to 2020\nsource,target,weight\na,b,5\nb,c,7\n",
       "source,target,\"weight\n\"\na,b,5\nb,c,7\n",
       "source,target,weight\n# one, two\na,b,5\n#note\nb,c,7\n"},
      {"a - b 5", "b - c 7"});
  EXPECT_EQ(read_with_ids("authors,\"publication\nyear\"\nAna;Bo,2020\n").corpus->years[0], 2020);
}

TEST(Tables, ANameMayStartWithACommentMark) {
  expect_links({"source,target\n#a,b\n"}, {"b - #a 1"});
}

TEST(Tables, JoinedFilesRepeatTheirHeader) {
  expect_links({"source,target\na,b\nsource,target\nb,c\n", "authors\na;b\nauthors\nb;c\n"},
               {"a - b 1", "b - c 1"});
  EXPECT_ERROR(read_with_ids("authors,title,venue\na;b,T,V\nauthors,venue,title\nb;c,V,U\n"),
               InputError, "line 3: a second header has other columns");
}

TEST(Tables, CoauthorsInAnotherColumn) {
  expect_links({"author,co-authors,year\nAl,Bo; Cy,2020\n", "first author,coauthors\nAl,Bo; Cy\n",
                "year,Author,Author,Author\n2020,Al,Bo,Cy\n",
                "author,coauthor,year\nAl,Bo,2020\nAl,Cy,2020\nBo,Cy,2020\n",
                "paper,author,coauthors\n1,Al,2\n1,Bo,2.0\n1,Cy,2\n"},
               {"Al - Bo 1", "Al - Cy 1", "Bo - Cy 1"});
  expect_links({"author,coauthors\n1,2\n2,3;4\n", "author,coauthors\n1.0,2\n2.0,3;4\n"},
               {"1 - 2 1", "2 - 3 1", "2 - 4 1", "3 - 4 1"});
  const InputOptions named{.columns = {.source = "author", .target = "partner"}};
  EXPECT_THAT(links_of(read_with_ids("author,partner,year\nAl,Bo,2020\n", named)),
              ElementsAre("Al - Bo 1"));
}

TEST(Tables, AuthorshipsFindTheirPaper) {
  expect_links({"doi,title,author\nNA,T,Al\nNA,T,Bo\nNA,U,Cy\nNA,U,Di\n",
                "doi,authors\n10.1/a,Al\n10.1/A,Bo\n10.1/b,Cy\n10.1/b,Di\n",
                "id,title,author\n1,T,Al\n2,T,Bo\n3,U,Cy\n4,U,Di\n",
                "id,title,author\n1,T,Al\n1,T,Bo\n2,T,Cy\n2,T,Di\n",
                "title,publication,author\nT,Nature,Al\nT,Nature,Bo\nU,Nature,Cy\nU,Nature,Di\n",
                "publication,author\nT,Al\nT,Bo\nU,Cy\nU,Di\nU,Food and Drug Administration\n"},
               {"Al - Bo 1", "Cy - Di 1"});
  const Dataset odd = read_with_ids("paper,author\n1,A\n1,B\n1,C\n1,D\n1,E\n1,Black & Blue\n");
  EXPECT_EQ(odd.corpus->paper_count(), 1);
  EXPECT_EQ(odd.author_count(), 6);
}

TEST(Tables, SeparatorsMayDifferFromRowToRow) {
  for (const std::string text :
       {"authors\nAl Ek; Bo Li and Cy Wu\n", "authors\nAl Ek; Bo Li; and Cy Wu\n",
        "AUTHORS\nAL EK AND BO LI AND CY WU ET AL.\n", "authors\nAl Ek;\n\"Al Ek, Bo Li, Cy Wu\"\n",
        "authors\n\"Al Ek, Bo Li\"\n\"Al Ek, Cy Wu\"\n\"Bo Li, Al Ek\"\n\"Li, Bo; Wu, Cy\"\n",
        "TY  - JOUR\nAU  - Ek, Al; Li, Bo\nWu, Cy\nER  - \n",
        "@book{a, author = {Al Ek, Bo Li, Cy Wu}}"}) {
    const Dataset data = read_with_ids(text);
    EXPECT_EQ(data.author_count(), 3) << text;
    EXPECT_EQ(data.graph.link_count(), 3) << text;
    EXPECT_NE(AuthorIndex(data).find("Cy Wu"), kNoNode) << text;
  }
  const std::string doubtful = "authors\n\"Ek, Al, Li, Bo\"\n";
  EXPECT_ERROR(read_with_ids(doubtful), InputError, "both within names and between them");
  EXPECT_EQ(read_with_ids(doubtful, {.author_separator = ","}).author_count(), 4);
}

TEST(Tables, StandInsForIdsMergeNoOne) {
  for (const char* id : {"", "#N/A", "NaN", "null", "5.72E+10", "A9999999999"}) {
    expect_links({fmt::format("authors,author ids\nBo;Al,2;{0}\nBo;Cy,2;{0}\n", id)},
                 {"Al - Bo (2) 1", "Cy - Bo (2) 1"});
  }
  expect_links({R"({"authorships": [
    {"author": {"id": "x/A5317838346", "display_name": "Deleted Author"}, "raw_author_name": "Al"},
    {"author": {"id": "x/A5317838346", "display_name": "Deleted Author"}, "raw_author_name": "Bo"},
    {"author": {"id": "x/A9999999999", "display_name": "NULL AUTHOR_ID"}}]})"},
               {"Al - Bo 1"});
}

TEST(Tables, StandInsForTitlesMergeNothing) {
  expect_links({"year,title,authors\n2020,NA,a;b\n2020,NA,a;b\n",
                "title,authors\n[No title available],a;b\n[No title available],a;b\n"},
               {"a - b 2"});
}

TEST(Tables, IdsFromFormulasAndDataFrames) {
  EXPECT_THAT(
      links_of(read_with_ids("paper,author,author id\n1,Al,#REF!\n1,Bo,7.0\n2,Cy,#REF!\n2,B,7\n")),
      ElementsAre("Al - Bo (7) 1", "Cy - Bo (7) 1"));
  EXPECT_THAT(links_of(read_with_ids(R"({"network": {"items": [{"id": 1}, {"id": 2.0}],
                                    "links": [{"source_id": 1.0, "target_id": 2}]}})")),
              ElementsAre("1 - 2 1"));
}

TEST(Tables, NamesFromWebPages) {
  for (
      const char* text :
      {"year,authors\n2020,J&ouml;rg Roy; Al O&#39;Neil&nbsp;\n",
       "year,authors\n2020,J&ouml;rg Roy &amp; Al O'Neil\n",
       "paper,author\n1,J&ouml;rg Roy\n1,Al O'Neil\n",
       "TY  - JOUR\nAU\u00A0\u00A0-\u00A0J&ouml;rg Roy\nAU  \u2013 Al O'Neil\nER  -\n",
       R"({"authorships": [{"raw_author_name": "J&ouml;rg Roy"}, {"raw_author_name": "Al O'Neil"}]})"}) {
    EXPECT_THAT(links_of(read_with_ids(text)), ElementsAre("Al O'Neil - Jörg Roy 1")) << text;
  }
}

TEST(Tables, WebOfScienceSavedByASpreadsheet) {
  EXPECT_THAT(links_of(read_with_ids("AU\tPY\n\"Roy, A; Lin, X\"\t2020\n")),
              ElementsAre("Lin, X - Roy, A 1"));
}

TEST(Tables, NodeTablesWithTitlesTotalsAndThousands) {
  const TempDir dir;
  std::string notes;
  const auto read = [&](const std::string& table) {
    const Context context{.on_note = [&](std::string_view note) { notes += note; }};
    return input_of({"Al Bo\n"}, {.nodes = dir.write("nodes", table)}).dataset(context);
  };
  for (const std::string title : {"", "Author list\n", "# Source: a survey\n"}) {
    EXPECT_THAT(texts_of(read(title + "name;age\nAl;1,5\nBo;2\n").attributes.column("age").values),
                ElementsAre("1.5", "2"));
  }
  EXPECT_THAT(texts_of(read("name,age\nAl,NaN\nBo,2\n").attributes.column("age").values),
              ElementsAre("", "2"));
  EXPECT_EQ(read("name age\nAl 1\nBo 2\nTotal 3\n").author_count(), 3);
  EXPECT_THAT(notes, HasSubstr("nodes, such as \"Total\""));
  EXPECT_ERROR(read("name;age\nAl;1,5\nBo;1.200\n"), InputError, "line 3: the point in the age");
}

TEST(Tables, WorkingIsASurname) {
  EXPECT_THAT(texts_of(read_with_ids(table_of({"Holbrook Working; Tide Working Party"})).names),
              ElementsAre("Holbrook Working"));
}

TEST(Tables, TabsWithoutQuoting) {
  const Dataset data = read_with_ids("title\tauthors\n\"Big\" data\ta;b\n");
  EXPECT_EQ(field_of(data, PaperField::title)[0], "\"Big\" data");
}

TEST(Tables, QuotedCells) {
  const std::vector<std::pair<std::string, std::string>> cells = {
      {R"("a ""b"", c")", R"(a "b", c)"},    {R"(  "a, b"  )", "a, b"},
      {R"("a "b" c")", R"(a "b" c)"},        {R"("a "b"")", R"(a "b")"},
      {R"(""a" b "c"")", R"("a" b "c")"},    {R"("a "b"" c")", R"(a "b" c)"},
      {"\"a,\n\n\"\"b\"\"\"", "a,\n\n\"b\""}};
  for (const auto& [cell, meant] : cells) {
    const std::string text = " x ," + cell + ",\nnext\n";
    TextSource source("", blocks_of(text), "UTF-8");
    DelimitedRows rows(source);
    TableReader table(rows, {});
    ASSERT_TRUE(table.next()) << cell;
    EXPECT_THAT(table.fields(), ElementsAre("x", meant, "")) << cell;
    ASSERT_TRUE(table.next()) << cell;
    EXPECT_THAT(table.fields(), ElementsAre("next")) << cell;
  }
}

TEST(Tables, DatesWithoutSeparators) {
  for (const std::string date : {"25032019", "12012019", "20190325", "20191231"})
    EXPECT_EQ(read_with_ids("date,authors\n" + date + ",Al\n").corpus->years[0], 2019) << date;
}

TEST(Tables, RowsHaveLimits) {
  EXPECT_ERROR(read_with_ids("source,target\na,b" + std::string(20'000, ',') + '\n'), InputError,
               "line 2: the row has more than the limit of 16,384 columns");
  EXPECT_ERROR(read_with_ids("authors\na" + std::string(100'001, ';') + '\n'), InputError,
               "line 2: the row has more than the limit of 100,000 authors");
}

constexpr const char* kAffiliatedRis =
    "TY  - JOUR\nAU  - Ek, A\nAU  - Li, B\nDO  - 10.1/a\nKW  - tides\nbasins\n"
    "AD  - Univ Oslo, Norway.\nUniv Kiel, Germany.\nER  - \n";

TEST(Tables, EndNoteTagsOnlyTheFirstItem) {
  EXPECT_EQ(field_of(read_with_ids(kAffiliatedRis), PaperField::keywords)[0], "tides + basins");
  EXPECT_THAT(links_of(read_with_ids(kAffiliatedRis, {.unit = "country"})),
              ElementsAre("Norway - Germany 1"));
}

TEST(Tables, ADuplicateLendsItsAffiliations) {
  const Dataset data =
      read_all({"authors,author ids,doi\nAl Ek;Bo Li,1;2,10.1/a\n", kAffiliatedRis},
               {.unit = "institution"});
  EXPECT_THAT(links_of(data), ElementsAre("Univ Kiel - Univ Oslo 1"));
}

TEST(Tables, ANameLikeAFormulaIsNoBibtexEntry) {
  EXPECT_EQ(read_with_ids("source,target\nb,hub\n@SUM(1),hub\n").graph.link_count(), 2U);
}

TEST(Tables, ConvertKeepsAffiliationsThatHaveNoAuthor) {
  const TempDir dir;
  const std::string papers = dir.path("papers.csv");
  ASSERT_EQ(run_tiecast({"convert", dir.write("in.ris", kAffiliatedRis), "-o", papers}).status, 0);
  for (const std::string unit : {"institution", "country"}) {
    EXPECT_EQ(links_of(read_with_ids(read_file(papers), {.unit = unit})),
              links_of(read_with_ids(kAffiliatedRis, {.unit = unit})));
  }
}

}  // namespace
}  // namespace tiecast::test
