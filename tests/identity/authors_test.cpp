#include "tests/input/helpers.hpp"

namespace tiecast::test {
namespace {

NodeId people_among(const Texts& bylines) {
  return read_one(table_of(bylines)).author_count();
}

TEST(Authors, SpellingsOfOneNameMerge) {
  for (const Texts& names : std::vector<Texts>{
           {"Jörg T. Möbius", "MOBIUS, JORG T", "Jo\u0308rg  T Mo\u0308bius", "möbius, jörg t."},
           {"Łukasz O’Søren", "Lukasz O'Soren", "OSoren, Lukasz"},
           {"Pereira, JCR", "J.C.R. Pereira", "PEREIRA, JCR", "Pereira, J. C. R."},
           {"Robert E. Lucas, Jr.", "Lucas, Robert E., Jr.", "Lucas Jr., Robert E",
            "Robert E Lucas Jr"},
           {"Xiao-Ming Li", "Li, Xiaoming"},
           {"Bo van Brandt", "van Brandt, Bo"},
           {"Иван Петров", "ПЕТРОВ, ИВАН"}}) {
    EXPECT_EQ(people_among(names), 1) << names[0];
    EXPECT_EQ(read_one(table_of(names), {.exact_names = true}).author_count(), names.size());
  }
}

TEST(Authors, DifferentNamesStayApartDespiteASharedCoauthor) {
  for (const auto& [a, b] :
       std::vector<std::pair<std::string, std::string>>{{"Li Jin", "Jin Li"},
                                                        {"Jana Möbius", "Jan Möbius"},
                                                        {"Xiao Li", "Xiao Ming Li"},
                                                        {"Jian Gao", "Jiang Ao"},
                                                        {"Yu-An Chen", "Yuan Chen"},
                                                        {"John A. Smith", "John B. Smith"},
                                                        {"Al Dunn Jr.", "Al Dunn Sr."},
                                                        {"Wei Chen 0001", "Wei Chen 0002"},
                                                        {"Adler A.", "Adler B.A."},
                                                        {"王 伟", "王 薇"},
                                                        {"राम शर्मा", "रमा शर्मा"}}) {
    EXPECT_EQ(people_among({a + "; Cy Costa", b + "; Cy Costa"}), 3) << a;
  }
  EXPECT_EQ(people_among({"Wang, Yu", "WANG, YU", "Wang, Y.U."}), 2);
}

TEST(Authors, InitialsJoinAFullNameOnlyOnEvidence) {
  EXPECT_EQ(people_among({"Ana Adler; Bo Brandt", "A. Adler; Cy Costa"}), 4);
  EXPECT_THAT(links_of(read_one(table_of({"Ana Adler; Bo Brandt", "Adler, A; Brandt, B"}))),
              ElementsAre("Ana Adler - Bo Brandt 2"));
  // No one is their own co-author.
  EXPECT_EQ(people_among({"Ana Adler; A. Adler; Bo Brandt"}), 3);
  // The evidence fits both.
  EXPECT_EQ(people_among({"Ana Adler; Bo Brandt", "Axel Adler; Bo Brandt", "A. Adler; Bo Brandt"}),
            4);
}

TEST(Authors, AmbiguousInitialsAreSettledPaperByPaper) {
  EXPECT_THAT(links_of(read_one(table_of({"Ana Adler; Bo", "Axel Adler; Cy", "A. Adler; Bo",
                                          "A. Adler; Cy", "A. Adler; Di"}))),
              ElementsAre("Bo - Ana Adler 2", "Cy - Axel Adler 2", "Di - A. Adler 1"));
}

TEST(Authors, IdsDecide) {
  const std::string scopus =
      "Authors,Author full names,EID\nx,\"Lin, Xia (1); Lin, Xia (2); Roy, Ana "
      "(3)\",a\nx,\"Adler-Roy, Ana (3)\",b\n";
  EXPECT_THAT(texts_of(read_one(scopus).names),
              ElementsAre("Lin, Xia (#1)", "Lin, Xia (#2)", "Adler-Roy, Ana"));
  // A name without an id, or with another database's, joins its only holder.
  const std::string openalex =
      "authorships.author.display_name,authorships.author.id\nAna Roy|Xia Lin,A7|A8\n";
  EXPECT_THAT(texts_of(with_ids(read_all({scopus, openalex, table_of({"Ana Roy"})})).names),
              ElementsAre("Lin, Xia (1)", "Lin, Xia (2)", "Xia Lin (A8)", "Adler-Roy, Ana (A7)"));
}

TEST(Authors, GroupsAreNotPeople) {
  EXPECT_THAT(texts_of(read_one(table_of({"Ana Adler; The Tide Consortium; et al.; ATLAS "
                                          "Collaboration; Leon Council; Anonymous"}))
                           .names),
              ElementsAre("Ana Adler", "Leon Council"));
}

TEST(Authors, DuplicatesCountOnce) {
  const auto papers = [](const std::string& rows, bool keep = false) {
    return read_one("year,authors,title,doi\n" + rows, {.keep_duplicates = keep})
        .corpus->paper_count();
  };
  const std::string by_doi = "2019,Ana; Bo,Tides,10.1/A\n2020,Ana,Other,https://doi.org/10.1/a\n";
  EXPECT_EQ(papers(by_doi), 1);
  EXPECT_EQ(papers(by_doi, true), 2);
  EXPECT_EQ(papers("2019,Ana Adler; Bo,Tides: a view,10.1/a\n2019,Bo; A. Adler,TIDES - A VIEW.,\n"),
            1);
  EXPECT_EQ(papers("2019,Ana,Editorial,10.1/a\n2019,Ana,Editorial,10.1/b\n"), 2);
  EXPECT_EQ(
      papers("2019,Ana Adler,Editorial,\n2019,Axel Adler,Editorial,\n2020,Ana Adler,Editorial,\n"),
      3);
  EXPECT_EQ(papers("2019,Ana; Bo,,NA\n2019,Ana; Bo,,NA\n"), 2);
}

TEST(Authors, ADuplicateFillsInWhatTheKeptRecordLacks) {
  const Dataset data =
      read_one("year,authors,doi,keywords\n2020,Ana; Bo,10.1/a,\n2019,Ana,10.1/a,tides\n");
  EXPECT_EQ(field_of(data, PaperField::keywords)[0], "tides");
  EXPECT_EQ(data.corpus->years[0], 2019);
  EXPECT_EQ(data.author_count(), 2);
}

TEST(Authors, ThesaurusAndListOfMerges) {
  const TempDir dir;
  const InputOptions options{
      .thesaurus =
          dir.write("thesaurus.txt", "label\treplace by\nroy, ana\tAna Adler\ndunn, di\t\n"),
      .list_merges = [&](const Table& merges) {
        write_csv(dir.path("merges.csv"), [&](TableSink& sink) { merges.write("merges", sink); });
      }};
  const Dataset data = read_one(
      table_of({"Ana Roy; Bo Brandt; Di Dunn", "Ana Adler; B. Brandt", "ANA ADLER"}), options);
  EXPECT_THAT(links_of(data), ElementsAre("Ana Adler - Bo Brandt 2"));
  EXPECT_EQ(read_file(dir.path("merges.csv")),
            "what,item,becomes\nevidence,B. Brandt,Bo Brandt\nnot a person,Di Dunn,\nsame name,ANA "
            "ADLER,Ana Adler\n"
            "thesaurus,Ana Roy,Ana Adler\nthesaurus,Di Dunn,\n");
  EXPECT_THAT(
      links_of(read_one("1 3\n-1 4\n", {.thesaurus = dir.write("ids", "label,replace by\n1,2\n")})),
      ElementsAre("2 - 3 1", "4 - -1 1"));
  EXPECT_ERROR(read_one("a b\n", {.thesaurus = dir.write("loop", "label,replace by\na,b\nb,a\n")}),
               InputError, "circle");
}

TEST(Authors, Units) {
  const std::string text =
      "year,authors,institutions,countries\n2020,Ana; Bo,North|South; NORTH,DE; USA\n2021,Ana; "
      "Cy,North; East,Germany; England\n2021,Di,,\n";
  EXPECT_THAT(links_of(read_one(text, {.unit = "institution"})),
              ElementsAre("East - North 1", "North - South 1"));
  EXPECT_THAT(links_of(read_one(text, {.unit = "country"})),
              ElementsAre("Germany - United States 1", "Germany - United Kingdom 1"));
  EXPECT_THAT(input_of({text}, {.unit = "institution"}).split_by_year(2020, 1, {}).training_id,
              ElementsAre(kNoNode, 0));
  EXPECT_ERROR(read_one(table_of({"Ana"}), {.unit = "country"}), InputError, "needs affiliations");
}

TEST(Authors, IndexFindsNamesAsTyped) {
  const Dataset data = read_one(
      "source\ttarget\nEsther Duflo\tLin, Xia (101)\nLin, Xia (102)\tAdler A. (7)\nana\tAna\n");
  const AuthorIndex index(data);
  for (const auto& [typed, name] :
       std::vector<std::pair<std::string, std::string>>{{"Duflo, Esther", "Esther Duflo"},
                                                        {"esther duflo", "Esther Duflo"},
                                                        {"E. Duflo", "Esther Duflo"},
                                                        {"102", "Lin, Xia (102)"},
                                                        {"Xia Lin (101)", "Lin, Xia (101)"},
                                                        {"Adler A.", "Adler A. (7)"},
                                                        {"Ana Adler", "Adler A. (7)"},
                                                        {"ana", "ana"}}) {
    EXPECT_EQ(data.names[index.require(typed)], name);
  }
  EXPECT_EQ(index.find("E. Duflo"), kNoNode);
  EXPECT_EQ(index.find("Xia Lin"), kNoNode);
  EXPECT_ERROR(index.require("Xia Lin"), InputError, "\"Lin, Xia (101)\" or \"Lin, Xia (102)\"");
  EXPECT_ERROR(index.require("Ester Dufflo"), InputError, "Did you mean \"Esther Duflo\"?");
}

TEST(Authors, NodeTableAddsIsolatesAndAttributes) {
  const TempDir dir;
  const std::string papers = table_of({"Ana Adler; Bo Brandt"});
  const Dataset data =
      read_one(papers, {.nodes = dir.write("nodes.csv", sample("nodes/nodes.csv"))});
  EXPECT_THAT(texts_of(data.names), ElementsAre("Di Dunn", "Ana Adler", "Bo Brandt"));
  EXPECT_THAT(texts_of(data.attributes.column("age").values), ElementsAre("", "41.5", ""));
  EXPECT_THAT(links_of(data), ElementsAre("Ana Adler - Bo Brandt 1"));
  EXPECT_ERROR(read_one(papers, {.nodes = dir.write("twice", "id,x\nAna Adler,1\nAna Adler,2\n")}),
               InputError, "line 3");
  EXPECT_ERROR(read_one(papers, {.nodes = dir.write("other", "id,x\n1,1\n")}), InputError,
               "none of the authors");
}

TEST(Authors, PairsAndLists) {
  const TempDir dir;
  const AuthorIndex index(read_one(table_of({"Ana Adler; Bo Brandt; Cy Costa"})));
  const auto pairs = [&](const std::string& rows) {
    return read_pairs(dir.write("pairs", "Score,target,source\n" + rows), index, true, {}, {});
  };
  const PairTable table = pairs("-2,Cy Costa,\"Adler, Ana\"\n");
  EXPECT_THAT(table.pairs, ElementsAre(Pair{1, 0}));
  EXPECT_THAT(table.scores, ElementsAre(-2));
  EXPECT_ERROR(pairs("1,Cy Costa,Di Dunn\n"), InputError, "line 2: there is no author \"Di Dunn\"");
  EXPECT_ERROR(pairs("1,Cy Costa,cy costa\n"), InputError, "themselves");
  for (const char* list :
       {"Adler, Ana\n\nCy Costa\n", "name,city\n\"Adler, Ana\",Oslo\nCy Costa,Rio\n",
        "Ana Adler,Oslo\nCy Costa,Rio\n"}) {
    EXPECT_THAT(read_author_list(dir.write("list", list), index, {}, {}), ElementsAre(1, 0))
        << list;
  }
}

}  // namespace
}  // namespace tiecast::test
