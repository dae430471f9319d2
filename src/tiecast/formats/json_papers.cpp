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

/// The texts and numbers at the first of the `paths` that has any.
Fields texts_at(JsonValue root, std::string_view paths, PaperRecord& paper) {
  Fields texts;
  for (auto path = take_word(paths); !path.empty() && texts.empty(); path = take_word(paths)) {
    for_each_at(root, path, [&](JsonValue value) {
      const std::string_view text =
          value.is_number() ? paper.keep(json_scalar(value)) : trim(json_text(value));
      if (!text.empty()) texts.push_back(text);
    });
  }
  return texts;
}

std::string_view text_at(JsonValue root, std::string_view paths, PaperRecord& paper) {
  const Fields texts = texts_at(root, paths, paper);
  return texts.empty() ? "" : texts.front();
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
    for (const std::string_view address : texts_at(author, dialect.addresses, paper))
      affiliations.add_address(position, address);
  };
  for (const std::string_view path : split_words(dialect.authors)) {
    if (paper.authors.empty()) for_each_at(work, path, add_author);
  }
  assign_orcids(orcids, paper);
  affiliations.move_into(paper);
}

}  // namespace

void add_json_paper(const JsonDialect& dialect, JsonValue work, const Origin& place,
                    ParsedRecords& parsed) {
  PaperRecord paper;
  if (!dialect.authors.empty()) add_json_authors(dialect, work, paper, parsed);
  paper.year = parsed.years.read(text_at(work, dialect.years, paper), place, place.position());
  for (const auto& [field, paths] : dialect.fields) {
    if (!parsed.wants(field)) continue;
    for (std::string_view text : texts_at(work, paths, paper)) {
      const bool is_id = field == PaperField::doi || field == PaperField::references ||
                         field == PaperField::source_ids;
      if (dialect.marked_up && !is_id) text = paper.keep(without_markup(text));
      if (field == PaperField::keywords) {
        paper.add_list(field, text);
      } else {
        paper.add(field, is_id ? plain_work_id(text) : text);
      }
      if (spec_of(field).shape == FieldSpec::text) break;
    }
  }
  if (dialect.refine != nullptr) dialect.refine(work, paper, parsed);
  parsed.add_paper(paper, place);
}

}  // namespace tiecast
