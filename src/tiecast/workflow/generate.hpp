#pragma once

#include <cstdint>

#include "tiecast/base/context.hpp"
#include "tiecast/table/table.hpp"

namespace tiecast {

struct GeneratedList {
  std::uint64_t papers = 0;
  std::uint64_t authors = 0;
};

/// The papers of an invented field. An `example` has real words, keywords and affiliations.
GeneratedList generate_papers(std::uint64_t paper_count, TableSink& sink, const Context& context,
                              bool example = false);

}  // namespace tiecast
