#include "tiecast/formats/json_dialects.hpp"

#include <algorithm>
#include <array>

#include "tiecast/base/limits.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/formats/bibliography/affiliations.hpp"

namespace tiecast {
namespace {

/// OpenAlex gives an abstract as the positions of each word.
std::string text_of_inverted_index(JsonValue index) {
  simdjson::dom::object words;
  if (index.get(words) != simdjson::SUCCESS) return {};
  std::vector<std::pair<std::uint64_t, std::string_view>> placed;
  std::size_t bytes = 0;
  for (const simdjson::dom::key_value_pair word : words) {
    for_each_item(JsonValue(simdjson::dom::element(word.value)), [&](JsonValue item) {
      std::uint64_t position = 0;
      bytes += word.key.size() + 1;
      if (item.get(position) == simdjson::SUCCESS && bytes <= limits::kFieldBytes)
        placed.emplace_back(position, word.key);
    });
  }
  std::ranges::sort(placed);
  std::string spaced;
  for (const auto& [position, word] : placed) spaced.append(word) += ' ';
  std::string text;
  append_squeezed(text, spaced);
  return text;
}

void refine_openalex_work(JsonValue work, PaperRecord& paper, ParsedRecords& parsed) {
  Affiliations affiliations(parsed);
  affiliations.parses_addresses = false;
  for_each_item(work["authorships"], [&](JsonValue authorship) {
    const std::size_t position = paper.authors.size();
    std::string_view id = json_text(authorship["author"]["id"]);
    id.remove_prefix(id.rfind('/') + 1);
    std::string_view name = json_text(authorship["author"]["display_name"]);
    const std::string_view printed = json_text(authorship["raw_author_name"]);
    if (name.empty() || (!identifies_author(id) && !printed.empty())) name = printed;
    if (name.empty() && !identifies_author(id)) id = {};
    paper.authors.push_back({name, id, NameStyle::natural, IdSource::openalex});
    std::string_view country;
    for_each_item(authorship["institutions"], [&](JsonValue institution) {
      country = json_text(institution["country_code"]);
      affiliations.add_identified(position, json_text(institution["display_name"]),
                                  json_text(institution["id"]), country);
    });
    bool listed = false;
    for_each_item(authorship["raw_affiliation_strings"], [&](JsonValue address) {
      affiliations.add_address(position, json_text(address));
      listed = true;
    });
    // Older works have them all in one text.
    for (const std::string_view address :
         split(listed ? "" : json_text(authorship["raw_affiliation_string"]), ";"))
      affiliations.add_address(position, address);
    for_each_item(authorship["countries"], [&](JsonValue code) {
      if (json_text(code) != country)
        affiliations.add(PaperField::countries, position, json_text(code));
    });
  });
  affiliations.move_into(paper);
  if (parsed.wants(PaperField::abstract)) {
    paper.add(PaperField::abstract,
              paper.keep(text_of_inverted_index(work["abstract_inverted_index"])));
  }
  const bool marked = json_scalar(work["is_authors_truncated"]) == "true";
  // `fetch` says where it has made sure.
  const bool cut = paper.authors.size() == kOpenAlexAuthors && !json_has(work, "all_authors");
  parsed.files.back().cut_bylines += marked || cut ? 1 : 0;
}

// CSL has all keywords in one text, with commas between them.
void refine_csl_item(JsonValue work, PaperRecord& paper, ParsedRecords& /*parsed*/) {
  const std::string_view keywords = json_text(work["keyword"]);
  for (const std::string_view keyword : split(keywords, contains(keywords, ";") ? ";" : ","))
    paper.add(PaperField::keywords, keyword);
}

const std::array kJsonDialects = {
    JsonDialect{.title = "OpenAlex JSON",
                .fits = [](JsonValue work) { return json_has(work, "authorships"); },
                .years = "publication_year publication_date",
                .fields = {{PaperField::title, "title display_name"},
                           {PaperField::venue,
                            "primary_location.source.display_name host_venue.display_name"},
                           {PaperField::doi, "doi"},
                           {PaperField::keywords, "keywords.display_name keywords.keyword"},
                           {PaperField::type, "type"},
                           {PaperField::abstract, "abstract"},
                           {PaperField::references, "referenced_works"},
                           {PaperField::source_ids, "id"}},
                .refine = refine_openalex_work},
    JsonDialect{.title = "Crossref JSON",
                .fits =
                    [](JsonValue work) {
                      return (json_has(work, "DOI") || json_has(work, "author")) &&
                             (work["title"].is_array() || json_has(work, "member"));
                    },
                .authors = "author",
                .surname = "family",
                .given = "given",
                .group = "name",
                .orcid = "ORCID",
                .addresses = "affiliation.name",
                .years = "issued.date-parts published.date-parts published-print.date-parts "
                         "published-online.date-parts",
                .fields = {{PaperField::title, "title"},
                           {PaperField::venue, "container-title"},
                           {PaperField::doi, "DOI"},
                           {PaperField::keywords, "subject"},
                           {PaperField::type, "type"},
                           {PaperField::abstract, "abstract"},
                           {PaperField::references, "reference.DOI"}},
                .marked_up = true},
    JsonDialect{
        .title = "Semantic Scholar JSON",
        .fits =
            [](JsonValue work) { return json_has(work, "paperId") || json_has(work, "corpusid"); },
        .authors = "authors",
        .name = "name",
        .id = "authorId",
        .addresses = "affiliations",
        .years = "year publicationDate publicationdate",
        .fields = {{PaperField::title, "title"},
                   {PaperField::venue, "venue journal.name"},
                   {PaperField::doi, "externalIds.DOI externalids.DOI doi"},
                   {PaperField::keywords, "fieldsOfStudy"},
                   {PaperField::type, "publicationTypes publicationtypes"},
                   {PaperField::abstract, "abstract"},
                   {PaperField::references, "references.paperId"},
                   {PaperField::source_ids, "paperId corpusid"}}},
    JsonDialect{.title = "a JSON list of papers",
                .fits = [](JsonValue work) { return json_has(work, "authors"); },
                .authors = "authors",
                .surname = "family last_name lastName surname",
                .given = "given first_name firstName given_name",
                .name = "name full_name display_name",
                .id = "id",
                .years = "year publication_year date published",
                .fields = {{PaperField::title, "title"},
                           {PaperField::venue, "venue journal"},
                           {PaperField::doi, "doi DOI"},
                           {PaperField::keywords, "keywords"},
                           {PaperField::abstract, "abstract"},
                           {PaperField::references, "references"},
                           {PaperField::source_ids, "id"}}},
    JsonDialect{
        .title = "CSL JSON",
        .fits =
            [](JsonValue work) {
              return json_has(work, "author") || json_has(work, "issued") ||
                     (json_has(work, "id") && json_has(work, "type"));
            },
        .authors = "author",
        .surname = "family",
        .given = "given",
        .name = "literal name",
        .years = "issued.date-parts issued.raw issued.edtf issued.literal issued year status",
        .fields = {{PaperField::title, "title"},
                   {PaperField::venue, "container-title"},
                   {PaperField::doi, "DOI"},
                   {PaperField::type, "type"},
                   {PaperField::abstract, "abstract"},
                   {PaperField::source_ids, "id"}},
        .marked_up = true,
        .refine = refine_csl_item},
};

}  // namespace

const JsonDialect* json_dialect_of(JsonValue work) {
  const auto fits = [&](const JsonDialect& dialect) { return dialect.fits(work); };
  const auto* dialect = std::ranges::find_if(kJsonDialects, fits);
  return dialect == kJsonDialects.end() ? nullptr : dialect;
}

}  // namespace tiecast
