#include "tiecast/openalex/partners.hpp"

#include <algorithm>
#include <unordered_map>

#include "tiecast/base/scan.hpp"
#include "tiecast/formats/json_values.hpp"
#include "tiecast/formats/records.hpp"
#include "tiecast/graph/dataset.hpp"

namespace tiecast::openalex {
namespace {

bool is_at_home(JsonValue authorship, const std::vector<std::string>& home) {
  bool found = false;
  const auto check = [&](JsonValue id) {
    found = found || std::ranges::count(home, bare_id(json_text(id))) > 0;
  };
  for_each_item(authorship["institutions"], [&](JsonValue institution) {
    check(institution["id"]);
    for_each_item(institution["lineage"], check);
  });
  return found;
}

}  // namespace

Partners find_partners(Journal& journal, const ResolvedSelection& selection,
                       std::uint32_t least_papers, const Context& context) {
  struct Record {
    std::uint32_t papers = 0;
    bool at_home = false;
  };
  std::unordered_map<std::string, Record> authors;
  simdjson::dom::parser parser;
  journal.for_each_work([&](const List& list, std::string_view line) {
    context.check_cancelled();
    if (std::ranges::count(selection.lists, list) == 0) return;
    simdjson::dom::array team;
    if (parser.parse(line.data(), line.size())["authorships"].get(team) != simdjson::SUCCESS)
      return;
    for (const simdjson::dom::element each : team) {
      const JsonValue authorship{simdjson::dom::element(each)};
      const std::string_view id = bare_id(json_text(authorship["author"]["id"]));
      if (!identifies_author(id) || id[0] != 'A' || !all_digits(id.substr(1))) continue;
      const bool at_home = is_at_home(authorship, selection.home);
      // A team that gives no links makes no partners.
      if (!at_home && team.size() > kDefaultMaxTeam) continue;
      Record& record = authors[std::string(id)];
      ++record.papers;
      record.at_home = record.at_home || at_home;
    }
  });
  Partners partners;
  for (const auto& [id, record] : authors) {
    if (record.at_home) continue;
    ++partners.all;
    if (record.papers >= least_papers) partners.close.push_back(id);
  }
  return partners;
}

}  // namespace tiecast::openalex
