#include "tiecast/formats/bibliography/dialects.hpp"

#include <array>

namespace tiecast {
namespace {

constexpr std::array<std::pair<PaperField, std::string_view>, 6> kUsualExportKeys{
    {{PaperField::title, "title"},
     {PaperField::venue, "sourcetitle"},
     {PaperField::doi, "doi"},
     {PaperField::type, "documenttype"},
     {PaperField::abstract, "abstract"},
     {PaperField::references, "references"}}};

const std::array kDialects = {
    // Scopus
    Dialect{.marks = "eid authorswithaffiliations authorsid",
            .authors = "authors",
            .full_names = "authorfullnames",
            .ids = "authorsid authorids",
            .paper = "eid",
            .fields = {{PaperField::keywords, "authorkeywords indexkeywords"},
                       {PaperField::addresses, "authorswithaffiliations"}},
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
            .paper = "ut",
            .fields = {{PaperField::title, "ti"},
                       {PaperField::venue, "so"},
                       {PaperField::keywords, "de id"},
                       {PaperField::doi, "di"},
                       {PaperField::addresses, "c1"},
                       {PaperField::type, "dt"},
                       {PaperField::abstract, "ab"},
                       {PaperField::references, "cr"}},
            .style = NameStyle::surname_first,
            .layout = AddressLayout::bracketed,
            .quoting = false},
    // Web of Science, for Excel
    Dialect{.marks = "utuniquewosid keywordsplus",
            .authors = "authors",
            .full_names = "authorfullnames",
            .orcids = "orcids",
            .early_date = "earlyaccessdate",
            .paper = "utuniquewosid",
            .fields = {{PaperField::title, "articletitle"},
                       {PaperField::keywords, "authorkeywords keywordsplus"},
                       {PaperField::addresses, "addresses"},
                       {PaperField::references, "citedreferences"}},
            .layout = AddressLayout::bracketed},
    // OpenAlex
    Dialect{.marks = "authorshipsauthordisplayname authorshipsrawauthorname",
            .authors = "authorshipsauthordisplayname authorshipsrawauthorname",
            .ids = "authorshipsauthorid",
            .paper = "id",
            .fields = {{PaperField::title, "title displayname"},
                       {PaperField::venue, "primarylocationsourcedisplayname"},
                       {PaperField::keywords, "keywordsdisplayname"},
                       {PaperField::institutions,
                        "authorshipsinstitutionsdisplayname authorshipsinstitutions"},
                       {PaperField::countries, "authorshipscountries"},
                       {PaperField::type, "type"},
                       {PaperField::references, "referencedworks"},
                       {PaperField::addresses, "authorshipsrawaffiliationstrings"}},
            .separator = "|",
            .id_source = IdSource::openalex},
    // OpenAlex, before its columns were named by their paths
    Dialect{.marks = "authorinstitutionids authorinstitutionnames",
            .authors = "authornames",
            .ids = "authorids",
            .paper = "id",
            .fields = {{PaperField::title, "displayname title"},
                       {PaperField::venue, "primarylocationdisplayname hostvenuedisplayname"},
                       {PaperField::institutions, "authorinstitutionnames"},
                       {PaperField::type, "type"},
                       {PaperField::references, "referencedworks"}},
            .separator = "|",
            .id_source = IdSource::openalex},
    // Dimensions
    Dialect{.marks = "authorsrawaffiliation authorsaffiliations researchorganizationsstandardized",
            .authors = "authors",
            .year = "pubyear",
            .paper = "publicationid",
            .fields = {{PaperField::keywords, "meshterms"},
                       {PaperField::addresses, "authorsaffiliations authorsrawaffiliation"},
                       {PaperField::countries,
                        "countryofstandardizedresearchorganization countryofresearchorganization"},
                       {PaperField::type, "documenttype publicationtype"},
                       {PaperField::references, "citedreferences"}},
            .layout = AddressLayout::parenthesised},
    // Lens
    Dialect{.marks = "lensid",
            .authors = "authors",
            .paper = "lensid",
            .fields = {{PaperField::keywords, "keywords fieldsofstudy"},
                       {PaperField::type, "publicationtype"}},
            .name_prefix = "null "},
    // IEEE Xplore
    Dialect{.marks = "dateaddedtoxplore ieeeterms",
            .authors = "authors",
            .fields = {{PaperField::title, "documenttitle"},
                       {PaperField::venue, "publicationtitle"},
                       {PaperField::keywords, "authorkeywords ieeeterms"},
                       {PaperField::addresses, "authoraffiliations"},
                       {PaperField::type, "documentidentifier"}}},
    // PubMed
    Dialect{.marks = "journalbook nihmsid",
            .authors = "authors",
            .paper = "pmid",
            .fields = {{PaperField::venue, "journalbook"}},
            .separator = ",",
            .style = NameStyle::surname_first},
    // Zotero
    Dialect{.marks = "manualtags abstractnote",
            .authors = "author",
            .paper = "key",
            .fields = {{PaperField::venue, "publicationtitle conferencename"},
                       {PaperField::keywords, "manualtags automatictags"},
                       {PaperField::type, "itemtype"},
                       {PaperField::abstract, "abstractnote"},
                       {PaperField::references, ""}}},
    // Users' own tables
    Dialect{.authors = "authors author authornames authorname authorlist authorfullnames byline "
                       "creators firstauthor leadauthor coauthors",
            .ids = "authorids authorid",
            .year = "year publicationyear pubyear yearpublished date publicationdate pubdate "
                    "published",
            .style = NameStyle::own},
};

}  // namespace

std::string_view Dialect::keys_of(PaperField field) const {
  if (style == NameStyle::own) return spec_of(field).keys;
  for (const auto& [known, keys] : fields) {
    if (known == field) return keys;
  }
  for (const auto& [known, keys] : kUsualExportKeys) {
    if (known == field) return keys;
  }
  return {};
}

const Dialect& dialect_of(const Header& header) {
  for (const Dialect& dialect : kDialects) {
    if (header.find(dialect.marks) != kNoColumn && header.find(dialect.authors) != kNoColumn) {
      return dialect;
    }
  }
  return kDialects.back();
}

}  // namespace tiecast
