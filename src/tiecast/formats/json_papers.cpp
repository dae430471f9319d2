// Papers in JSON, in any dialect.

#include <algorithm>

#include "tiecast/base/scan.hpp"
#include "tiecast/files/xml.hpp"
#include "tiecast/formats/bibliography/affiliations.hpp"
#include "tiecast/formats/bibliography/author_cells.hpp"
#include "tiecast/formats/bibliography/name_marks.hpp"
#include "tiecast/formats/bibliography/orcids.hpp"
#include "tiecast/formats/bibliography/printed_authors.hpp"
#include "tiecast/formats/json_dialects.hpp"

namespace tiecast {
namespace {

void for_each_at(JsonValue value, std::string_view path, FunctionRef<void(JsonValue)> visit) {
  if (value.error() != simdjson::SUCCESS) return;
  if (value.is_array())
    return for_each_item(value, [&](JsonValue item) { for_each_at(item, path, visit); });
  if (path.empty()) return visit(value);
  const std::string_view key = take_until(path, '.');
  for_each_at(value[key], path, visit);
}

/// Visits the texts and numbers at the first of the `paths` that has any.
void for_each_text(JsonValue root, std::string_view paths, PaperRecord& paper,
                   FunctionRef<void(std::string_view)> visit) {
  bool found = false;
  for (auto path = take_word(paths); !path.empty() && !found; path = take_word(paths)) {
    for_each_at(root, path, [&](JsonValue value) {
      const std::string_view text =
          value.is_number() ? paper.keep(json_scalar(value)) : trim(json_text(value));
      found = found || !text.empty();
      if (!text.empty()) visit(text);
    });
  }
}

std::string_view text_at(JsonValue root, std::string_view paths, PaperRecord& paper) {
  std::string_view first;
  for_each_text(root, paths, paper, [&](auto text) { first = first.empty() ? text : first; });
  return first;
}

std::string without_markup(std::string_view text) {
  std::string plain;
  for (std::size_t open = 0; (open = text.find('<')) != std::string_view::npos;) {
    const std::size_t close = text.find_first_of("<>", open + 1);
    if (close == std::string_view::npos) break;
    const std::string_view tag = text.substr(open + 1, close - open - 1);
    const bool markup = text[close] == '>' && !tag.empty() && (is_letter(tag[0]) || tag[0] == '/');
    plain.append(text.substr(0, markup ? open : close));
    if (markup && (tag.ends_with(":p") || tag.ends_with("title"))) plain += ' ';
    text.remove_prefix(markup ? close + 1 : close);
  }
  std::string squeezed;
  append_squeezed(squeezed, decode_entities(plain.append(text)));
  return squeezed;
}

Spelling json_author(const JsonDialect& dialect, JsonValue author, PaperRecord& paper) {
  const auto text = [&](std::string_view paths) { return text_at(author, paths, paper); };
  if (const std::string_view surname = text(dialect.surname); !surname.empty()) {
    // CSL keeps "van" and "de" apart from the surname.
    std::string family;
    for (const std::string_view part : {text("dropping-particle"), text("non-dropping-particle")})
      family.append(part) += part.empty() ? "" : " ";
    return {paper.keep(
        inverted_name(inverted_name(family.append(surname), text(dialect.given)), text("suffix")))};
  }
  const std::string_view name = text(dialect.name);
  if (name.empty()) return {text(dialect.group), {}, NameStyle::group};
  // Where people have surnames, a name in one piece may be an organisation's.
  const bool group = !dialect.surname.empty() && names_organisation(name);
  return {name, text(dialect.id), group ? NameStyle::group : NameStyle::natural};
}

void add_json_authors(const JsonDialect& dialect, JsonValue work, PaperRecord& paper,
                      const ParsedRecords& parsed) {
  const JoinedNames joined(parsed.options.author_separator);
  Affiliations affiliations(parsed);
  std::vector<OrcidClaim> orcids;
  const auto add_author = [&](JsonValue author) {
    if (author.is_string()) {
      for (const std::string_view name : joined.split(json_text(author), false))
        paper.authors.push_back({name});
      return;
    }
    const std::size_t position = paper.authors.size();
    paper.authors.push_back(json_author(dialect, author, paper));
    orcids.emplace_back(position, text_at(author, dialect.orcid, paper));
    for_each_text(author, dialect.addresses, paper,
                  [&](auto address) { affiliations.add_address(position, address); });
  };
  // One text in place of a list is a whole byline, as in a table's cell.
  if (const std::string_view byline = json_text(work[dialect.authors]);
      !byline.empty() && parsed.options.author_separator.empty()) {
    SeparatorSurvey survey;
    survey.add(byline);
    Fields names;
    split_authors(byline, survey.separator(), names);
    for (const std::string_view name : names) paper.authors.push_back({name});
  } else {
    for_each_at(work, dialect.authors, add_author);
  }
  assign_orcids(orcids, paper);
  affiliations.move_into(paper);
}

void add_json_field(const JsonDialect& dialect, JsonValue work, PaperField field,
                    std::string_view paths, PaperRecord& paper) {
  const bool is_id = field == PaperField::doi || field == PaperField::references ||
                     field == PaperField::source_ids;
  for_each_text(work, paths, paper, [&](std::string_view text) {
    if (spec_of(field).shape == FieldSpec::text && !paper.text(field).empty()) return;
    if (dialect.marked_up && !is_id) text = paper.keep(without_markup(text));
    field == PaperField::keywords ? paper.add_list(field, text)
                                  : paper.add(field, is_id ? plain_work_id(text) : text);
  });
}

}  // namespace

void add_json_paper(const JsonDialect& dialect, JsonValue work, const Origin& place,
                    ParsedRecords& parsed) {
  PaperRecord paper;
  if (!dialect.authors.empty()) add_json_authors(dialect, work, paper, parsed);
  paper.year = parsed.years.read(text_at(work, dialect.years, paper), place, place.position());
  for (const auto& [field, paths] : dialect.fields) {
    if (parsed.wants(field, paper)) add_json_field(dialect, work, field, paths, paper);
  }
  if (dialect.refine != nullptr) dialect.refine(work, paper, parsed);
  parsed.add_paper(paper, place);
}

}  // namespace tiecast
