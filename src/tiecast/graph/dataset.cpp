#include "tiecast/graph/dataset.hpp"

#include <utility>

#include "tiecast/graph/view.hpp"

namespace tiecast {

Dataset Dataset::from_papers(Strings names, Corpus corpus, std::uint32_t max_team,
                             const Context& context) {
  IdLists::Builder large;
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    if (corpus.teams[paper].size() > max_team) large.add(corpus.teams[paper]);
  }
  Dataset data;
  data.graph = project_papers(corpus, names.size(), max_team, {View::weighted}, context);
  data.names = std::move(names);
  data.corpus = std::move(corpus);
  data.max_team = max_team;
  data.large_teams = std::move(large).build();
  return data;
}

Dataset Dataset::from_network(Strings names, Graph graph) {
  Dataset data;
  data.names = std::move(names);
  data.graph = std::move(graph);
  return data;
}

Dataset Dataset::with_graph(Graph links) const {
  Dataset data = *this;
  data.graph = std::move(links);
  data.corpus.reset();
  data.people.careers = {};
  return data;
}

}  // namespace tiecast
