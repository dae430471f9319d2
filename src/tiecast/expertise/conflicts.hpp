#pragma once

#include <span>
#include <string>
#include <vector>

#include "tiecast/graph/dataset.hpp"

namespace tiecast {

struct Coauthor {
  NodeId author;
  std::uint32_t papers = 0;
  int last_year = kNoYear;
};

/// Those who have written with someone in this year or later, the latest first. An undated paper
/// counts, and one above the largest team does not. `data` must have a corpus.
std::vector<Coauthor> coauthors_since(const Dataset& data, NodeId author, int year);

struct Conflict {
  NodeId author;
  /// Each cause, with "; " between them.
  std::string causes;
};

/// Everyone who should not judge these people's work, by author: themselves, their co-authors since
/// that year, and their colleagues, who gave one of their institutions since then or last of all.
/// Whoever may be the same person as any of those counts too.
std::vector<Conflict> conflicts_of(const Dataset& data, std::span<const NodeId> people, int since,
                                   const Context& context);

}  // namespace tiecast
