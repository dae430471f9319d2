#include "tiecast/expertise/conflicts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "tiecast/base/scan.hpp"
#include "tiecast/expertise/workplaces.hpp"
#include "tiecast/identity/institution_lookup.hpp"

namespace tiecast {
namespace {

std::span<const NodeId> lookalikes_of(const Dataset& data, NodeId author) {
  return data.people.lookalikes.empty() ? std::span<const NodeId>()
                                        : data.people.lookalikes[author];
}

}  // namespace

std::vector<Coauthor> coauthors_since(const Dataset& data, NodeId author, int year) {
  const Corpus& corpus = *data.corpus;
  std::map<NodeId, Coauthor> found;
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    const int written = corpus.years[paper];
    if (written != kNoYear && written < year) continue;
    const auto team = corpus.teams[paper];
    if (team.size() > data.max_team || std::ranges::find(team, author) == team.end()) continue;
    for (const NodeId v : team) {
      if (v == author) continue;
      Coauthor& coauthor = found.try_emplace(v, Coauthor{v}).first->second;
      ++coauthor.papers;
      coauthor.last_year = std::max(coauthor.last_year, written);
    }
  }
  std::vector<Coauthor> coauthors;
  coauthors.reserve(found.size());
  for (const auto& [v, coauthor] : found) coauthors.push_back(coauthor);
  std::ranges::sort(coauthors, {}, [&](const Coauthor& each) {
    return std::tuple(-each.last_year, ~each.papers, data.names[each.author]);
  });
  return coauthors;
}

std::vector<Conflict> conflicts_of(const Dataset& data, const Parties& judged,
                                   const Context& context) {
  const auto& [people, named_institutions, since] = judged;
  std::map<NodeId, std::string> causes;
  // The people, and who may be one of them, as the causes name them.
  std::map<NodeId, std::string> parties;
  for (const NodeId u : people) {
    parties[u] = data.names[u];
    causes[u] = "named";
  }
  for (const NodeId u : people) {
    for (const NodeId v : lookalikes_of(data, u)) {
      if (parties.emplace(v, fmt::format("{}, who may be {}", data.names[v], data.names[u])).second)
        causes[v] = fmt::format("may be {}", data.names[u]);
    }
  }
  const auto add = [&](NodeId v, const std::string& cause) {
    if (!parties.contains(v)) append_item(causes[v], cause);
  };
  for (const auto& [u, name] : parties) {
    context.check_cancelled();
    for (const auto [v, papers, year] : coauthors_since(data, u, since)) {
      add(v, year == kNoYear ? "co-author of " + name
                             : fmt::format("co-author in {} of {}", year, name));
    }
  }

  const Workplaces workplaces(data, since);
  std::map<NodeId, std::set<std::string>> colleagues;
  const auto add_colleagues = [&](std::uint32_t place, const std::string& of) {
    for (const std::uint32_t other : workplaces.alike(place)) {
      for (const auto [v, sure] : workplaces.people[other]) {
        if (!colleagues[v].insert(of).second) continue;
        add(v, fmt::format("{}colleague at {}{}", sure && other == place ? "" : "may be a ",
                           workplaces.names[other], of));
      }
    }
  };
  for (const auto& [u, name] : parties) {
    const std::vector<std::uint32_t> places = workplaces.of(u);
    for (const std::uint32_t place : places) add_colleagues(place, " of " + name);
    if (places.empty() && std::ranges::count(people, u) > 0 && data.unit == "author")
      context.note(
          fmt::format("No institution is known for {}, so no colleague is set aside.", name));
  }
  for (const std::string& typed : named_institutions) {
    for (const std::uint32_t place : find_institution(typed, workplaces.names))
      add_colleagues(place, "");
  }
  if (!colleagues.empty() && workplaces.unplaced > 0) {
    context.note(fmt::format(
        "The papers give no institution for {}, who could not be checked as colleagues.",
        counted(workplaces.unplaced, "person", "people")));
  }

  std::map<NodeId, std::string> doubtful;
  for (const auto& [u, cause] : causes) {
    for (const NodeId v : parties.contains(u) ? std::span<const NodeId>() : lookalikes_of(data, u))
      doubtful.try_emplace(v, fmt::format("may be {} ({})", data.names[u], cause));
  }
  causes.merge(doubtful);
  std::vector<Conflict> conflicts;
  conflicts.reserve(causes.size());
  for (auto& [u, cause] : causes) conflicts.push_back({u, std::move(cause)});
  return conflicts;
}

}  // namespace tiecast
