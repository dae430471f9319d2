// A paper's fields, from each format, through merging, to a converted list.

#include "tests/input/helpers.hpp"
#include "tiecast/formats/bibliography/emails.hpp"
#include "tiecast/graph/citations.hpp"
#include "tiecast/methods/table.hpp"

namespace tiecast::test {
namespace {

struct FieldSample {
  const char* text;
  const char* id;
  const char* type;
  const char* references;
};

// Each has the abstract "Tides rise." and Ana Adler at the same address.
constexpr FieldSample kFieldSamples[] = {
    {"PT J\nAF Adler, Ana\nTI T\nDT Article\nAB Tides\n   rise.\nC1 [Adler, Ana] Univ Oslo, Oslo, "
     "Norway.\nEM ana@example.org\n"
     "CR Li B, 1990, J X, DOI 10.1002/(SICI)1>3.0.CO;2-9\n   Wu C, 2001\nUT WOS:1\nER\n",
     "WOS:1", "Article", "Li B, 1990, J X, DOI 10.1002/(SICI)1>3.0.CO;2-9 + Wu C, 2001"},
    {"AF\tTI\tDT\tAB\tC1\tCR\tUT\nAdler, Ana\tT\tArticle\tTides rise.\t[Adler, Ana] Univ Oslo, "
     "Oslo, Norway\tLi B, 1990; Wu C, 2001\tWOS:1\n",
     "WOS:1", "Article", "Li B, 1990 + Wu C, 2001"},
    {"Authors,Keywords Plus,Document Type,Abstract,Addresses,Cited References,UT (Unique WOS ID)\n"
     "Ana Adler,,Article,Tides rise.,\"[Ana Adler] Univ Oslo, Oslo, Norway\",Li B; Wu C,WOS:1\n",
     "WOS:1", "Article", "Li B + Wu C"},
    {"@article{ WOS:1,\nAuthor = {Adler, Ana}, Type = {{Review}}, Abstract = {{Tides\n   rise.}},\n"
     "Affiliation = {{Adler, Ana, Univ Oslo, Oslo, Norway.}},\nCited-References = {{Li B, 1990.\n  "
     " Wu C,\n   2001.}}}",
     "WOS:1", "Review", "Li B, 1990 + Wu C, 2001"},
    {"@ARTICLE{Adler2020, author={Adler, A.}, affiliation={Univ Oslo, Oslo, Norway}, "
     "abstract={Tides rise.},\n"
     "references={Li, B., (1990) X; Wu, C., (2001) Y}, document_type={Letter}}",
     "Adler2020", "Letter", "Li, B., (1990) X + Wu, C., (2001) Y"},
    {"Authors,Affiliations,Authors with affiliations,Abstract,References,Document Type,EID\n"
     "Adler A.,\"Univ Oslo, Oslo, Norway\",\"Adler A., Univ Oslo, Oslo, Norway\",Tides rise.,Li "
     "B.; Wu C.,Article,2-s2.0-1\n",
     "2-s2.0-1", "Article", "Li B. + Wu C."},
    {"TY  - JOUR\nAU  - Adler, A.\nAD  - Univ Oslo, Oslo, Norway\nAB  - Tides rise.\nM3  - "
     "Review\nDB  - Scopus\nID  - 7\n"
     "N1  - Cited By :3\nN1  - References: Li, B., (1990) X;\nWu, C., (2001) Y\nER  - \n",
     "7", "Review", "Li, B., (1990) X + Wu, C., (2001) Y"},
    {"PMID- 17\nAB  - Tides\n      rise.\nFAU - Adler, Ana\nAD  - Univ Oslo, Oslo, Norway. "
     "Electronic address: ana@univ.example.\n"
     "PT  - Journal Article\nPT  - Review\n",
     "17", "Journal Article; Review", ""},
    {R"({"id": "https://openalex.org/W1", "type": "article", "abstract_inverted_index": {"rise.": [1], "Tides": [0]},
         "referenced_works": ["https://openalex.org/W2", "https://openalex.org/W3"],
         "authorships": [{"raw_author_name": "Ana Adler", "raw_affiliation_strings": ["Univ Oslo, Oslo, Norway <ana@example.org>"]}]})",
     "W1", "article", "W2 + W3"},
    {"id,type,abstract,referenced_works,authorships.raw_author_name,authorships.raw_affiliation_"
     "strings\n"
     "https://openalex.org/W1,article,Tides "
     "rise.,https://openalex.org/W2|https://openalex.org/W3,Ana Adler,\"Univ Oslo, Oslo, "
     "Norway\"\n",
     "W1", "article", "W2 + W3"},
    {"Publication ID,Abstract,Publication Type,Authors,Authors (Raw Affiliation)\npub.1,Tides "
     "rise.,Article,Ana Adler,\"Ana Adler (Univ Oslo, Oslo, Norway)\"\n",
     "pub.1", "Article", ""},
    {"paper,authors,type,abstract,references,addresses\np1,Ana Adler,essay,Tides rise.,p2; "
     "10.1/b,\"Univ Oslo, Oslo, Norway, e-mail: ana@example.org\"\n",
     "p1", "essay", "p2 + 10.1/b"},
    {"paper,author,type,abstract,references,address\np1,Ana Adler,essay,Tides rise.,p2; "
     "10.1/b,\"Univ Oslo, Oslo, Norway\"\n",
     "p1", "essay", "p2 + 10.1/b"},
};

