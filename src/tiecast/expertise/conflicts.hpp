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

/// Whose work is to be judged.
struct Parties {
  std::vector<NodeId> people;
  /// As the user typed them.
  std::vector<std::string> institutions;
  /// The first year that counts.
  int since = kNoYear;
};

inline constexpr FieldSet kConflictFields{PaperField::institutions, PaperField::other_institutions};

/// Everyone who should not judge it, by author: the people themselves, their co-authors and their
/// colleagues. Whoever may be the same person as any of those counts too.
std::vector<Conflict> conflicts_of(const Dataset& data, const Parties& judged,
                                   const Context& context);

}  // namespace tiecast
