#include "tiecast/formats/bibliography/orcids.hpp"

#include "tests/input/helpers.hpp"

namespace tiecast::test {
namespace {

/// A MEDLINE record. A name may be followed by "/" and the end of an ORCID.
std::string medline_of(const Texts& authors, int year = 2020) {
  std::string text = fmt::format("PMID- 1\nDP  - {}\n", year);
  for (const std::string& author : authors) {
    const std::size_t slash = author.find('/');
    text += "FAU - " + author.substr(0, slash) + '\n';
    if (slash != std::string::npos)
      text += "AUID- ORCID: 0000-0000-0000-" + author.substr(slash + 1) + '\n';
  }
  return text;
}

TEST(Orcids, HaveOneSpellingAndACheckDigit) {
  EXPECT_EQ(plain_orcid("https://orcid.org/0000000218250097"), "0000-0002-1825-0097");
  EXPECT_EQ(plain_orcid("0000-0000-0000-001x"), "0000-0000-0000-001X");
  EXPECT_EQ(plain_orcid("0000-0002-1825-0079"), "");
  EXPECT_EQ(plain_orcid("0000-0002-1825"), "");
}

TEST(Orcids, JoinChangedNamesAndPartNamesakes) {
  EXPECT_THAT(
      texts_of(with_ids(read_all({sample("wos/orcids.txt"), sample("pubmed/orcids.txt")})).names),
      ElementsAre("Costa, C", "Dunn, Di", "Wang, Yu", "Wang, Yan", "Lin, Xia (0000-0000-0000-001X)",
                  "Lin, Xia (0000-0000-0000-0060)", "Adler-Roy, Ana (0000-0000-0000-0028)"));
}

TEST(Orcids, PapersWithoutOneStayWithTheirAuthor) {
  EXPECT_THAT(
      links_of(read_with_ids(medline_of({"Roy, Ana/0028", "Bo"}) + medline_of({"Roy, Ana", "Bo"}) +
                             medline_of({"Roy, A", "Bo"}) + medline_of({"Roy, Ana B", "Bo"}))),
      ElementsAre("Bo - Roy, Ana B (0000-0000-0000-0028) 4"));
  // Between namesakes, co-authors decide.
  EXPECT_THAT(
      links_of(read_with_ids(medline_of({"Roy, Ana/0028", "Bo"}) +
                             medline_of({"Roy, Ana/0036", "Cy"}) + medline_of({"Roy, Ana", "Cy"}))),
      ElementsAre("Bo - Roy, Ana (0000-0000-0000-0028) 1",
                  "Cy - Roy, Ana (0000-0000-0000-0036) 2"));
}

TEST(Orcids, MisplacedOnesAreIgnored) {
  for (const std::string& text : {medline_of({"Roy, Al/0028", "Roy, Ana/0028"}),
                                  medline_of({"Roy, Al/0028"}) + medline_of({"Dunn, Di/0028"})}) {
    EXPECT_THAT(texts_of(read_with_ids(text).names),
                ElementsAre("Roy, Al", ::testing::Not(HasSubstr("0028"))));
  }
}

TEST(Orcids, GiveWayToADatabasesIdsOnTheirOwnSideOnly) {
  const Input input = input_of({medline_of({"Roy, Ana/0028", "Dunn, Di"}),
                                "Authors,Author(s) ID,Year\nRoy A.; Dunn D.,1;2,2021\n"});
  EXPECT_THAT(links_of(with_ids(input.dataset({}))), ElementsAre("Dunn, Di (2) - Roy, Ana (1) 2"));
  EXPECT_THAT(texts_of(with_ids(input.split_by_year(2020, 1, {}).training).names),
              ElementsAre("Dunn, Di", "Roy, Ana (0000-0000-0000-0028)"));
}

TEST(Orcids, ATestPaperFindsItsAuthorWithOrWithoutOne) {
  const Periods periods = input_of({medline_of({"Roy, Ana/0028", "Dunn, Di"}) +
                                    medline_of({"Roy, Ana", "Dunn, Di/0036"}, 2021)})
                              .split_by_year(2020, 1, {});
  EXPECT_THAT(periods.training_id, ElementsAre(0, 1));
}

}  // namespace
}  // namespace tiecast::test
