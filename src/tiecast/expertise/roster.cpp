#include "tiecast/expertise/roster.hpp"

#include <algorithm>

#include "tiecast/base/text.hpp"
#include "tiecast/expertise/recency.hpp"
#include "tiecast/graph/groups.hpp"
#include "tiecast/store/model_reader.hpp"
#include "tiecast/store/model_writer.hpp"

namespace tiecast {
namespace {

Roster::Places current_places(const Dataset& data, std::string_view attribute) {
  std::vector<std::uint32_t> of_author(data.author_count(), kNoNode);
  Interner folded;
  Strings::Builder names;
  for (const NodeTable::Column& column : attributes_for(data, attribute).columns) {
    if (ascii_lower(column.name) != attribute) continue;
    for (NodeId u = 0; u < data.author_count(); ++u) {
      if (column.values[u].empty()) continue;
      of_author[u] = folded.intern(ascii_lower(column.values[u]));
      if (of_author[u] == names.size()) names.add(column.values[u]);
    }
  }
  return {std::move(of_author), std::move(names).build()};
}

void roster_fields(auto& roster, const auto& file) {
  file.field("institution_of", roster.institutions.of_author);
  file.field("institutions", roster.institutions.names);
  file.field("country_of", roster.countries.of_author);
  file.field("countries", roster.countries.names);
  file.field("activity", roster.activity);
  file.field("staff", roster.staff);
  file.field("sizes", roster.sizes);
}

}  // namespace

Roster Roster::build(const Dataset& data) {
  const Corpus& corpus = *data.corpus;
  Roster roster{current_places(data, "institution"), current_places(data, "country")};
  const Recency recency(last_year_of(corpus), 0.6F);
  std::vector<float> activity(data.author_count());
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    const auto team = corpus.teams[paper];
    if (team.size() < 2 || team.size() > data.max_team) continue;
    for (const NodeId author : team) activity[author] += recency(corpus.years[paper]);
  }
  std::vector<std::vector<NodeId>> members(roster.institutions.names.size());
  std::vector<float> sizes(members.size(), 1);
  for (NodeId u = 0; u < data.author_count(); ++u) {
    const std::uint32_t institution = roster.institutions.of_author[u];
    if (institution == kNoNode) continue;
    members[institution].push_back(u);
    sizes[institution] += std::min(activity[u], 1.0F);
  }
  IdLists::Builder staff;
  for (std::vector<NodeId>& own : members) {
    std::ranges::stable_sort(own, std::greater(), [&](NodeId u) { return activity[u]; });
    staff.add(own);
  }
  roster.activity = std::move(activity);
  roster.staff = std::move(staff).build();
  roster.sizes = std::move(sizes);
  return roster;
}

void Roster::save(const ModelWriter& file) const {
  roster_fields(*this, file);
}

std::optional<Roster> Roster::load(const ModelReader& file) {
  if (!file.has("sizes")) return {};
  Roster roster;
  roster_fields(roster, file);
  return roster;
}

}  // namespace tiecast
