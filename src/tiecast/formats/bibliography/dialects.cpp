#include "tiecast/formats/bibliography/dialects.hpp"

#include <algorithm>
#include <array>

#include "tiecast/formats/bibliography/author_cells.hpp"
#include "tiecast/table/columns.hpp"

namespace tiecast {
namespace {

constexpr std::array<std::pair<PaperField, std::string_view>, 6> kUsualExportKeys{
    {{PaperField::title, "title"},
     {PaperField::venue, "sourcetitle"},
     {PaperField::doi, "doi"},
     {PaperField::type, "documenttype"},
     {PaperField::abstract, "abstract"},
     {PaperField::references, "references"}}};

// Titles that any table may have, in the languages of the databases. CNKI joins two in one.
constexpr std::array<std::pair<PaperField, std::string_view>, 5> kCommonKeys{
    {{PaperField::title,
      "title titles itemtitle primarytitle worktitle displayname dctitle ti titel titulo titre "
      "titolo tytuł baslık judul название заглавие 题名 篇名 标题 题目 文献标题 论文题目 題名 標題 "
      "タイトル 論文名 제목 논문명 논문제목 title题名"},
     {PaperField::venue,
      "publicationname journalname journaltitle containertitle zeitschrift revista periodico revue "
      "rivista titulodelafuente titulodafonte журнал названиеисточника 期刊 刊名 文献来源 "
      "来源出版物名称 出版物名 雑誌名 학술지명 source文献来源"},
     {PaperField::doi, "itemdoi doidoi"},
     {PaperField::keywords,
      "schlagworter palabrasclave palavraschave motscles parolechiave ключевыеслова 关键词 關鍵詞 "
      "キーワード 키워드 keyword关键词"},
     {PaperField::abstract,
      "zusammenfassung resumen resumo resume аннотация 摘要 抄録 초록 summary摘要"}}};

/// Under the two-letter tags of Web of Science. bibliometrix puts them into capitals, and keeps
/// some as they were in columns that end in "raw".
std::vector<std::pair<PaperField, std::string_view>> tagged_fields(std::string_view addresses) {
  return {{PaperField::title, "tiraw ti"},    {PaperField::venue, "so"},
          {PaperField::keywords, "de id"},    {PaperField::doi, "di"},
          {PaperField::addresses, addresses}, {PaperField::type, "dt"},
          {PaperField::abstract, "abraw ab"}, {PaperField::references, "cr"}};
}

const std::array kDialects = {
    Dialect{
        .title = "a Scopus table from pybliometrics",
        .marks = "coverdisplaydate authorafids",
        .authors = "authornames",
        .ids = "authorids",
        .paper = "eid",
        .fields = {{PaperField::type, "subtypedescription"}, {PaperField::abstract, "description"}},
        .id_source = IdSource::scopus},
    Dialect{
        .title = "a Scopus table",
        .marks = "eid authorswithaffiliations authorsid",
        .authors = "authors autores авторы 作者 著者名 authorfullnames",
        .full_names = "authorfullnames",
        .ids = "authorsid authorids iddeautores iddosautores идентификаторавтораов 作者id 著者id",
        .paper = "eid",
        .fields = {{PaperField::keywords, "authorkeywords indexkeywords"},
                   {PaperField::addresses, "authorswithaffiliations"}},
        .commas = true,
        .style = NameStyle::surname_first,
        .id_source = IdSource::scopus,
        .layout = AddressLayout::scopus,
        .ragged = true},
    // bibliometrix renames every source's columns to the tags of Web of Science.
    Dialect{.title = "a bibliometrix table from Scopus",
            .marks = "authorsid",
            .authors = "au",
            .full_names = "af",
            .ids = "authorsid",
            .year = "py",
            .paper = "ut",
            .all_addresses = "affiliations c1",
            .fields = tagged_fields("c1raw"),
            .style = NameStyle::surname_first,
            .id_source = IdSource::scopus,
            .layout = AddressLayout::scopus},
    Dialect{.title = "a bibliometrix table from OpenAlex",
            .marks = "idoa",
            .authors = "au",
            .ids = "auid",
            .year = "py",
            .paper = "idoa",
            .all_addresses = "c1",
            .fields = tagged_fields(""),
            .id_source = IdSource::openalex,
            .layout = AddressLayout::scopus},
    Dialect{.title = "a Web of Science table",
            .marks = "au af",
            .authors = "au af",
            .full_names = "af",
            .orcids = "oi",
            .year = "py",
            .early_date = "ea",
            .paper = "ut",
            .fields = tagged_fields("c1raw c1"),
            .style = NameStyle::surname_first,
            .layout = AddressLayout::bracketed,
            .quoting = false},
    // Its export for Excel
    Dialect{.title = "a Web of Science table",
            .marks = "utuniquewosid keywordsplus",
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
    Dialect{.title = "an OpenAlex table",
            .marks = "authorshipsauthordisplayname authorshipsrawauthorname",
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
    // A column of data frames comes as one column of lists for each path into them. Before version
    // 2, openalexR had "author" for "authorships".
    Dialect{.title = "an openalexR table",
            .marks = "authorshipsaffiliationraw authorshipsauthorposition authorauid",
            .authors = "authorshipsdisplayname authoraudisplayname",
            .ids = "authorshipsid authorauid",
            .paper = "id",
            .fields = {{PaperField::title, "title displayname"},
                       {PaperField::venue, "sourcedisplayname so"},
                       {PaperField::keywords, "keywordsdisplayname"},
                       {PaperField::institutions,
                        "authorshipsaffiliationsdisplayname authorinstitutiondisplayname"},
                       {PaperField::countries,
                        "authorshipsaffiliationscountrycode authorinstitutioncountrycode"},
                       {PaperField::type, "type"},
                       {PaperField::abstract, "abstract ab"},
                       {PaperField::references, "referencedworks"},
                       {PaperField::addresses, "authorshipsaffiliationraw authorauaffiliationraw"}},
            .id_source = IdSource::openalex},
    // Since 2026, its columns have the titles of its web page.
    Dialect{.title = "an OpenAlex table",
            .marks = "workid citationcount openaccess",
            .authors = "author",
            .ids = "authorids",
            .paper = "workid",
            .fields = {{PaperField::venue, "source"},
                       {PaperField::keywords, "keyword keywords"},
                       {PaperField::institutions, "institution institutions"},
                       {PaperField::countries, "country countries"},
                       {PaperField::type, "type"}},
            .separator = "|",
            .needs_separator = true,
            .id_source = IdSource::openalex},
    // Before its columns were named by their paths
    Dialect{.title = "an OpenAlex table",
            .marks = "authorinstitutionids authorinstitutionnames",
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
    Dialect{.title = "a Dimensions table",
            .marks = "authorsrawaffiliation authorsaffiliations researchorganizationsstandardized "
                     "dimensionsurl",
            .authors = "authors",
            .year = "pubyear",
            .paper = "publicationid",
            .fields = {{PaperField::keywords, "meshterms"},
                       {PaperField::other_institutions,
                        "authorsaffiliationsnameofresearchorganization"},
                       {PaperField::other_countries,
                        "authorsaffiliationscountryofresearchorganization"},
                       {PaperField::addresses, "authorsaffiliations authorsrawaffiliation"},
                       {PaperField::countries,
                        "countryofstandardizedresearchorganization countryofresearchorganization"},
                       {PaperField::type, "documenttype publicationtype"},
                       {PaperField::references, "citedreferences"}},
            .reference_start = ";[",
            .layout = AddressLayout::parenthesised},
    Dialect{.title = "a Lens table",
            .marks = "lensid",
            .authors = "authors",
            .paper = "lensid",
            .fields = {{PaperField::keywords, "keywords fieldsofstudy"},
                       {PaperField::type, "publicationtype"}},
            .name_prefix = "null "},
    Dialect{.title = "an IEEE Xplore table",
            .marks = "dateaddedtoxplore ieeeterms",
            .authors = "authors",
            .fields = {{PaperField::title, "documenttitle"},
                       {PaperField::venue, "publicationtitle"},
                       {PaperField::keywords, "authorkeywords ieeeterms"},
                       {PaperField::addresses, "authoraffiliations"},
                       {PaperField::type, "documentidentifier"}}},
    Dialect{.title = "a PubMed table",
            .marks = "journalbook nihmsid",
            .authors = "authors",
            .paper = "pmid",
            .fields = {{PaperField::venue, "journalbook"}},
            .separator = ",",
            .style = NameStyle::surname_first},
    Dialect{.title = "an Embase table",
            .marks = "authoraddresses embaseaccessionid embaselink medlinepmid",
            .authors = "authornames",
            .paper = "pui",
            .fields = {{PaperField::keywords, "authorkeywords"},
                       {PaperField::addresses, "authoraddresses"},
                       {PaperField::type, "publicationtype"}},
            .commas = true,
            .style = NameStyle::surname_first,
            .layout = AddressLayout::embase},
    Dialect{.title = "a Cochrane Library table",
            .marks = "centralid cochranereviewid cochranereviewgroupcode",
            .authors = "authors",
            .paper = "centralid cochranereviewid",
            .fields = {{PaperField::venue, "source"},
                       {PaperField::keywords, "keywords"},
                       {PaperField::type, "publicationtype"}},
            .style = NameStyle::surname_first},
    Dialect{.title = "a Springer Link table",
            .marks = "itemdoi",
            .authors = "authors",
            .fields = {{PaperField::venue, "publicationtitle"}, {PaperField::type, "contenttype"}},
            .separator = kRunTogether},
    Dialect{.title = "a Zotero table",
            .marks = "manualtags abstractnote",
            .authors = "author",
            .paper = "key",
            .fields = {{PaperField::venue, "publicationtitle conferencename"},
                       {PaperField::keywords, "manualtags automatictags"},
                       {PaperField::type, "itemtype"},
                       {PaperField::abstract, "abstractnote"},
                       {PaperField::references, ""}}},
    // Users' own tables
    Dialect{.title = "a table of papers",
            .authors = "authors author authornames authorname authorlist authorfullnames byline "
                       "creators dccontributorauthor dccreator autores autoren auteurs autori "
                       "autorzy autorinnen autor auteur autore verfasser yazarlar yazar penulis "
                       "авторы автор 作者 著者 著者名 저자 저자명 author作者 creator",
            .ids = "authorids authorid",
            .year = "year",
            .early_date = "pubtime发表时间 发表时间",
            .fields = {{PaperField::addresses, "organ单位 作者单位 单位"}},
            .style = NameStyle::own},
};

std::string_view keys_in(const auto& table, PaperField field) {
  const auto row = std::ranges::find_if(table, [&](const auto& r) { return r.first == field; });
  return row == table.end() ? std::string_view() : row->second;
}

}  // namespace

std::string_view Dialect::keys_of(PaperField field) const {
  if (style == NameStyle::own) return spec_of(field).keys;
  for (const auto& [known, keys] : fields) {
    if (known == field) return keys;
  }
  return keys_in(kUsualExportKeys, field);
}

std::size_t Dialect::column_of(const Header& header, PaperField field) const {
  for (const std::string_view keys :
       {keys_of(field), keys_in(fields, field), keys_in(kCommonKeys, field)}) {
    if (const std::size_t column = header.find(keys); column != kNoColumn) return column;
  }
  return kNoColumn;
}

std::size_t Dialect::year_column(const Header& header) const {
  const std::size_t column = header.find(year);
  return column != kNoColumn ? column : header.find(kYearKeys);
}

bool Dialect::names_papers(const Header& header) const {
  return columns_needed({header.find(kPaperKeys), column_of(header, PaperField::title),
                         column_of(header, PaperField::doi)}) > 0;
}

const Dialect& dialect_of(const Header& header, std::string_view separator) {
  for (const Dialect& dialect : kDialects) {
    if (header.find(dialect.marks) != kNoColumn && header.find(dialect.authors) != kNoColumn &&
        (!dialect.needs_separator || dialect.separator == separator)) {
      return dialect;
    }
  }
  return kDialects.back();
}

}  // namespace tiecast
