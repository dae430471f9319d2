#include "tiecast/formats/json_formats.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tiecast/base/limits.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/formats/bibliography/affiliations.hpp"
#include "tiecast/formats/network/network_builder.hpp"

namespace tiecast {
namespace {

/// A value, or the lack of one, which can be indexed further.
using JsonValue = simdjson::simdjson_result<simdjson::dom::element>;

std::string_view json_text(JsonValue value) {
  std::string_view text;
  return value.get(text) == simdjson::SUCCESS ? text : "";
}

/// Text, or a number as text. 1.0 and 1 are one id.
std::string json_scalar(JsonValue value) {
  if (!value.is_number()) return std::string(json_text(value));
  std::string number = simdjson::minify(value.value_unsafe());
  if (number.ends_with(".0")) number.resize(number.size() - 2);
  return number;
}

void for_each_item(JsonValue list, FunctionRef<void(JsonValue)> visit) {
  simdjson::dom::array items;
  if (list.get(items) != simdjson::SUCCESS) return;
  for (simdjson::dom::element item : items) visit(JsonValue(simdjson::dom::element(item)));
}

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

/// Returns whether the work lacks some of its authors.
bool add_openalex_work(JsonValue work, const TextSource& source, ParsedRecords& parsed) {
  if (!work["authorships"].is_array() && !work["authorships"].is_null()) {
    source.fail(
        "the JSON holds neither OpenAlex works, which have \"authorships\", nor a VOSviewer "
        "\"network\".");
  }
  PaperRecord paper;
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
    for_each_item(authorship["institutions"], [&](JsonValue institution) {
      affiliations.add_identified(position, json_text(institution["display_name"]),
                                  json_text(institution["id"]),
                                  json_text(institution["country_code"]));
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
      affiliations.add(PaperField::countries, position, json_text(code));
    });
  });
  affiliations.move_into(paper);
  paper.year = year_in(json_scalar(work["publication_year"]));
  if (paper.year == kNoYear) paper.year = year_in(json_text(work["publication_date"]));
  // Of two texts, the later counts.
  paper.add(PaperField::title, json_text(work["display_name"]));
  paper.add(PaperField::title, json_text(work["title"]));
  paper.add(PaperField::venue, json_text(work["host_venue"]["display_name"]));
  paper.add(PaperField::venue, json_text(work["primary_location"]["source"]["display_name"]));
  paper.add(PaperField::doi, json_text(work["doi"]));
  paper.add(PaperField::type, json_text(work["type"]));
  paper.add(PaperField::source_ids, plain_work_id(json_text(work["id"])));
  for_each_item(work["keywords"], [&](JsonValue keyword) {
    const std::string_view name = json_text(keyword["display_name"]);
    paper.add_list(PaperField::keywords, name.empty() ? json_text(keyword["keyword"]) : name);
  });
  if (parsed.wants(PaperField::abstract)) {
    paper.add(PaperField::abstract, json_text(work["abstract"]));
    paper.add(PaperField::abstract,
              paper.keep(text_of_inverted_index(work["abstract_inverted_index"])));
  }
  if (parsed.wants(PaperField::references)) {
    for_each_item(work["referenced_works"], [&](JsonValue id) {
      paper.add(PaperField::references, plain_work_id(json_text(id)));
    });
  }
  parsed.add_paper(paper, source);
  bool truncated = false;
  return work["is_authors_truncated"].get(truncated) == simdjson::SUCCESS && truncated;
}

void add_vosviewer_network(JsonValue root, const TextSource& source, ParsedRecords& parsed) {
  NetworkBuilder network(source, parsed);
  for_each_item(root["items"], [&](JsonValue item) {
    const std::string_view label = json_text(item["label"]);
    const std::string id = json_scalar(item["id"]);
    network.declare(id.empty() ? label : id, label);
  });
  for_each_item(root["links"], [&](JsonValue link) {
    const NodeId u = network.node(json_scalar(link["source_id"]));
    network.link(u, network.node(json_scalar(link["target_id"])),
                 network.weight(json_scalar(link["strength"])));
  });
  network.require_declared();
  network.finish();
}

void add_json(JsonValue root, const TextSource& source, ParsedRecords& parsed,
              std::uint64_t& truncated) {
  if (root["network"].is_object()) return add_vosviewer_network(root["network"], source, parsed);
  const auto add_work = [&](JsonValue work) {
    truncated += add_openalex_work(work, source, parsed) ? 1 : 0;
  };
  const auto add_page = [&](JsonValue page) {
    parsed.context.check_cancelled();
    page["results"].is_array() ? for_each_item(page["results"], add_work) : add_work(page);
  };
  root.is_array() ? for_each_item(root, add_page) : add_page(root);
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
  std::uint64_t truncated = 0;
  const auto parse = [&](std::string_view text, std::uint64_t first_line) {
    if (trim(text).empty()) return;
    const JsonValue root = parser.parse(text.data(), text.size());
    if (root.error() == simdjson::DEPTH_ERROR) {
      source.fail_at(first_line,
                     fmt::format("the JSON nests deeper than the limit of {}.", limits::kNesting));
    }
    if (root.error() != simdjson::SUCCESS) {
      source.fail_at(first_line + lines_before_fault(text),
                     "the JSON is truncated or damaged. Download it again.");
    }
    add_json(root, source, parsed, truncated);
  };
  if (is_json_lines(source.head())) {
    for (std::string_view line; source.next_line(line);) parse(line, source.line());
  } else if (const std::string text = source.rest(); is_json_lines(text)) {
    // Lines longer than the head, such as whole pages of results.
    std::uint64_t number = 0;
    for (const std::string_view line : split(text, "\n")) parse(line, ++number);
  } else {
    parse(text, 1);
  }
  if (truncated == 0) return;
  parsed.context.note(
      message("OpenAlex cut {} in {} to the first 100 authors. {} takes no links from those.",
              counted(truncated, "paper"), source.name(), option("max-team", 99)));
}

}  // namespace tiecast
