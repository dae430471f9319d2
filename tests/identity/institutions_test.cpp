#include "tests/input/helpers.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/identity/institution_lookup.hpp"

namespace tiecast::test {
namespace {

/// One paper for each address. Their authors differ, unless an address starts with "[Name]".
std::string papers_at(const Texts& addresses, const std::string& column = "addresses") {
  std::string text = "year,authors," + column + '\n';
  for (int year = 2000; std::string_view address : addresses) {
    const std::string author = address.starts_with('[')
                                   ? std::string(take_until(address, ']').substr(1))
                                   : fmt::format("Author {}", year);
    text += fmt::format("{},{},\"{}\"\n", year++, author, address);
  }
  return text;
}

Texts places_in(const Texts& addresses, PaperField field = PaperField::institutions) {
  return field_of(read_one(papers_at(addresses)), field);
}

TEST(Institutions, AreFoundWhereverTheAddressPutsThem) {
  for (const auto& [address, institution, department] : std::vector<std::array<std::string, 3>>{
           {"NTU, Inst Archaeol, 3 Long Sq, Leeds LS1 0PY, England", "NTU", "Inst Archaeol, NTU"},
           {"Department of Art, University of Oslo, Norway", "University of Oslo",
            "Department of Art, University of Oslo"},
           {"Univ Leeds, Univ Rd, Leeds LS1 7RH, England", "Univ Leeds", ""},
           {"Tide Works, Inc., Boston, MA 02115 USA", "Tide Works, Inc.", ""},
           {"Inst Archaeol, Denpasar 80223, Indonesia", "Inst Archaeol, Denpasar", ""},
           {"12 West St, Sheffield S1 4ET, S Yorkshire, England", "", ""}}) {
    const Texts both = {address, "Dept Law, Univ Rio, Brazil"};
    EXPECT_EQ(places_in(both)[0], institution);
    EXPECT_EQ(places_in(both, PaperField::departments)[0], department);
  }
}

TEST(Institutions, VariantsJoinOnEvidence) {
  for (const Texts& addresses : std::vector<Texts>{
           {"Univ Oslo, Oslo, Norway", "The University of Oslo"},
           {"Univ Penn, Philadelphia, PA USA", "University of Pennsylvania, Philadelphia, PA"},
           {"[Al Ek] ULB, Belgium", "[Al Ek] Université Libre de Bruxelles, Belgium"},
           {"ULB", "Université Libre de Bruxelles (ULB)"},
           {"Karl Univ Tuebingen, Tubingen, Germany", "Karl Univ Tübingen, Tübingen, Germany"},
           {"Univ South Wales UNISW, Newport, Wales", "Univ South Wales, Newport, Wales"},
           {"Univ Calgary, Calgary, Canada", "Univ Calgary, 2500 Univ Dr NW, Calgary, Canada",
            "Univ Calgary, Univ Cad 37, Calgary, Canada"},
           {"Tide University, G. C., Tehran, Iran", "Tide University G. C., Iran", "Tide Univ"},
           {"Univ Kiel, Kiel, Germany", "Kiel Univ, D-24118 Kiel, Germany"},
           {"Univ Calif Davis, Davis, CA USA", "University of California, Davis, CA, USA"},
           {"Univ Ely, Kings Coll, Ely, England", "Univ Ely, Ely, England",
            "Queens Coll, Ely, England", "Univ Ely Sch Med, Ely, England"}}) {
    const Texts found = places_in(addresses);
    EXPECT_THAT(found, ::testing::Each(found[0])) << addresses[0];
  }
}

TEST(Institutions, AreFoundByTheNamesThatPeopleType) {
  Interner names;
  for (const char* name :
       {"UCL", "University College London", "York University - Canada", "University of York - UK"})
    names.intern(name);
  EXPECT_THAT(find_institution("UCL", names), ElementsAre(0, 1));
  EXPECT_THAT(find_institution("University of York", names), ElementsAre(3));
  names.intern("Oxford Archaeol");
  const std::uint32_t university = names.intern("University of Oxford");
  EXPECT_THAT(find_institution("Oxford", names), ElementsAre(university));
  names.intern("Université Catholique de Louvain");
  EXPECT_THROW(find_institution("UCL", names), InputError);
}

TEST(Institutions, LookalikesStayApart) {
  for (const Texts& addresses : std::vector<Texts>{
           {"Univ York, York, England", "York Univ, Toronto, ON, Canada"},
           {"Northeastern Univ, Boston, MA USA", "Northeastern Univ, Shenyang, China"},
           {"University of California, Davis, USA", "University of California, Irvine, USA"},
           {"[Al Ek] Univ Vienna, Vienna, Austria", "[Al Ek] Med Univ Vienna, Vienna, Austria"},
           {"Nanjing Univ, Nanjing, China", "Nanjing Univ Sci & Technol, Nanjing, China"},
           {"ULB, Belgium", "Université Libre de Bruxelles, Belgium"}}) {
    const Texts found = places_in(addresses);
    EXPECT_NE(found[0], found[1]);
  }
}

TEST(Institutions, AColumnMayHoldNamesAddressesOrTheAuthor) {
  const Texts cells = {"National Institute of Optics, Tides and Sound",
                       "Dept. of Art, Oslo Univ., Norway", "[Al Ek]Al Ek"};
  EXPECT_THAT(field_of(read_one(papers_at(cells, "institutions")), PaperField::institutions),
              ElementsAre(cells[0], "Oslo Univ.", ""));
}

TEST(Institutions, TheSourcesUnifiedNamesAndIdsDecide) {
  const Dataset wos = read_one(
      "PT J\nAF Ek, Al\n   Li, Bo\nC1 [Ek, Al] UCL, Inst Archaeol, London, England.\n"
      "   [Li, Bo] Univ Wisconsin, Milwaukee, WI USA.\nC3 University of London; University College "
      "London; University of\n   Wisconsin System; University of Wisconsin Madison; University of "
      "Wisconsin Milwaukee\nER\n");
  EXPECT_THAT(field_of(wos, PaperField::institutions),
              ElementsAre("University College London", "University of Wisconsin Milwaukee"));
  const Dataset openalex = read_one(R"({"authorships": [
      {"raw_author_name": "Al Ek", "institutions": [{"id": "I1", "display_name": "Health Ministry", "country_code": "PE"}]},
      {"raw_author_name": "Bo Li", "institutions": [{"id": "I2", "display_name": "Health Ministry", "country_code": "IN"}]}]})");
  EXPECT_THAT(field_of(openalex, PaperField::institutions),
              ElementsAre("Health Ministry", "Health Ministry (India)"));
}

