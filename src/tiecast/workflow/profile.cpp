#include "tiecast/workflow/profile.hpp"

#include <algorithm>

#include "tiecast/graph/careers.hpp"

namespace tiecast {

Table paper_table(const Dataset& data, NodeId author) {
  Table table{{{"year", Column::count}}};
  add_columns(table.columns, Column::text, {"title", "venue", "doi"});
  table.columns.emplace_back("team_size", Column::count);
  if (!data.corpus) return table;
  const Corpus& corpus = *data.corpus;
  const auto members = corpus.teams.items().slice(0, corpus.teams.items().size());
  const auto starts = corpus.teams.offsets().slice(0, corpus.teams.offsets().size());
  std::vector<PaperId> papers;
  for (auto at = members.begin(); (at = std::find(at, members.end(), author)) != members.end();
       ++at) {
    const auto after =
        std::ranges::upper_bound(starts, static_cast<std::uint64_t>(at - members.begin()));
    papers.push_back(after - starts.begin() - 1);
  }
  std::ranges::stable_sort(papers, std::greater(),
                           [&](PaperId paper) { return corpus.years[paper]; });
  for (const PaperId paper : papers) {
    const auto text = [&](PaperField field) { return std::string(corpus[field].text(paper)); };
    const std::int64_t year = corpus.years[paper];
    table.rows.push_back({year == kNoYear ? Cell() : Cell(year), text(PaperField::title),
                          text(PaperField::venue), text(PaperField::doi),
                          std::ssize(corpus.teams[paper])});
  }
  return table;
}

Table neighbor_table(const Dataset& data, NodeId author) {
  std::vector<std::pair<float, NodeId>> closest;
  data.graph.for_each_neighbor(author,
                               [&](NodeId v, float weight) { closest.emplace_back(-weight, v); });
  std::ranges::sort(closest);
  const Strings institutions = careers_of(data).institutions;
  Table table{
      {{"author", Column::author}, {"weight", Column::real}, {"institution", Column::text}}};
  for (const auto& [weight, v] : closest) {
    table.rows.push_back({std::string(data.names[v]), double{-weight},
                          std::string(institutions.empty() ? "" : institutions[v])});
  }
  return table;
}

}  // namespace tiecast
