#include "tiecast/formats/json_formats.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tiecast/base/limits.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/formats/json_dialects.hpp"
#include "tiecast/formats/json_networks.hpp"

namespace tiecast {
namespace {

/// Finds the papers in the arrays and envelopes that services put around them. `place` counts
/// them if `counts`, and otherwise has their line.
void add_json_papers(JsonValue value, Origin& place, bool counts, ParsedRecords& parsed) {
  if (value.is_array()) {
    return for_each_item(value,
                         [&](JsonValue item) { add_json_papers(item, place, counts, parsed); });
  }
  // Semantic Scholar answers with null for a paper that it lacks.
  if (value.is_null()) return;
  parsed.context.check_cancelled();
  if (const JsonDialect* dialect = json_dialect_of(value)) {
    if (counts) place.move_to(place.position() + 1);
    // An entry without authors may fit an earlier or a later row, which must not name the file.
    const std::size_t mentions = parsed.papers.mentions.size();
    add_json_paper(*dialect, value, place, parsed);
    if (parsed.papers.mentions.size() > mentions) parsed.files.back().format = dialect->title;
    return;
  }
  for (const char* key :
       {"results", "message", "items", "data", "papers", "citingPaper", "citedPaper"}) {
    if (value[key].is_array() || value[key].is_object())
      return add_json_papers(value[key], place, counts, parsed);
  }
  if (json_has(value, "unfinished_download"))
    place.fail("this download is unfinished. Repeat the fetch that began it.");
  place.fail(
      "the JSON holds no papers of OpenAlex, Crossref, Semantic Scholar or CSL, and no network. "
      "Save it as a CSV table with a column \"authors\".");
}

// simdjson does not say where a document goes wrong, so a slower parser is asked.
std::uint64_t lines_before_fault(std::string_view text) {
  try {
    const auto keep_nothing = [](int, nlohmann::json::parse_event_t, nlohmann::json&) {
      return false;
    };
    return nlohmann::json::parse(text, keep_nothing).size();
  } catch (const nlohmann::json::parse_error& error) {
    return std::ranges::count(text.substr(0, error.byte - 1), '\n');
  } catch (const nlohmann::json::exception&) {
    return 0;
  }
}

bool is_json_lines(std::string_view text) {
  text = trim(text);
  return trim(take_until(text, '\n')).ends_with('}') && trim(text).starts_with('{');
}

}  // namespace

void read_json(TextSource& source, ParsedRecords& parsed) {
  simdjson::dom::parser parser;
  if (parser.allocate(0, limits::kNesting) != simdjson::SUCCESS) throw std::bad_alloc();
  const auto parse = [&](std::string_view text, std::uint64_t first_line, bool whole = false) {
    if (trim(text).empty()) return;
    const JsonValue root = parser.parse(text.data(), text.size());
    if (root.error() == simdjson::DEPTH_ERROR) {
      source.fail_at(first_line,
                     fmt::format("the JSON nests deeper than the limit of {}.", limits::kNesting));
    }
    if (root.error() != simdjson::SUCCESS) {
      source.fail_at(first_line + lines_before_fault(text),
                     contains(text, ": NaN")
                         ? "the JSON holds NaN, which only Python writes. Put null in its place."
                         : "the JSON is truncated or damaged. Download it again.");
    }
    if (add_json_network(root, source, parsed)) return;
    Origin place(source.name(), counted_as(whole ? "paper" : "line"));
    place.move_to(whole ? 0 : first_line);
    add_json_papers(root, place, whole, parsed);
  };
  if (is_json_lines(source.head())) {
    for (std::string_view line; source.next_line(line);) parse(line, source.line());
  } else if (const std::string text = source.rest(); is_json_lines(text)) {
    // Lines longer than the head, such as whole pages of results.
    std::uint64_t number = 0;
    for (const std::string_view line : split(text, "\n")) parse(line, ++number);
  } else {
    parse(text, 1, true);
  }
}

}  // namespace tiecast
