#include "tests/input/helpers.hpp"
#include "tiecast/base/scan.hpp"

namespace tiecast::test {
namespace {

TEST(Formats, Ris) {
  const Dataset data = read_with_ids(sample("ris/records.ris"));
  EXPECT_THAT(links_of(data), ElementsAre("Brandt BC - Adler, Ana 1"));
  EXPECT_THAT(field_of(data, PaperField::title), ElementsAre("Tides in small basins", ""));
  EXPECT_EQ(field_of(data, PaperField::doi)[0], "10.1/a");
  EXPECT_EQ(field_of(data, PaperField::institutions)[0], "North University");
  EXPECT_EQ(data.corpus->years[1], 2020);
}

TEST(Formats, WebOfScience) {
  const Dataset data = read_with_ids(sample("wos/records.txt"));
  EXPECT_THAT(texts_of(data.names), ElementsAre("Adler, Ana", "Brandt, Bo C."));
  EXPECT_THAT(field_of(data, PaperField::institutions), ElementsAre("North Univ", "South Inst"));
  EXPECT_THAT(field_of(data, PaperField::countries), ElementsAre("Norway", "United States"));
  EXPECT_EQ(field_of(data, PaperField::keywords)[0], "tides");
}

TEST(Formats, MedlineLeavesOutInvestigators) {
  const Dataset data = read_with_ids(sample("pubmed/records.txt"));
  EXPECT_THAT(links_of(data), ElementsAre("Adler, Ana - Brandt, Bo C 1"));
  EXPECT_THAT(field_of(data, PaperField::countries), ElementsAre("", "Norway", ""));
  EXPECT_EQ(field_of(data, PaperField::doi)[1], "10.1/a");
}

TEST(Formats, BibtexExpandsMacrosAccentsAndCrossReferences) {
  const Dataset data = read_with_ids(sample("bibtex/records.bib"));
  EXPECT_THAT(texts_of(data.names), ElementsAre("Möbius, Jörg", "Bo Ø. van Brandt"));
  EXPECT_EQ(field_of(data, PaperField::title)[0], "Tides of Martín & x");
  EXPECT_EQ(field_of(data, PaperField::venue)[0], "Coastal Letters");
  EXPECT_EQ(data.corpus->years[0], 2019);
  EXPECT_EQ(field_of(data, PaperField::keywords)[0], "a + b");
}

TEST(Formats, DblpNeedsNoDtd) {
  const Dataset data = read_with_ids(sample("dblp/records.xml"));
  EXPECT_THAT(texts_of(data.names), ElementsAre("Bo Li 0001", "Jörg Adler"));
  EXPECT_THAT(field_of(data, PaperField::title), ElementsAre("T2 tides."));
  const std::string latin =
      "<?xml version='1.0' encoding='ISO-8859-1'?><dblp><book><author>Jos\xE9 "
      "Li</author><author>Jose Li</author></book></dblp>";
  EXPECT_THAT(texts_of(read_with_ids(latin).names), ElementsAre("Jose Li", "José Li"));
}

TEST(Formats, OpenAlexLines) {
  const Dataset data = read_with_ids(sample("openalex/works.jsonl"));
  EXPECT_THAT(texts_of(data.names), ElementsAre("Bo Brandt", "Ana Adler (A1)"));
  EXPECT_THAT(field_of(data, PaperField::countries), ElementsAre("Norway", ""));
}

TEST(Formats, TabularDialectsKeepAffiliations) {
  const Dataset scopus = read_with_ids(sample("table/scopus.csv"));
  EXPECT_THAT(texts_of(scopus.names),
              ElementsAre("Öz, Bo (2)", "Adler, Ana (1)", "Dunn Jr. D. (3)"));
  EXPECT_THAT(field_of(scopus, PaperField::institutions),
              ElementsAre("North University", "", "", ""));
  EXPECT_THAT(field_of(read_with_ids(sample("table/dimensions.csv")), PaperField::institutions),
              ElementsAre("North (N) + South", "East"));
  EXPECT_THAT(field_of(read_with_ids(sample("table/openalex.csv")), PaperField::institutions),
              ElementsAre("North", "North"));
}

TEST(Formats, OneRowPerAuthorship) {
  const Dataset data = read_with_ids(sample("table/authorships.tsv"));
  EXPECT_THAT(links_of(data), ElementsAre("Bo Brandt - Ana Adler (a1) 1"));
  EXPECT_THAT(data.corpus->teams[0], ElementsAre(0, 1));
  EXPECT_EQ(data.corpus->paper_count(), 2);
}

TEST(Formats, AuthorsInOneCellOrInSeveralColumns) {
  for (const char* cell :
       {"Ana Adler; Bo Brandt; Cy Costa", "Ana Adler, Bo Brandt, and Cy Costa",
        "Ana Adler and Bo Brandt and Cy Costa", "Ana Adler|Bo Brandt|Cy Costa",
        "['Ana Adler', 'Bo Brandt', 'Cy Costa']", "Ana Adler\nBo Brandt\nCy Costa",
        "Ana Adler, Bo Brandt & Cy Costa et al."}) {
    EXPECT_THAT(texts_of(read_with_ids(fmt::format("year,authors\n2020,\"{}\"\n", cell)).names),
                ElementsAre("Cy Costa", "Ana Adler", "Bo Brandt"))
        << cell;
  }
  EXPECT_EQ(read_with_ids("year,authors\n2020,\"Adler, A., Brandt, B. C.\"\n").author_count(), 2);
  EXPECT_EQ(read_with_ids("year,authors\n2020,\"Adler, Ana\"\n").author_count(), 1);
  EXPECT_EQ(read_with_ids("Author 1,Author 2,Author 3\nAna,Bo,Cy\nAna,Di,\n").graph.link_count(),
            4);
}

TEST(Formats, OptionsNameTheColumns) {
  const Dataset papers =
      read_with_ids("Wer;Wann\nAna/Bo;1.2.2020\n",
                    {.columns = {.authors = "wer", .year = "Wann"}, .author_separator = "/"});
  EXPECT_THAT(links_of(papers), ElementsAre("Bo - Ana 1"));
  EXPECT_EQ(papers.corpus->years[0], 2020);
  const InputOptions links{.columns = {.source = "x", .target = "y", .weight = "z"}};
  EXPECT_THAT(links_of(read_with_ids("z,y,x\n3,a,b\n", links)), ElementsAre("a - b 3"));
  EXPECT_ERROR(read_with_ids("zz,y,x\n3,a,b\n", links), InputError, "no column \"z\"");
}

TEST(Formats, Networks) {
  EXPECT_THAT(links_of(read_with_ids(sample("pajek/project.paj"))),
              ElementsAre("4 - Bo (2) 1", "Bo (2) - Bo (3) 1", "Bo (2) - Ana \"A\" 2.5"));
  EXPECT_THAT(links_of(read_with_ids(sample("gml/network.gml"))), ElementsAre("1 - Öz Bo 2.5"));
  for (const char* name : {"graphml/network.graphml", "gexf/network.gexf"}) {
    EXPECT_THAT(links_of(read_with_ids(sample(name))), ElementsAre("b - c 2", "b - Ana & Co 3"));
  }
  EXPECT_THAT(links_of(read_with_ids(sample("mtx/dense.mtx"))), ElementsAre("1 - 2 1.5"));
  EXPECT_THAT(links_of(read_with_ids(sample("metis/weighted.graph"))),
              ElementsAre("1 - 2 3", "2 - 3 2"));
  EXPECT_THAT(links_of(read_with_ids(sample("vosviewer/network.json"))),
              ElementsAre("b - adler, a 2"));
}

TEST(Formats, TwoModeNetworksArePapers) {
  for (const char* name : {"pajek/two-mode.net", "mtx/sparse.mtx", "edgelist/konect.txt"}) {
    const Dataset data = read_with_ids(sample(name));
    EXPECT_THAT(links_of(data), ElementsAre("1 - 2 1")) << name;
    EXPECT_EQ(data.corpus->paper_count(), 2) << name;
  }
}

TEST(Formats, MirroredLinksCountOnceAndOtherRepeatsAddUp) {
  EXPECT_THAT(links_of(read_with_ids("a b 2\nb a 2\nb c\nc b\n")),
              ElementsAre("a - b 2", "b - c 1"));
  EXPECT_THAT(links_of(read_with_ids("a b 2\nb a 2\nb c\n")), ElementsAre("a - b 4", "b - c 1"));
  EXPECT_THAT(links_of(read_with_ids("a b 2\nb a 3\n")), ElementsAre("a - b 5"));
}

TEST(Formats, LabelsAreTakenAsTheyAre) {
  EXPECT_THAT(
      texts_of(read_with_ids("source,target\n10,9\n007,7\nana,Ana\nNA,The Tide Group\n").names),
      ElementsAre("7", "9", "10", "NA", "007", "Ana", "ana", "The Tide Group"));
}

TEST(Formats, FilesOfAnyKindMix) {
  const Dataset data = read_all({sample("wos/records.txt"), sample("pubmed/records.txt"),
                                 "source,target\n\"Adler, Ana\",Di\n"});
  EXPECT_THAT(links_of(data), ElementsAre("Di - Adler, Ana 1", "Adler, Ana - Brandt, Bo C. 1"));
  EXPECT_FALSE(data.corpus);
}

TEST(Formats, ArchivesAndStandardInput) {
  const TempDir dir;
  dir.write("a.csv", "source,target\na,b\n");
  dir.write("b.txt", "b c\n");
  dir.write("README", "Some words about the data.\n");
  const Outcome outcome =
      run_shell("cd " + dir.path("") +
                " && tar czf - a.csv README b.txt | tiecast convert - -o out.csv && cat out.csv");
  EXPECT_EQ(outcome.out, "source,target,weight\na,b,1\nb,c,1\n") << outcome.err;
}

// The reader goes by the names of the parts, so tar can stand in for zip.
TEST(Formats, Workbook) {
  const TempDir dir;
  std::filesystem::create_directories(dir.path("xl/_rels"));
  const std::string text = sample("xlsx/parts.txt");
  const Fields parts = split(text, "\n---\n");
  const Fields names =
      split_words("workbook.xml _rels/workbook.xml.rels sharedStrings.xml styles.xml sheet.xml");
  for (std::size_t i = 0; i < names.size(); ++i) dir.write("xl/" + std::string(names[i]), parts[i]);
  ASSERT_EQ(run_shell("cd " + dir.path("") + " && tar cf book.xlsx xl").status, 0);
  const Dataset data = Input::read({.files = {dir.path("book.xlsx")}}, {}).dataset({});
  EXPECT_THAT(links_of(data), ElementsAre("Öz, Bo - Adler, Ana 1"));
  EXPECT_EQ(data.corpus->years[0], 2019);
}

TEST(Formats, SpreadsheetHabitsChangeNothing) {
  const Texts clean =
      contents_of(read_with_ids("year,authors,title\n2019,Ana; Bo,Tides\n2020,Bo; Cy,Reefs\n"));
  for (const char* variant :
       {"YEAR;Authors ;title\r\n2019;\"Ana; Bo\";Tides\r\n;;\r\n2020;\"Bo; Cy\";Reefs",
        "\xEF\xBB\xBFPapers by author\n\nyear\tauthors\ttitle\r05/03/2019\tAna; "
        "Bo\tTides\r\r2020.0\tBo;Cy\tReefs\t\r",
        "sep=|\n|title|authors|date\n0|Reefs|Bo;\u00A0Cy|20200131\n1|Tides|Ana; Bo|March 5, "
        "2019\n"}) {
    EXPECT_EQ(contents_of(read_with_ids(variant)), clean) << variant;
  }
}

TEST(Formats, Encodings) {
  const std::string latin = "source,target\nM\xFCller,M\xF6ller\n";
  EXPECT_THAT(texts_of(read_with_ids(latin, {.encoding = "windows-1252"}).names),
              ElementsAre("Möller", "Müller"));
  EXPECT_ERROR(read_with_ids(latin), InputError, "line 2: the bytes are not valid UTF-8");
  EXPECT_ERROR(read_with_ids(latin), InputError, "--encoding windows-1252");
  EXPECT_ERROR(read_with_ids(latin, {.encoding = "klingon"}), UsageError, "klingon");
  const std::string wide(
      "\xFF\xFE"
      "b\0 \0\xFC\0\n\0",
      10);
  EXPECT_THAT(texts_of(read_with_ids(wide, {.encoding = "windows-1252"}).names),
              ElementsAre("b", "ü"));
}

TEST(Formats, LinesAndLettersMayStraddleBlocks) {
  std::string text = "source,target\r\n";
  for (int i = 0; i < 120'000; ++i) text += "\"ü\",é€\r\n";
  EXPECT_THAT(links_of(read_with_ids(text)), ElementsAre("ü - é€ 120000"));
  EXPECT_ERROR(read_with_ids(text + "a,\xFF"), InputError, "line 120002");
}

}  // namespace
}  // namespace tiecast::test
