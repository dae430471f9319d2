#pragma once

#include "tiecast/base/context.hpp"
#include "tiecast/openalex/journal.hpp"

namespace tiecast::openalex {

/// Authors on an institution's papers who are never at it there.
struct Partners {
  std::uint64_t all = 0;
  /// The OpenAlex ids of those with enough papers.
  std::vector<std::string> close;
};

Partners find_partners(Journal& journal, const ResolvedSelection& selection,
                       std::uint32_t least_papers, const Context& context);

}  // namespace tiecast::openalex
