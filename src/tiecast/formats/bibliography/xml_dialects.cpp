#include "tiecast/formats/bibliography/xml_dialects.hpp"

#include <array>

namespace tiecast {
namespace {

const std::array kXmlDialects = {
    XmlDialect{
        .format = "pubmed",
        .title = "PubMed XML",
        .fits =
            [](const Opening& o) {
              return o.is_xml("PubmedArticle") || o.is_xml("PubmedBookArticle") ||
                     o.is_xml("MedlineCitation");
            },
        .records = "PubmedArticle PubmedBookArticle MedlineCitation",
        .qualifiers = "Type IdType EIdType Source ValidYN",
        .rules = {{"AuthorList/Author AuthorList[authors]/Author", XmlRule::person},
                  {"Author/LastName", XmlRule::surname},
                  {"Author/ForeName Author/FirstName Author/Initials", XmlRule::given},
                  {"Author/Suffix", XmlRule::suffix},
                  {"Author/CollectiveName", XmlRule::group},
                  {"Author/Identifier[ORCID]", XmlRule::orcid},
                  {"AffiliationInfo/Affiliation Author/Affiliation", XmlRule::address},
                  {"PubDate/Year PubDate/MedlineDate", XmlRule::year},
                  {"ArticleTitle Article/VernacularTitle", XmlRule::field, PaperField::title},
                  {"Journal/Title Book/BookTitle", XmlRule::field, PaperField::venue},
                  {"ELocationID[doi] PubmedData/ArticleIdList/ArticleId[doi]", XmlRule::field,
                   PaperField::doi},
                  {"Keyword MeshHeading/DescriptorName", XmlRule::field, PaperField::keywords},
                  {"PublicationType", XmlRule::joined, PaperField::type},
                  {"Abstract/AbstractText", XmlRule::joined, PaperField::abstract},
                  {"Reference/ArticleIdList/ArticleId[pubmed]", XmlRule::field,
                   PaperField::references},
                  {"MedlineCitation/PMID BookDocument/PMID", XmlRule::field,
                   PaperField::source_ids}}},
    XmlDialect{.format = "endnote",
               .title = "EndNote XML",
               .fits = [](const Opening& o) { return o.is_xml("records") && o.is_xml("xml"); },
               .records = "record",
               .rules = {{"authors/author", XmlRule::name},
                         {"auth-address", XmlRule::addresses},
                         {"dates/year pub-dates/date", XmlRule::year},
                         {"titles/title", XmlRule::field, PaperField::title},
                         {"titles/secondary-title periodical/full-title", XmlRule::field,
                          PaperField::venue},
                         {"electronic-resource-num", XmlRule::field, PaperField::doi},
                         {"keyword", XmlRule::field, PaperField::keywords},
                         {"ref-type", XmlRule::field, PaperField::type, "name"},
                         {"abstract", XmlRule::field, PaperField::abstract},
                         {"accession-num", XmlRule::field, PaperField::source_ids}}},
};

}  // namespace

std::span<const XmlDialect> xml_dialects() {
  return kXmlDialects;
}

}  // namespace tiecast
