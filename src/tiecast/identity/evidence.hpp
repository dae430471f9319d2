#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/base/function_ref.hpp"
#include "tiecast/graph/graph.hpp"

namespace tiecast {

/// A folded name that an author goes by. Only authors with an id have several.
struct NameForm {
  std::string_view key;
  NodeId author;
  bool has_id;
};

struct Joins {
  struct SinglePaper {
    std::uint32_t team;
    NodeId from;
    NodeId to;
  };
  /// For each author, the one they turn out to be; mostly themselves.
  std::vector<NodeId> whole;
  /// Where a short name stands for several people.
  std::vector<SinglePaper> single_papers;
};

/// Joins short names to fuller ones with which they share a co-author.
/// `teams` is called only if some names are compatible.
Joins join_names(std::vector<NameForm> forms, std::size_t author_count,
                 FunctionRef<IdLists()> teams, const Context& context);

}  // namespace tiecast
