#include "tiecast/workflow/ask/outsider.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/expertise/newcomers.hpp"
#include "tiecast/identity/institution_lookup.hpp"
#include "tiecast/rank/top_k.hpp"

namespace tiecast {
namespace {

/// Their country is that of most of their colleagues.
void place_at(Newcomer& newcomer, std::string_view typed, const Roster& roster,
              const Context& context) {
  if (roster.staff.empty())
    throw InputError(
        message("{} needs people whose papers name their institutions.", option("institution")));
  Interner names;
  for (std::size_t i = 0; i < roster.staff.size(); ++i) names.intern(roster.institutions.names[i]);
  newcomer.institution = names.find(typed);
  if (newcomer.institution == Interner::kAbsent) {
    newcomer.institution =
        std::ranges::max(find_institution(typed, names), {},
                         [&](std::uint32_t each) { return roster.staff.size_of(each); });
  }
  std::map<std::uint32_t, std::size_t> counts;
  for (const NodeId colleague : roster.staff[newcomer.institution])
    ++counts[roster.countries.of_author[colleague]];
  counts[kNoNode] = 0;
  newcomer.country =
      std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
  context.note(fmt::format("The newcomer is at {}, with {}.", names[newcomer.institution],
                           counted(roster.staff.size_of(newcomer.institution), "author")));
}

/// The filters on pairs become ones on targets. The newcomer is at home, and in a group, if most of
/// their colleagues are.
void narrow_for(std::span<const NodeId> colleagues, Selection& selection) {
  const auto most = [&](std::size_t count) { return 2 * count > colleagues.size(); };
  if (!selection.home.empty() &&
      most(std::ranges::count_if(colleagues, [&](NodeId u) { return selection.home[u]; })))
    selection.home.clear();
  if (selection.groups.empty()) return;
  std::map<std::uint32_t, std::size_t> members;
  for (const NodeId u : colleagues) {
    for (const std::uint32_t group : selection.groups[u]) ++members[group];
  }
  std::erase_if(members, [&](const auto& entry) { return !most(entry.second); });
  selection.targets.resize(selection.groups.size(), true);
  for (NodeId v = 0; v < selection.groups.size(); ++v) {
    if (std::ranges::any_of(selection.groups[v],
                            [&](std::uint32_t group) { return members.contains(group); }))
      selection.targets[v] = false;
  }
}

}  // namespace

Table partners_for(const FittedModel& model, const OutsiderOptions& options,
                   const InputOptions& input, const Context& context) {
  const Library library = library_for(model, options, context);
  const Roster roster = model.roster(context);
  Newcomer newcomer{joined_query(options, library)};
  if (!options.institution.empty()) place_at(newcomer, options.institution, roster, context);
  for (const std::string& name : options.coauthors) {
    const NodeId coauthor = model.author(name, input.exact_lookup);
    if (std::ranges::count(newcomer.coauthors, coauthor) == 0)
      newcomer.coauthors.push_back(coauthor);
  }
  Selection selection = selection_for(model, options);
  std::span<const NodeId> colleagues;
  if (newcomer.institution != kNoNode) colleagues = roster.staff[newcomer.institution];
  narrow_for(colleagues, selection);

  PartnerSearch search(library, roster);
  const Row row = search.score(newcomer, selection.restricts() || options.top > 100);
  note_weak_match(search.text_search(), context);
  TopK best(options.top);
  for (std::size_t i = 0; i < row.targets.size(); ++i) {
    const NodeId v = row.targets[i];
    if (is_eligible(selection, v)) best.offer({kNoNode, v, row.scores[i]}, v);
  }

  const PersonColumns person(library.data);
  Table table{{{"source", Column::text}, {"target", Column::author}, {"score", Column::real}}, {}};
  person.add_to(table.columns, "target_");
  add_columns(table.columns, Column::text, {"reasons", "common_coauthors"});
  for (const Prediction& pair : best.take()) {
    std::vector<Cell> cells{options.name, std::string(library.data.names[pair.target]), pair.score};
    person.add_to(cells, pair.target);
    std::string common;
    for (const std::string& name : search.common_coauthors(pair.target)) append_item(common, name);
    cells.insert(cells.end(), {search.reasons(pair.target), common});
    table.rows.push_back(std::move(cells));
  }
  if (table.rows.empty())
    context.note("The newcomer gets no suggestion: nobody of the kind asked for has any evidence.");
  return table;
}

}  // namespace tiecast