TEST(Institutions, CountriesComeFromNamesCodesAndStates) {
  for (const auto& [ending, country] :
       std::vector<std::pair<std::string, std::string>>{{"Bonn, DE", "Germany"},
                                                        {"Newark, DE", "United States"},
                                                        {"Toronto, CA", "Canada"},
                                                        {"Windsor, ON, CA", "Canada"},
                                                        {"Stanford, CA", "United States"},
                                                        {"Delhi, IN", "India"},
                                                        {"Perth, WA", "Australia"},
                                                        {"Seattle, WA", "United States"},
                                                        {"Aarhus, DNK", "Denmark"},
                                                        {"Atlanta, Georgia", "United States"},
                                                        {"Tbilisi, Georgia", "Georgia"},
                                                        {"Brussels, Belgium 1050", "Belgium"}}) {
    EXPECT_THAT(places_in({"Tide Univ, " + ending}, PaperField::countries), ElementsAre(country))
        << ending;
  }
  // The other addresses show what an ending means.
  EXPECT_EQ(places_in({"Tide Univ, Agra, IN", "Tide Univ, Agra, India"}, PaperField::countries)[0],
            "India");
  EXPECT_EQ(places_in({"Tide Univ, Oshawa, CA", "Univ Oslo, Oslo, NO"}, PaperField::countries)[0],
            "Canada");
}

TEST(Institutions, TheTestSideIsNoEvidence) {
  const Texts addresses = {"ULB", "Université Libre de Bruxelles",
                           "Université Libre de Bruxelles (ULB)"};
  const Periods periods = input_of({papers_at(addresses)}).split_by_year(2001, 1, {});
  EXPECT_THAT(field_of(periods.training, PaperField::institutions),
              ElementsAre(addresses[0], addresses[1]));
}

}  // namespace
}  // namespace tiecast::test
