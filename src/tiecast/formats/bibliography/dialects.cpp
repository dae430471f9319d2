#include "tiecast/formats/bibliography/dialects.hpp"

#include <array>

namespace tiecast {
namespace {

constexpr std::array kDialects = {
    // Scopus
    Dialect{.marks = "eid authorswithaffiliations authorsid",
            .authors = "authors",
            .full_names = "authorfullnames",
            .ids = "authorsid authorids",
            .keywords = "authorkeywords indexkeywords",
            .addresses = "authorswithaffiliations",
            .commas = true,
            .style = NameStyle::surname_first,
            .id_source = IdSource::scopus,
            .layout = AddressLayout::scopus,
            .ragged = true},
    // Web of Science, tab-separated
    Dialect{.marks = "au af",
            .authors = "au af",
            .full_names = "af",
            .orcids = "oi",
            .year = "py",
            .early_date = "ea",
            .title = "ti",
            .venue = "so",
            .keywords = "de id",
            .doi = "di",
            .addresses = "c1",
            .style = NameStyle::surname_first,
            .layout = AddressLayout::bracketed,
            .quoting = false},
    // Web of Science, for Excel
    Dialect{.marks = "utuniquewosid keywordsplus",
            .authors = "authors",
            .full_names = "authorfullnames",
            .orcids = "orcids",
            .early_date = "earlyaccessdate",
            .title = "articletitle",
            .keywords = "authorkeywords keywordsplus",
            .addresses = "addresses",
            .layout = AddressLayout::bracketed},
    // OpenAlex
    Dialect{.marks = "authorshipsauthordisplayname authorshipsrawauthorname",
            .authors = "authorshipsauthordisplayname authorshipsrawauthorname",
            .ids = "authorshipsauthorid",
            .title = "title displayname",
            .venue = "primarylocationsourcedisplayname",
            .keywords = "keywordsdisplayname",
            .institutions = "authorshipsinstitutionsdisplayname authorshipsinstitutions",
            .countries = "authorshipscountries",
            .separator = "|",
            .id_source = IdSource::openalex},
    // OpenAlex, before its columns were named by their paths
    Dialect{.marks = "authorinstitutionids authorinstitutionnames",
            .authors = "authornames",
            .ids = "authorids",
            .title = "displayname title",
            .venue = "primarylocationdisplayname hostvenuedisplayname",
            .institutions = "authorinstitutionnames",
            .separator = "|",
            .id_source = IdSource::openalex},
    // Dimensions
    Dialect{.marks = "authorsrawaffiliation authorsaffiliations researchorganizationsstandardized",
            .authors = "authors",
            .year = "pubyear",
            .keywords = "meshterms",
            .addresses = "authorsaffiliations authorsrawaffiliation",
            .countries = "countryofstandardizedresearchorganization countryofresearchorganization",
            .layout = AddressLayout::parenthesised},
    // Lens
    Dialect{.marks = "lensid",
            .authors = "authors",
            .keywords = "keywords fieldsofstudy",
            .name_prefix = "null "},
    // IEEE Xplore
    Dialect{.marks = "dateaddedtoxplore ieeeterms",
            .authors = "authors",
            .title = "documenttitle",
            .venue = "publicationtitle",
            .keywords = "authorkeywords ieeeterms",
            .addresses = "authoraffiliations"},
    // PubMed
    Dialect{.marks = "journalbook nihmsid",
            .authors = "authors",
            .venue = "journalbook",
            .separator = ",",
            .style = NameStyle::surname_first},
    // Zotero
    Dialect{.marks = "manualtags abstractnote",
            .authors = "author",
            .venue = "publicationtitle conferencename",
            .keywords = "manualtags automatictags"},
    // Users' own tables
    Dialect{.authors = "authors author authornames authorname authorlist authorfullnames byline "
                       "creators firstauthor leadauthor coauthors",
            .ids = "authorids authorid",
            .year = "year publicationyear pubyear yearpublished date publicationdate pubdate "
                    "published",
            .title = "title papertitle articletitle documenttitle",
            .venue = "venue journal sourcetitle conference booktitle publicationtitle source",
            .keywords = "keywords keyword authorkeywords tags",
            .addresses = "affiliations affiliation addresses address",
            .institutions = "institutions institution organizations organization organisation",
            .countries = "countries country",
            .style = NameStyle::own},
};

}  // namespace

const Dialect& dialect_of(const Header& header) {
  for (const Dialect& dialect : kDialects) {
    if (header.find(dialect.marks) != kNoColumn && header.find(dialect.authors) != kNoColumn) {
      return dialect;
    }
  }
  return kDialects.back();
}

}  // namespace tiecast
