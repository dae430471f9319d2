#pragma once

#include "tiecast/graph/dataset.hpp"

#include "tiecast/table/table.hpp"

namespace tiecast {

/// The columns paper, year, authors, any author ids, title and venue; then each other field that
/// any paper has; then "matched by". `data` must have a corpus.
void write_paper_list(const Dataset& data, TableSink& sink, const Context& context);

/// The columns source, target and weight. An author without links has a row without a target.
void write_edge_list(const Dataset& data, TableSink& sink, const Context& context);

}  // namespace tiecast
