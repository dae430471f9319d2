#include "tiecast/openalex/selection.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/openalex/client.hpp"

namespace tiecast::openalex {
namespace {

/// OpenAlex allows 100, but also only about 4,000 characters in an address.
constexpr std::size_t kValuesInFilter = 50;

struct EntityKind {
  std::vector<std::string> Selection::* values;
  std::string_view option;
  /// How its OpenAlex ids start, and the filter that takes them.
  char letter;
  std::string_view filter;
  /// Its id outside OpenAlex, with "9" for a digit, "X" for a digit or X, and "a" for a digit or a
  /// letter. Without a filter of its own, that id is looked up.
  std::string_view shape;
  std::string_view outside_filter;
  std::string_view example;
  std::string_view preposition;
};

constexpr EntityKind kEntityKinds[] = {
    {&Selection::institutions, "institution", 'I', "authorships.institutions.lineage", "0aaaaaa99",
     "", "a ROR such as 01xtthb56", "of"},
    {&Selection::authors, "author", 'A', "authorships.author.id", "9999-9999-9999-999X",
     "authorships.author.orcid", "an ORCID such as 0000-0002-1825-0097", "by"},
    {&Selection::sources, "source", 'S', "primary_location.source.id", "9999-999X",
     "primary_location.source.issn", "an ISSN such as 0138-9130", "in"},
    {&Selection::topics, "topic", 'T', "topics.id", "", "", "", "on"},
};

bool has_shape(std::string_view id, std::string_view shape) {
  return !id.empty() && std::ranges::equal(id, shape, [](char c, char wanted) {
    if (wanted == 'a') return is_digit(c) || is_lower(c);
    return wanted == '9' ? is_digit(c) : c == wanted || (wanted == 'X' && is_digit(c));
  });
}

std::string checked_id(const EntityKind& kind, std::string_view given) {
  std::string_view address = trim(given);
  while (address.ends_with('/')) address.remove_suffix(1);
  std::string id = ascii_lower(bare_id(address));
  if (id.starts_with(to_lower(kind.letter)) && all_digits(id.substr(1))) {
    return fmt::format("{}{}", kind.letter, id.substr(1));
  }
  if (kind.shape.ends_with('X') && id.ends_with('x')) id.back() = 'X';
  for (std::size_t i = 0; i < std::min(id.size(), kind.shape.size()); ++i) {
    if (kind.shape[i] == '-' && id[i] != '-') id.insert(i, 1, '-');
  }
  if (has_shape(id, kind.shape)) return id;
  throw UsageError(message(
      "{} takes {}{}an OpenAlex id such as {}10102, not \"{}\".{}", option(kind.option),
      kind.example, kind.example.empty() ? "" : ", or ", kind.letter, given,
      kind.letter == 'I' ? " " + option("find-institution", given) + " looks it up." : Message()));
}

/// Its present OpenAlex id, which a merge may have changed, and its name.
std::pair<std::string, std::string> look_up(const EntityKind& kind, const std::string& id,
                                            Client& client) {
  simdjson::dom::parser parser;
  const auto found = client.entity(fmt::format("/{}s/{}{}?select=id,display_name", kind.option,
                                               id[0] == kind.letter ? "" : "https://ror.org/", id),
                                   parser);
  if (!found) {
    throw InputError(fmt::format(
        "OpenAlex has no {} {}. It may be mistyped, or merged into another.", kind.option, id));
  }
  const std::string_view name = json_text((*found)["display_name"]);
  return {percent_encoded(bare_id(json_text((*found)["id"]))),
          name.empty() ? id : std::string(name)};
}

/// Filters of which a work must pass one.
void add_alternatives(std::vector<std::string>& filters, std::string_view field,
                      const std::set<std::string>& values) {
  for (std::size_t taken = 0; const std::string& value : values) {
    if (taken++ % kValuesInFilter == 0) {
      filters.push_back(fmt::format("{}:{}", field, value));
    } else {
      filters.back() += "%7C" + value;
    }
  }
}

std::vector<std::string> crossed(const std::vector<std::string>& firsts, std::string_view between,
                                 const std::vector<std::string>& seconds) {
  if (seconds.empty()) return firsts;
  std::vector<std::string> all;
  for (const std::string& first : firsts) {
    for (const std::string& second : seconds) {
      all.push_back(first.empty() ? second : fmt::format("{}{}{}", first, between, second));
    }
  }
  return all;
}

std::vector<List> within_years(const std::vector<std::string>& filters,
                               const Selection& selection) {
  const auto [since, until] = std::pair(selection.since, selection.until);
  std::vector<std::string> years;
  if (since || until) {
    years = {"publication_year:" + (!until   ? fmt::format("%3E{}", *since - 1)
                                    : !since ? fmt::format("%3C{}", *until + 1)
                                             : fmt::format("{}-{}", *since, *until))};
  }
  std::vector<List> lists = crossed(filters, ",", years);
  for (List& list : lists) list = fmt::format("{}{}", list.empty() ? "" : "filter=", list);
  return lists;
}

void check_selection(const Selection& selection) {
  bool chosen = !selection.searches.empty();
  for (const EntityKind& kind : kEntityKinds) {
    for (const std::string& given : selection.*kind.values) checked_id(kind, given);
    chosen = chosen || !(selection.*kind.values).empty();
  }
  if (!chosen) {
    throw UsageError(message("say which works to fetch, with {}, {}, {}, {} or {}.",
                             option("institution"), option("source"), option("topic"),
                             option("author"), option("search")));
  }
  if (std::ranges::any_of(selection.searches, [](auto& text) { return trim(text).empty(); })) {
    throw UsageError(option("search") + " is empty.");
  }
  if (selection.since && selection.until && *selection.since > *selection.until) {
    throw UsageError(message("{} lies after {}.", option("since"), option("until")));
  }
}

}  // namespace

ResolvedSelection resolve(const Selection& selection, Client& client) {
  check_selection(selection);
  ResolvedSelection resolved;
  const auto describe = [&](std::string_view preposition, std::vector<std::string> names) {
    if (names.size() > 4) names = {names[0], names[1], counted(names.size() - 2, "other")};
    if (names.empty()) return;
    resolved.description += fmt::format("{}{} {}", resolved.description.empty() ? "" : " ",
                                        preposition, listed(names, "or"));
  };
  std::vector<std::string> filters{""};
  for (const EntityKind& kind : kEntityKinds) {
    std::map<std::string_view, std::set<std::string>> by_field;
    std::vector<std::string> names;
    for (const std::string& given : selection.*kind.values) {
      std::string id = checked_id(kind, given);
      std::string name = id;
      const bool outside = id[0] != kind.letter && !kind.outside_filter.empty();
      // Topics are never merged.
      if (!outside && kind.letter != 'T') std::tie(id, name) = look_up(kind, id, client);
      if (kind.letter == 'I') resolved.home.push_back(id);
      by_field[outside ? kind.outside_filter : kind.filter].insert(id);
      names.push_back(name);
    }
    std::vector<std::string> alternatives;
    for (const auto& [field, ids] : by_field) add_alternatives(alternatives, field, ids);
    filters = crossed(filters, ",", alternatives);
    describe(kind.preposition, names);
  }
  std::vector<std::string> searches;
  std::vector<std::string> quoted;
  for (const std::string& text : std::set(selection.searches.begin(), selection.searches.end())) {
    searches.push_back("search=" + percent_encoded(text));
    quoted.push_back(fmt::format("\"{}\"", text));
  }
  describe("matching", quoted);
  if (selection.since) describe("from", {std::to_string(*selection.since)});
  if (selection.until) describe("up to", {std::to_string(*selection.until)});
  resolved.lists = crossed(within_years(filters, selection), "&", searches);
  return resolved;
}

std::vector<List> lists_of_authors(const std::vector<std::string>& ids,
                                   const Selection& selection) {
  std::vector<std::string> filters;
  add_alternatives(filters, "authorships.author.id", {ids.begin(), ids.end()});
  return within_years(filters, selection);
}

int credits_of(const List& list) {
  return contains(list, "search=") ? 10 : 1;
}

std::string_view bare_id(std::string_view address) {
  return address.substr(address.rfind('/') + 1);
}

}  // namespace tiecast::openalex
