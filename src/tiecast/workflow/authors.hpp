#pragma once

#include "tiecast/graph/groups.hpp"
#include "tiecast/table/table.hpp"
#include "tiecast/workflow/topics.hpp"

namespace tiecast {

/// The fields that the two tables read.
inline constexpr FieldSet kAuthorTableFields = kGroupFields | kTopicFields;

/// One row for each person, by falling number of papers. `data` must have a corpus.
void write_authors(const Dataset& data, TableSink& sink, const Context& context);

/// One row for each person who has written with `author` in this year or later, the latest first.
void write_coauthors(const Dataset& data, NodeId author, int since, TableSink& sink);

/// One row for each close call, the likeliest first. With its column "same" marked, the table is a
/// thesaurus.
void write_doubts(const Dataset& data, TableSink& sink, const Context& context);

}  // namespace tiecast
