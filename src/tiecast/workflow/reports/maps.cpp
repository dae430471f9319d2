#include <fmt/core.h>

#include "tiecast/base/text.hpp"
#include "tiecast/report/wording.hpp"
#include "tiecast/workflow/embed.hpp"
#include "tiecast/workflow/reports/parts.hpp"

namespace tiecast {
namespace {

constexpr const char* kMapColors =
    "Colours repeat, and differ between nearby communities. The largest are named by the words "
    "that mark their papers out, or else by their best-connected member.";

report::Report map_report(const Dataset& data, const AuthorMap& map, report::Figure figure,
                          const std::string& explanation) {
  const report::Nouns nouns = report::nouns_of(data);
  Table communities = community_table(data, map);
  const std::int64_t largest =
      communities.rows.empty() ? 0 : std::get<std::int64_t>(communities.rows[0][2]);
  report::Report page{"A map of who works with whom",
                      {fmt::format("The {} on this map form {}. The largest has {}.",
                                   nouns.count(map.points.size()),
                                   counted(communities.rows.size(), "community", "communities"),
                                   counted(largest, "member")),
                       explanation}};
  if (const std::size_t absent = data.author_count() - map.points.size(); absent > 0) {
    page.finding.push_back(
        fmt::format("Not on the map: {} with {}.", nouns.count(absent),
                    data.author_count() > kMostMappedAuthors ? "the fewest links" : "no link"));
  }
  page.sections = {{"Map", {}, {std::move(figure)}, {{"Communities", "", std::move(communities)}}}};
  return page;
}

}  // namespace

report::Figure map_figure(const Dataset& data, const AuthorMap& map) {
  return report::community_map(
      {"map", "A map of the " + report::nouns_of(data).many,
       fmt::format("t-SNE puts similar vectors together; long distances mean little. Colours are "
                   "Infomap communities of the network. {}",
                   kMapColors)},
      data, map.points, map.names);
}

report::Report embedding_report(const Embedding& embedding, const AuthorMap& map) {
  return map_report(
      embedding.data, map, map_figure(embedding.data, map),
      fmt::format("Places come from vectors of {} that {} learned. Communities come from the links "
                  "alone, so a patch of one colour is where the two agree.",
                  counted(embedding.vectors.columns(), "value"), embedding.method));
}

report::Report network_map_report(const Dataset& data, const AuthorMap& map,
                                  std::span<const Pair> links, std::span<const Pair> predicted) {
  report::Figure figure = report::community_map(
      {"map", "A map of the " + report::nouns_of(data).many,
       fmt::format("Grey lines are existing links, and dashed ones are predicted. {}", kMapColors)},
      data, map.points, map.names, {links, predicted});
  return map_report(data, map, std::move(figure),
                    fmt::format("Those who have worked together stand close; long distances mean "
                                "little. The map also draws {}.",
                                counted(predicted.size(), "predicted link")));
}

}  // namespace tiecast
