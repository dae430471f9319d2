// What the user is told about the reading, and which results are refused as implausible.

#include "tests/input/helpers.hpp"

namespace tiecast::test {
namespace {

std::string notes_on(const std::string& text) {
  const TempDir dir;
  std::string notes;
  const Context context{.on_note = [&](std::string_view note) { notes.append(note) += '\n'; }};
  Input::read({.files = {dir.write("in", text)}}, context);
  return notes;
}

TEST(Account, NamesTheFormatAndTheColumns) {
  EXPECT_THAT(
      notes_on("Jahr,Author,Co-authors\n2020,Al,Bo\n"),
      HasSubstr("in as a table of papers, with authors in \"Author\" and \"Co-authors\" and "
                "years in \"Jahr\"."));
  EXPECT_THAT(notes_on("from,to\na,b\n"),
              HasSubstr("links from \"from\" to \"to\", with no weights and no years."));
  EXPECT_THAT(notes_on(sample("json/crossref.json")), HasSubstr("in as Crossref JSON."));
}

TEST(Account, NotesBylinesThatAreCut) {
  EXPECT_THAT(notes_on("authors\n\"A Ek, B Li…\"\n\"A Ek, C Wu\"\n"),
              HasSubstr("cut short the authors of 1 paper"));
  std::string byline = "Author 1";
  for (int i = 2; i <= 100; ++i) byline += fmt::format("|Author {}", i);
  const std::string table = "Work ID,Author,Year\nW1," + byline;
  EXPECT_THAT(notes_on(table + ",2020\n"), HasSubstr("OpenAlex cut 1 paper"));
  EXPECT_THAT(notes_on(table + "|Al Ek,2020\n"), ::testing::Not(HasSubstr("cut")));
}

TEST(Years, ThatCannotBeRightLeaveTheirPaperUndated) {
  const std::string table = "year,authors\n202,a\n2019,b\n2991,c\n1203,d\n";
  EXPECT_THAT(read_one(table).corpus->years, ElementsAre(kNoYear, kNoYear, kNoYear, 2019));
  EXPECT_THAT(notes_on(table), ::testing::ContainsRegex("3 records as undated.*2991 .*in, line 4.*"
                                                        "1203 .*line 5.* 202 .*line 2"));
  for (const std::string text :
       {"TY  - JOUR\nPY  - 202\nAU  - Ek, Al\nER  - \n",
        "\n@book{a, author = {Al Ek}, year = 2991}",
        "<dblp><book><author>Al Ek</author>\n<year>2991</year></book></dblp>",
        "source,target,year\na,b,2991\n"})
    EXPECT_THAT(notes_on(text), HasSubstr("in, line 2).")) << text;
  EXPECT_THAT(read_one("year,authors\n1,a\n2,b\n").corpus->years, ElementsAre(1, 2));
}

TEST(Years, InPressIsTheLatestOfAllFiles) {
  const Dataset data = read_all({"year,authors\nIn Press,a\n2018,b\nn.d.,c\n",
                                 "@book{a, author = {d}, year = {forthcoming}}",
                                 "TY  - JOUR\nAU  - e\nPY  - 2020\nER  - \n"});
  EXPECT_THAT(data.corpus->years, ElementsAre(kNoYear, 2018, 2020, 2020, 2020));
}

TEST(Plausibility, AnUnusedColumnOfYears) {
  const std::string table =
      "authors,Season,event\nAl;Bo,2019,ICML 2019\nBo;Cy,2020-03-01,ICML 2020\n";
  EXPECT_ERROR(read_one(table), InputError, "Give --year-column Season to use it");
  EXPECT_THAT(read_one(table, {.columns = {.year = "Season"}}).corpus->years,
              ElementsAre(2019, 2020));
  EXPECT_THAT(read_one(table, {.columns = {.year = "none"}}).corpus->years,
              ElementsAre(kNoYear, kNoYear));
  EXPECT_ERROR(read_one("source,target,time\na,b,2019\nb,c,2020\n"), InputError,
               "\"time\" holds years");
  EXPECT_ERROR(read_one("a b 2019\nb c 2020\n"), InputError, "seems to hold years");
  EXPECT_EQ(weight_sum(read_one("a b 2019\nb c 2020\n", {.format = "edgelist"})), 4039);
}

TEST(Plausibility, AnUnusedColumnOfAuthors) {
  for (const std::string title : {"Collaborators", "Guest authors", "Also"}) {
    const std::string table = "title,author," + title + "\nT,Al Ek,Bo Li\nU,Bo Li,Al Ek\n";
    EXPECT_ERROR(read_one(table), InputError, "seems to hold more authors") << title;
    EXPECT_EQ(weight_sum(read_one(table, {.columns = {.authors = "author," + title}})), 2);
    EXPECT_EQ(weight_sum(read_one(table, {.columns = {.authors = "author"}})), 0);
  }
  EXPECT_ERROR(read_one("author,,year\nAl Ek,Bo Li,2020\n"), InputError, "column 2 has no title");
  EXPECT_EQ(read_one("authors,Contact author,Editor,City\nAl Ek; Bo Li,Al Ek,Cy Wu,New York\n")
                .author_count(),
            2);
}

TEST(Plausibility, ManyOddNames) {
  for (const std::string between : {" + ", " - ", " (Oslo) "}) {
    const std::string table =
        fmt::format("authors\nAl Ek{0}Bo Li\nBo Li{0}Cy Wu\nAl Ek\n", between);
    EXPECT_ERROR(read_one(table), InputError, "2 of its 3 names hold brackets") << between;
    EXPECT_EQ(read_one(table, {.author_separator = between}).graph.link_count(), 2);
    EXPECT_EQ(read_one(table, {.exact_names = true}).author_count(), 3);
  }
  const std::string ris =
      "TY  - JOUR\nAU  - Al Ek + Bo Li\nER  - \nTY  - JOUR\nAU  - Al Ek + Cy Wu\nER  - \n";
  EXPECT_ERROR(read_one(ris), InputError, "--author-separator");
  EXPECT_EQ(read_one(ris, {.author_separator = "+"}).graph.link_count(), 2);
  EXPECT_EQ(read_one("authors\nWei (David) Li; Al Ek\n").author_count(), 2);
}

TEST(Plausibility, ManyPapersWithoutALink) {
  std::string table = "year,authors\n";
  for (char c = 'a'; c < 'm'; ++c) table += fmt::format("2020,Al E{0} Bo L{0}\n", c);
  const TempDir dir;
  const std::string path = dir.write("papers.csv", table);
  for (const std::string command : {"predict", "evaluate"}) {
    const Outcome outcome = run_tiecast({command, path});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("not one of the 12 papers has a second author"));
  }
  const Outcome described = run_tiecast({"describe", path});
  EXPECT_EQ(described.status, 0);
  EXPECT_THAT(described.err, HasSubstr("--author-separator"));
}

}  // namespace
}  // namespace tiecast::test
