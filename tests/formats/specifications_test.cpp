// What the formats allow beyond the usual files.

#include "tests/input/helpers.hpp"
#include "tiecast/table/workbook.hpp"

namespace tiecast::test {
namespace {

TEST(Specifications, RisMixesItsTwoAuthorTags) {
  const Dataset data = read_with_ids(
      "TY  - BOOK\nAU  - Adler,Ana\nA1  - Brandt,B.C.\nA1  - Sea Grant\nBT  - Tides\nER  - \n");
  EXPECT_THAT(texts_of(data.names), ElementsAre("Adler,Ana", "Brandt,B.C."));
  EXPECT_EQ(field_of(data, PaperField::title)[0], "Tides");
}

TEST(Specifications, BibtexInheritsAuthorsAndHasThreeFormsOfName) {
  const Dataset data = read_with_ids(sample("bibtex/inheritance.bib"));
  EXPECT_THAT(links_of(data),
              ElementsAre("Al Dunn II - Bo van Brandt 3",
                          "Lin, Xia (0000-0000-0000-001X) - Roy, Ana (0000-0000-0000-0028) 1"));
  EXPECT_THAT(data.corpus->years, ElementsAre(kNoYear, 2019, 2020, 2020));
}

TEST(Specifications, BibtexCrossReferencesHaveALimit) {
  std::string text = "@book{a, author = {" + std::string(1 << 20, ' ') + "Al}}\n";
  for (int i = 0; i < 100; ++i) text += "@inbook{b, crossref = {a}}\n";
  EXPECT_ERROR(read_with_ids(text), InputError, "cross-references expand beyond the limit");
}

TEST(Specifications, DblpPersonRecordsJoinAliases) {
  EXPECT_THAT(links_of(read_with_ids(sample("dblp/person.xml"))),
              ElementsAre("Bo Li - Ana Adler 2"));
  const std::string home =
      "<dblp><www key='homepages/3'><author>Bo Li 0002</author><author>Bo Li</author></www>"
      "<www key='tools/4'><author>Cy</author><author>Ana Adler</author></www><book/></dblp>";
  EXPECT_THAT(links_of(read_all({sample("dblp/person.xml"), home})),
              ElementsAre("Ana Adler - Bo Li 0002 2"));
}

TEST(Specifications, WebOfScienceTablesDateEarlyAccess) {
  for (const char* header :
       {"AU\tPY\tEA\tOI\n",
        "Authors\tPublication Year\tEarly Access Date\tORCIDs\tKeywords Plus\n"}) {
    const Dataset data =
        read_with_ids(header + std::string("Roy, Ana\t\tDEC 2021\tRoy, A/0000-0000-0000-0028\t\n"));
    EXPECT_EQ(data.corpus->years[0], 2021);
    EXPECT_EQ(data.names[0], "Roy, Ana (0000-0000-0000-0028)");
  }
}

TEST(Specifications, PubmedGroupsMayHoldCommas) {
  EXPECT_THAT(
      texts_of(read_with_ids("Authors,Journal/Book\n\"Adler A, Dunn D Jr; Section on Tides, Coral "
                             "Reefs, and Dunes; Roy BC.\",Coast\n")
                   .names),
      ElementsAre("Roy BC", "Adler A", "Dunn D Jr"));
}

TEST(Specifications, OpenAlexTablesOfEachGeneration) {
  const Dataset first = read_with_ids(
      "display_name,author_ids,author_names,author_institution_names\n"
      "Tides,https://openalex.org/A1|None|A9999999999,Al|None|Bo,North\n");
  EXPECT_THAT(links_of(first), ElementsAre("Bo - Al (A1) 1"));
  EXPECT_EQ(field_of(first, PaperField::title)[0], "Tides");
  const Dataset labelled =
      read_with_ids("Work ID,Title,Author,Year,Keyword\nW1,Tides,Al|Bo,2020,a|b\n");
  EXPECT_THAT(links_of(labelled), ElementsAre("Al - Bo 1"));
  EXPECT_EQ(field_of(labelled, PaperField::keywords)[0], "a + b");
}

TEST(Specifications, OpenAlexSaysWhereAuthorsAreMissing) {
  const TempDir dir;
  const std::string path = dir.write("works", R"([{"authorships": null},
      {"is_authors_truncated": true, "authorships": [{"author": null, "raw_author_name": "Al"},
       {"author": {"id": "A9999999999", "display_name": null}}]}])");
  std::string notes;
  const Context context{.on_note = [&](std::string_view note) { notes += note; }};
  EXPECT_THAT(texts_of(Input::read({.files = {path}}, context).dataset({}).names),
              ElementsAre("Al"));
  EXPECT_THAT(notes, HasSubstr("cut 1 paper"));
}

TEST(Specifications, PajekEscapesAndDrawingOptions) {
  EXPECT_THAT(
      links_of(read_with_ids("*Vertices 2\n1 \"&#352;a &amp; &#;\"\n*Edges\n1 2 h1 0 lphi 90\n")),
      ElementsAre("2 - Ša &amp; &#; 1"));
}

TEST(Specifications, KonectMixesTabsAndSpaces) {
  EXPECT_THAT(links_of(read_with_ids("% sym positive\n1 2\t3 900\n2\t3 1\t901\n3 4\t1 902\n")),
              ElementsAre("1 - 2 3", "2 - 3 1", "3 - 4 1"));
}

TEST(Specifications, GexfWeights) {
  EXPECT_THAT(links_of(read_with_ids(sample("gexf/attributes.gexf"))), ElementsAre("Al - Bo 5"));
  const std::string named =
      "<gexf><attributes class='edge'><attribute id='0' title='papers'/></attributes><node id='a'/>"
      "<node id='b'/><edge source='a' target='b' weight='9'/></gexf>";
  EXPECT_THAT(links_of(read_with_ids(named, {.columns = {.weight = "papers"}})),
              ElementsAre("a - b 1"));
}

TEST(Specifications, YedGroupsHaveTwoLabels) {
  EXPECT_THAT(
      texts_of(
          read_with_ids("<graphml><key id='d' for='node' yfiles.type='nodegraphics'/><node id='n'>"
                        "<data key='d'><NodeLabel>Al</NodeLabel><NodeLabel>Al</NodeLabel></data>"
                        "</node></graphml>")
              .names),
      ElementsAre("Al"));
}

TEST(Specifications, WorkbookEscapesNumbersAndPhonetics) {
  Workbook workbook("book");
  workbook.take({"xl/workbook.xml", blocks_of("<w><sheet name='a' id='1'/></w>")});
  workbook.take(
      {"xl/_rels/workbook.xml.rels", blocks_of("<r><Relationship Id='1' Target='s.xml'/></r>")});
  workbook.take(
      {"xl/s.xml",
       blocks_of("<s><row><c "
                 "t='inlineStr'><is><t>_x00D6_z_x005F_x0041__x</t><rPh><t>oz</t></rPh></is></c>"
                 "<c><v>5.7203908624E+10</v></c><c><v>0.5</v></c></row></s>")});
  Fields cells;
  SheetRows sheet = workbook.first_sheet({});
  ASSERT_TRUE(sheet.next(cells));
  EXPECT_THAT(cells, ElementsAre("Öz_x0041__x", "57203908624", "0.5"));
}

}  // namespace
}  // namespace tiecast::test
