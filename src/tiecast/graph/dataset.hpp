#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tiecast/base/context.hpp"
#include "tiecast/graph/corpus.hpp"
#include "tiecast/graph/graph.hpp"
#include "tiecast/graph/node_table.hpp"
#include "tiecast/graph/people.hpp"

namespace tiecast {

inline constexpr std::uint32_t kDefaultMaxTeam = 100;

/// All that a method may learn from. It has no way to reach a test side. Copies share memory.
struct Dataset {
  /// Distinct. Readers number authors by name, so that the order of the input changes nothing.
  Strings names;
  /// Weights are counts of joint papers, or the file's weights.
  Graph graph;
  /// Absent for a network file.
  std::optional<Corpus> corpus;
  /// Larger teams give no evidence.
  std::uint32_t max_team = kDefaultMaxTeam;
  /// The authors of each paper above max_team. Such a paper gives no links.
  IdLists large_teams;
  NodeTable attributes;
  People people;
  /// What an "author" is: "author", "institution" or "country".
  std::string unit = "author";

  static Dataset from_papers(Strings names, Corpus corpus, std::uint32_t max_team,
                             const Context& context);
  static Dataset from_network(Strings names, Graph graph);

  [[nodiscard]] NodeId author_count() const { return static_cast<NodeId>(names.size()); }
  [[nodiscard]] bool dated() const { return corpus && year_range(*corpus); }

  /// The same authors with other links, and without the papers, which would give hidden links away.
  [[nodiscard]] Dataset with_graph(Graph links) const;
};

}  // namespace tiecast
