// Columns, cells and exports that are laid out in other ways than tiecast's own.

#include "tests/input/helpers.hpp"

namespace tiecast::test {
namespace {

using ::testing::UnorderedElementsAreArray;

void expect_authors(const Texts& texts, const Texts& names, std::uint64_t links) {
  for (const std::string& text : texts) {
    const Dataset data = read_with_ids(text);
    EXPECT_THAT(texts_of(data.names), UnorderedElementsAreArray(names)) << text;
    EXPECT_EQ(data.graph.link_count(), links) << text;
  }
}

/// Tables with one cell each.
Texts one_cell_tables(const Texts& cells) {
  Texts tables;
  for (const std::string& cell : cells) {
    std::string quoted;
    for (const char c : cell) quoted += c == '"' ? "\"\"" : std::string(1, c);
    tables.push_back("title,authors\nTides,\"" + quoted + "\"\n");
  }
  return tables;
}

const Texts kThreeAuthors = {"Al Ek", "Bo Li", "Cy Wu"};

TEST(Layouts, AuthorsInSeveralColumns) {
  expect_authors(
      {"title,Author,Co-author 1,Co-author 2\nT,Al Ek,Bo Li,Cy Wu\n",
       "Author,Author.1,Author.2,Author.3\nAl Ek,Bo Li,Cy Wu,NA\n",
       "author_0,author_1,author_2\nAl Ek,Bo Li,Cy Wu\n",
       "1st author,2nd author,3rd author\nAl Ek,Bo Li,Cy Wu\n",
       "First author,Second author,Third author\nAl Ek,Bo Li,Cy Wu\n",
       "Last author,Other authors,First author\nCy Wu,Bo Li,Al Ek\n",
       "Authors,Co-authors\nAl Ek,Bo Li; Cy Wu\n", "Author,Co-author\nAl Ek,Bo Li; Cy Wu\n",
       "Autor 1,Autor 2,Autor 3\nAl Ek,Bo Li,Cy Wu\n",
       "title,author 1,author 2\nT,Al Ek,Bo Li; Cy Wu\n",
       "Authors,First author,Last author\nAl Ek; Bo Li; Cy Wu,Ek A,Wu C\n",
       "paper,author,last author\n1,Al Ek,FALSE\n1,Bo Li,no\n1,Cy Wu,1\n"},
      kThreeAuthors, 3);
}

TEST(Layouts, SurnameAndGivenNameApart) {
  expect_authors({"paper,author,first name\n1,Ek,Al\n1,Ek,Bo\n",
                  "title,Given name,Family name\nT,Al,Ek\nT,Bo,Ek\n",
                  "Titel,Nachname,Vorname\nT,Ek,Al\nT,Ek,Bo\n",
                  "title,surnames,first names\nT,Ek; Ek,Al; Bo\n",
                  "title,author1_fname,author1_lname,author2_fname,author2_lname\nT,Al,Ek,Bo,Ek\n",
                  "title,Last name 1,First name 1,Last name 2,First name 2\nT,Ek,Al,Ek,Bo\n"},
                 {"Ek, Al", "Ek, Bo"}, 1);
  expect_authors({"paper,author,first name\n1,Al Ek,Al\n1,Bo Ek,Bo\n",
                  "paper,author,first name,last name\n1,Al Ek,A,Ek\n1,Bo Ek,B,Ek\n"},
                 {"Al Ek", "Bo Ek"}, 1);
}

TEST(Layouts, TitlesInOtherWordsAndLanguages) {
  for (const std::string header :
       {"Authors,Titles,Published Year", "author_names,display_name,coverDate",
        "Autoren,Titel,Erscheinungsjahr", "AUTORES,TÍTULO,AÑO", "Auteur(s),Titre,Année",
        "Авторы,Название,Год", "作者,题名,年份", "著者,タイトル,発行年", "저자,논문명,발행연도",
        "Author-作者,Title-题名,Year-年"}) {
    const Dataset data = read_with_ids(header + "\nAl Ek; Bo Li,Tides,2020\n");
    EXPECT_THAT(contents_of(data),
                ElementsAre("Al Ek", "Bo Li", "Al Ek - Bo Li 1", "2020 0 1", "Tides"))
        << header;
  }
}

TEST(Layouts, AnIdMayBeTheAuthors) {
  EXPECT_THAT(links_of(read_with_ids("id,author,title\n7,Al,T\n8,Bo,T\n7,Al,U\n9,Bo,U\n")),
              ElementsAre("Al (7) - Bo (8) 1", "Al (7) - Bo (9) 1"));
}

TEST(Layouts, SeparatorsAndPrintedLists) {
  expect_authors(
      one_cell_tables(
          {"Al Ek / Bo Li / Cy Wu", "Al Ek/Bo Li/Cy Wu", "Al Ek；Bo Li、Cy Wu",
           "Al Ek，Bo Li，Cy Wu", "Al Ek · Bo Li · Cy Wu", "Al Ek, Bo Li und Cy Wu",
           "['Al Ek', \"Bo Li\", u'Cy Wu', None]", "('Al Ek', 'Bo Li', 'Cy Wu')",
           "['Al Ek' 'Bo Li' 'Cy Wu']", "[Al Ek, Bo Li, Cy Wu]",
           R"(["\u0041l Ek", "Bo Li", "Cy Wu", null])", R"(c("Al Ek", "Bo Li", NA, "Cy Wu"))",
           R"({"Al Ek","Bo Li","Cy Wu"})", "[Author('Al Ek'), Author('Bo Li'), Author('Cy Wu')]",
           "[{'name': 'Al Ek', 'affiliations': ['a, b']}, {'name': 'Bo Li'}, {'name': 'Cy Wu'}]",
           R"(list(name = c("Al Ek", "Bo Li", "Cy Wu"), rank = c(1, 2, 3)))"}),
      kThreeAuthors, 3);
  expect_authors(one_cell_tables({"[{'given': 'Al', 'family': 'Ek', 'sequence': 'first'}, "
                                  "{'name': 'Tidewatch', 'sequence': 'additional'}, "
                                  "{'given': 'Bo', 'family': 'Li'}]",
                                  "[['Ek', 'Al', ''], ['Li', 'Bo', '']]"}),
                 {"Ek, Al", "Li, Bo"}, 1);
  expect_authors(
      one_cell_tables({"[{'author': {'id': 'https://openalex.org/A1', 'display_name': 'Al'}}, "
                       "{'authorId': '2', 'name': 'Al'}]"}),
      {"Al (A1)", "Al (2)"}, 1);
  expect_authors(one_cell_tables({"Kumar a/l Raju; Bo Li"}), {"Kumar a/l Raju", "Bo Li"}, 1);
  const Dataset printed = read_with_ids("authors,keywords\nAl,\"['tides', 'a, b']\"\n");
  EXPECT_THAT(field_of(printed, PaperField::keywords), ElementsAre("tides + a, b"));
}

TEST(Layouts, EastAsianNames) {
  expect_authors(one_cell_tables({"李明；王伟华", "李明、王伟华", "李明,王伟华", "李明，王伟华",
                                  "李明 王伟华"}),
                 {"李明", "王伟华"}, 1);
  expect_authors(
      {"@book{a, author = {김민수, 이영희}}", "TY  - JOUR\nAU  - 김민수，이영희\nER  - \n"},
      {"김민수", "이영희"}, 1);
  for (const std::string text :
       {"authors\n남궁 민수\n남궁민수\n", "authors\n\"山田, 太郎\"\n山田 太郎\n山田太郎\n",
        "@book{a, author = {杨, 明伟}}\n@book{b, author = {杨明伟}}"})
    EXPECT_EQ(read_with_ids(text).author_count(), 1) << text;
  // Other rows show that commas part these two rare surnames.
  EXPECT_EQ(read_with_ids("authors\n\"李明,王伟,刘海\"\n\"仇大川,佟小河\"\n").graph.link_count(),
            4);
}

TEST(Layouts, NamesRunTogether) {
  const std::string rows =
      "\nT,1,DeHao ChenRichard DeFranciscoAna McBrandtYun DuÁlvaro Peña Jr.V. A. LeBlanc\n"
      "U,2,DeHao ChenAna McBrandt\n";
  expect_authors({"Item Title,Item DOI,Authors" + rows, "title,pages,authors" + rows},
                 {"DeHao Chen", "Richard DeFrancisco", "Ana McBrandt", "Yun Du", "Álvaro Peña Jr.",
                  "V. A. LeBlanc"},
                 15);
}

TEST(Layouts, MarksOnNames) {
  expect_authors(
      one_cell_tables(
          {"Al Ek, PhD, Bo Li, MD, MPH, Cy Wu, M.Sc.", "Al Ek, MD; Bo Li PhD; Cy Wu, RN",
           "Prof. Dr. Al Ek; Bo Li*; Cy Wu†", "Al Ek; NA; Bo Li; None; Cy Wu; #N/A",
           "Al Ek <al@example.org>, Bo Li, bo@example.org, Cy Wu (cy@example.org)",
           "Al Ek1,2; Bo Li2; Cy Wu3", "Al Ek1,2, Bo Li2, Cy Wu3", "Al Ek, Bo Li, Cy Wu…",
           "Al Ek MD; Bo Li MPH; Cy Wu", "Al Ek, Bo Li, Cy Wu, and 3 others",
           "Al Ek, Bo Li, ..., Cy Wu", "Al Ek; Bo Li; Cy Wu; Di Dunn (Ed.); Ed Eng, editor"}),
      kThreeAuthors, 3);
  expect_authors(one_cell_tables({"van Dijk, MD; Dunn, AB; Ek, Ed; Na"}),
                 {"van Dijk, MD", "Dunn, AB", "Ek, Ed", "Na"}, 6);
  expect_authors({"authors\nAl Ek\nBo Li; Cy Wu (Eds.)\n",
                  "TY  - BOOK\nAU  - Al Ek\nAU  - Li, Bo, Ed.\nAU  - Wu, Cy, ed\nER  - \n",
                  "@book{a, author = {{Al Ek} and {World Tide Forum} and {Tidewatch Labs}}}"},
                 {"Al Ek"}, 0);
  expect_authors({"AU,AF\n\"EK A\",\"EK, AL (57000000101)\"\n\"EK A\",\"EK, AL\"\n"},
                 {"EK, AL (57000000101)"}, 0);
}

TEST(Layouts, OneOddNameKeepsTheSeparator) {
  expect_authors({"authors\nAl Ek|Bo Li\nBo Li|Cy Wu\nDi; Dunn|Al Ek\n"},
                 {"Al Ek", "Bo Li", "Cy Wu", "Di; Dunn"}, 3);
  expect_authors(
      {"authors\nAl Ek|Bo Li\nBo Li|Cy Wu\nAl Ek; Cy Wu\n",
       "authors\nAl Ek / Bo Li\nBo Li / Cy Wu\nAl Ek; Cy Wu\n",
       "authors\nAl Ek; Bo Li\nBo Li; Cy Wu\nAl Ek | Cy Wu\n",
       "TY  - JOUR\nAU  - Al Ek, Bo Li, Cy Wu\nER  - \nTY  - JOUR\nAU  - Al Ek, Bo Li\nER  - \n"},
      kThreeAuthors, 3);
  expect_authors({"authors\n\"Al Ek, Bo Li\"\n\"Bo Li, Cy Wu\"\n\"Dunn, Di\"\n"},
                 {"Al Ek", "Bo Li", "Cy Wu", "Dunn, Di"}, 2);
  expect_authors({"authors\n\"Ek, A., Li, B., & Wu, C.\"\n\"Ek, A.\"\n"},
                 {"Ek, A.", "Li, B.", "Wu, C."}, 3);
  expect_authors({R"([{"authors": "Al Ek, Bo Li"}, {"authors": ["Bo Li", "Cy Wu"]}])"},
                 kThreeAuthors, 2);
  expect_authors({"TY  - JOUR\nAU  - Garcia Lopez, Ana Maria\nER  - \n"},
                 {"Garcia Lopez, Ana Maria"}, 0);
}

TEST(Layouts, MissingTargetsAndNoBreakSpaces) {
  const std::string links = "source,target,weight\nNA,Al Ek,2\nAl\u00A0Ek,b,1\nCy,NA,NA\nDi,NA,1\n";
  expect_authors({links}, {"NA", "Al Ek", "b", "Cy", "Di"}, 2);
  const TempDir dir;
  const std::string edges = dir.path("edges.csv");
  ASSERT_EQ(run_tiecast({"convert", dir.write("in", "NA b\n"), "-o", edges}).status, 0);
  EXPECT_THAT(links_of(read_with_ids(read_file(edges))), ElementsAre("b - NA 1"));
}

TEST(Layouts, NewFormatsHoldTheSameTwoPapers) {
  for (const std::string name :
       {"endnote/records.enw", "endnote/records.xml", "pubmed/records.xml", "refworks/records.txt",
        "cochrane/records.txt", "cnki/noteexpress.net", "cnki/records.txt", "json/crossref.json",
        "json/csl.json", "json/semantic-scholar.json", "xls/savedrecs.xls"}) {
    SCOPED_TRACE(name);
    const Dataset data = read_with_ids(sample(name));
    const AuthorIndex index(data);
    ASSERT_EQ(data.author_count(), 3);
    EXPECT_EQ(data.graph.degree(index.find("Ana Adler")), 2);
    EXPECT_EQ(data.graph.degree(index.find("Bo Brandt")), 1);
    EXPECT_EQ(data.graph.degree(index.find("Cy Cole")), 1);
    EXPECT_THAT(data.corpus->years, ElementsAre(2020, 2021));
    EXPECT_THAT(field_of(data, PaperField::title), ElementsAre("Tides in small basins", "Waves"));
    EXPECT_EQ(field_of(data, PaperField::venue)[0], "Sea Letters");
    EXPECT_EQ(field_of(data, PaperField::doi)[0], "10.5555/a");
    EXPECT_EQ(field_of(data, PaperField::keywords)[0], "tides + basins");
  }
  for (const std::string name : {"pubmed/records.xml", "json/crossref.json"})
    EXPECT_EQ(field_of(read_with_ids(sample(name)), PaperField::abstract)[0],
              "Small basins. Small tides.");
  EXPECT_EQ(field_of(read_with_ids(sample("pubmed/records.xml")), PaperField::references)[0], "12");
  EXPECT_EQ(field_of(read_with_ids(sample("xls/savedrecs.xls")), PaperField::venue)[1], "Möwe 海");
  EXPECT_ERROR(read_with_ids(sample("xls/savedrecs.xls").substr(0, 1000)), InputError, "damaged");
}

TEST(Layouts, AddressesOfEachSource) {
  const std::string ris = "TY  - JOUR\nTI  - T\nAU  - Ek, Al\n";
  for (const std::string& text :
       {sample("endnote/records.enw"), sample("endnote/records.xml"), sample("pubmed/records.xml"),
        sample("refworks/records.txt"), sample("cnki/noteexpress.net"), sample("cnki/records.txt"),
        sample("json/crossref.json"), sample("ris/embase.ris"),
        ris + "AD  - Univ Oslo, Oslo, Norway\nUniv Kiel,\nKiel, Germany\nER  - \n",
        ris + "C1  - Univ Oslo, Norway\nAU  - Li, Bo\nC1  - Univ Kiel, Germany\nER  -\n",
        ris + "AU  - Li, Bo\nAD  - Ek, Al: Univ Lyon, France\nM1  - (Eds.) A book\n"
              "M2  - Ek, Al: Univ Oslo, Oslo, Norway\nM2  - Li, Bo K.: Univ Kiel, Kiel, "
              "Germany\nER  -\n",
        std::string(
            "Author Names,Author Addresses\n\"Ek A., Li B.\",\"(Ek A.) Univ Oslo, Norway. , "
            "(Li B.) Univ Kiel, Germany.\"\n")}) {
    EXPECT_THAT(links_of(read_with_ids(text, {.unit = "country"})),
                ElementsAre("Norway - Germany 1"))
        << text;
  }
  EXPECT_THAT(field_of(read_with_ids(sample("ris/embase.ris")), PaperField::countries),
              ElementsAre("Norway", "Germany", "Norway"));
  const Dataset openalex = read_with_ids(sample("openalex/export.txt"));
  EXPECT_THAT(field_of(openalex, PaperField::countries), ElementsAre("Canada", "", "India"));
  EXPECT_THAT(texts_of(openalex.names),
              ElementsAre("Bo Brandt", "Cy Cole (A5000000003)", "Ana Adler (A5000000001)"));
}

TEST(Layouts, ExportsThatDrifted) {
  expect_authors({"Authors,EID\n\"A., Ek, Al; B.K., Li, Bo\",1\n\"A., Ek, Al\",2\n",
                  "C1  - 1\nAU  - Ek, Al\nAU  - Li, Bo\nTI  - T\nER  - \n",
                  "TY  - JOUR\nA1  - Ek, Al\nER  - \n\nC1  - Database: Embase\n\nSearch "
                  "Strategy:\n1 tide.ti.\n"
                  "TY  - JOUR\nA1  - Ek, Al\nA1  - Li, Bo\nER  - \nM3  - doi:10.5555/a\n",
                  "@ARTICLE{Ek,A2019,\nauthor={Ek, Al and Li, Bo},\n}"},
                 {"Ek, Al", "Li, Bo"}, 1);
  EXPECT_THAT(
      field_of(read_with_ids("TY  - JOUR\nAU  - Al Ek\nDO  - 10.1/a\nDOI - 10.1/a\nER  -\n"),
               PaperField::doi),
      ElementsAre("10.1/a"));
  const std::string dblp =
      "<dblpperson><r><article><author pid='1'>Al Ek</author><author pid='2'>Bo "
      "Li</author></article></r>"
      "<r><book><author pid='1'>Al B. Ek</author><author>Cy Wu</author></book></r></dblpperson>";
  expect_authors({dblp}, {"Al B. Ek", "Bo Li", "Cy Wu"}, 2);
  EXPECT_EQ(read_all({"authors\n\"Ek A., Li B.\"\n", "PMID- 1\nFAU - Ek, A\n"}).author_count(), 2);
  const Dataset dimensions = read_with_ids(
      "Authors,Authors Affiliations,Cited references\nAl,,[Ek; Li]|[]|J|1999;[Wu]|[]|K|2000\n");
  const std::string mapping =
      "Authors,Dimensions URL,Authors Affiliations - Country of Research organization\nAl,,Norway; "
      "Germany\n";
  EXPECT_THAT(links_of(read_with_ids(mapping, {.unit = "country"})),
              ElementsAre("Norway - Germany 1"));
  EXPECT_THAT(field_of(dimensions, PaperField::references),
              ElementsAre("[Ek, Li]|[]|J|1999 + [Wu]|[]|K|2000"));
}

TEST(Layouts, UnreadFormatsAreNamed) {
  for (const auto& [text, name] : std::vector<std::pair<std::string, std::string>>{
           {"Scopus\nEXPORT DATE: 1 May 2026\n\nEk A.\n", "Scopus's plain text"},
           {"# Al\nBo 2\nCy\n# Bo\nCy 1\n", "LGL"},
           {"graph g {\na -- b\n}\n", "DOT"},
           {"<html><table><tr><td>Authors</td></tr></table></html>", "save it as xlsx"},
           {"%PDF-1.7\n", "a PDF document"}}) {
    EXPECT_ERROR(read_with_ids(text), InputError, name);
  }
  EXPECT_EQ(read_with_ids("# links\n1 2\n2 3\n").graph.link_count(), 2);
}

}  // namespace
}  // namespace tiecast::test