Dataset after_conversion(const Texts& files, const std::string& name = "out.csv") {
  const TempDir dir;
  Texts arguments = {"convert", "-o", dir.path(name)};
  for (const std::string& text : files)
    arguments.push_back(dir.write(std::to_string(arguments.size()), text));
  const Outcome outcome = run_tiecast(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return read_one(read_file(dir.path(name)));
}

TEST(PaperFields, EachFormatGivesThemAndAListKeepsThem) {
  for (const auto& [text, id, type, references] : kFieldSamples) {
    SCOPED_TRACE(text);
    const Dataset data = read_one(text);
    EXPECT_THAT(field_of(data, PaperField::source_ids), ElementsAre(id));
    EXPECT_THAT(field_of(data, PaperField::type), ElementsAre(type));
    EXPECT_THAT(field_of(data, PaperField::abstract), ElementsAre("Tides rise."));
    EXPECT_THAT(field_of(data, PaperField::addresses), ElementsAre("Univ Oslo, Oslo, Norway"));
    EXPECT_EQ(field_of(data, PaperField::references),
              *references == 0 ? Texts() : Texts{references});
    for (const char* name : {"out.csv", "out.xlsx"})
      EXPECT_EQ(contents_of(after_conversion({text}, name)), contents_of(data)) << name;
  }
}

TEST(PaperFields, FormatsWithoutAddresses) {
  const Dataset dblp = read_one(
      "<dblp><inproceedings key='conf/a'><author>Al "
      "Ek</author><cite>conf/b</cite><cite>...</cite></inproceedings></dblp>");
  EXPECT_THAT(contents_of(dblp), ::testing::IsSupersetOf({"inproceedings", "conf/a", "conf/b"}));
  EXPECT_THAT(field_of(dblp, PaperField::references), ElementsAre("conf/b"));
  const Dataset lens = read_one(
      "Lens ID,Publication Type,Author/s,Abstract,References\n000-1,book,Al Ek,Tides rise.,000-2; "
      "000-3\n");
  EXPECT_THAT(contents_of(lens),
              ::testing::IsSupersetOf({"000-1", "book", "Tides rise.", "000-2 + 000-3"}));
}

TEST(PaperFields, EmailAddressesGo) {
  for (const char* address :
       {"Univ Oslo, Norway. a.b@uio.example", "Univ Oslo, Norway <a@uio.example>",
        "Univ Oslo, Norway, Email: a@x.example, b@x.example.", "Univ Oslo, Norway {a, b}@x.example",
        "a@x.example, Univ Oslo, Norway", "Univ Oslo (a@x.example), Norway"}) {
    EXPECT_EQ(without_emails(address), "Univ Oslo, Norway") << address;
  }
  EXPECT_EQ(without_emails("Health@Home, Norway"), "Health@Home, Norway");
  const Dataset data =
      read_one("authors,institutions\nAl Ek; Bo Li,al@univ.example; North Univ bo@univ.example\n");
  EXPECT_THAT(field_of(data, PaperField::institutions), ElementsAre("", "North Univ"));
}

TEST(PaperFields, ReferencesResolveAfterMergingAndConversion) {
  const std::string first =
      "paper,year,authors,doi,abstract,references\na1,2000,Al Ek,10.1/a,Short.,\n"
      "a2,2001,Bo Li,,,b1; outside\na3,2002,Cy Wu,,,\"Ek A, 2000, DOI 10.1/A.; a2\"\n2,2003,Di "
      "Ng,,,a1; 1\n";
  const std::string second =
      "paper,year,authors,doi,abstract\nb1,2000,Al Ek,10.1/A,The longer one.\n";
  EXPECT_EQ(contents_of(read_all({first, second})), contents_of(read_all({second, first})));
  for (const Dataset& data : {read_all({first, second}), after_conversion({first, second})}) {
    const IdLists cited = cited_papers(*data.corpus);
    EXPECT_THAT(cited[1], ElementsAre(0));
    EXPECT_THAT(cited[2], ElementsAre(0, 1));
    EXPECT_THAT(cited[3], ElementsAre(0));
    EXPECT_EQ(field_of(data, PaperField::abstract)[0], "The longer one.");
  }
}

TEST(PaperFields, AnIdThatTwoPapersHaveNamesNeither) {
  const Dataset data =
      read_all({"paper,authors,references\n1,Al Ek,\n2,Bo Li,1\n", "paper,authors\n1,Cy Wu\n"});
  EXPECT_TRUE(cited_papers(*data.corpus).items().empty());
}

TEST(PaperFields, OnlyWantedOnesAreKeptAndNothingElseChanges) {
  Texts files;
  for (const FieldSample& each : kFieldSamples) files.emplace_back(each.text);
  for (const char* name :
       {"table/own.csv", "table/scopus.csv", "wos/records.txt", "ris/records.ris"})
    files.push_back(sample(name));
  const Dataset all = read_all(files);
  for (const FieldSet wanted :
       {FieldSet(), make_method("auto")->fields(), FieldSet{PaperField::abstract}}) {
    EXPECT_THAT(contents_of(read_all(files, {.fields = wanted})),
                ::testing::UnorderedElementsAreArray(contents_of(all, wanted)));
  }
}

TEST(PaperFields, SelectedPapersKeepTheirOwn) {
  const std::string header = "year,authors,keywords,abstract,addresses\n";
  const std::string second = "2001,Al; Bo,c; d,Two.,North Univ|South Univ;\n";
  Dataset data = read_one(header + "2000,Al; Bo,a; b,One.,East Univ; West Univ\n" + second);
  data = Dataset::from_papers(data.names, select_papers(*data.corpus, {false, true}), 100, {});
  EXPECT_EQ(contents_of(data), contents_of(read_one(header + second)));
}

}  // namespace
}  // namespace tiecast::test
