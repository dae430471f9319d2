#pragma once

#include <algorithm>
#include <cstdint>

#include "tiecast/base/year.hpp"
#include "tiecast/graph/field_column.hpp"
#include "tiecast/graph/graph.hpp"

namespace tiecast {

/// A close call on who is who. Model files store these as they are.
struct Doubt {
  /// What the two have in common.
  enum Evidence : std::uint8_t {
    coauthors = 1,
    institution = 2,
    references = 4,
    venue = 8,
    topics = 16,
    email = 32,
  };

  NodeId author;
  /// Another author or, where it is the same, a name that was joined to them.
  NodeId other;
  /// For a joined name, its place among the author's spellings.
  std::uint32_t spelling;
  /// That the two are one person, leaving ids aside.
  float chance;
  std::uint32_t evidence;
};

/// What an author's papers add up to.
struct Careers {
  struct Span {
    std::uint32_t papers = 0;
    std::int16_t first_year = kNoYear;
    std::int16_t last_year = kNoYear;
  };
  /// By author.
  SharedArray<Span> spans;
  /// The current one, by author. Empty where the papers name none.
  Strings institutions;
  bool dated = false;
};

/// What is known about authors beside their names. Each part is empty where nobody has any.
struct People {
  /// By author: their ids in the sources, and the ways in which the sources write their name, if
  /// there is any but the one shown.
  FieldColumn ids;
  FieldColumn spellings;
  /// By author, sorted: the others who may be the same person.
  IdLists lookalikes;
  SharedArray<Doubt> doubts;
  /// Only a saved model holds these, so that a question need not read all papers. See careers_of.
  Careers careers;

  [[nodiscard]] bool may_be_one(NodeId u, NodeId v) const {
    return !lookalikes.empty() && std::ranges::binary_search(lookalikes[u], v);
  }
};

}  // namespace tiecast
