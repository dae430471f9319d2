// No list of layouts is complete, so these checks refuse a result that is probably a misreading.
// Each names the option that settles the matter.
#pragma once

#include <span>

#include "tiecast/formats/records.hpp"
#include "tiecast/table/table_reader.hpp"

namespace tiecast {

/// For a table in which no column of years was found.
void refuse_unused_years(RowSource& source, const Header& header,
                         std::span<const std::size_t> used);

/// `names` are the columns that hold authors. `solitary` says that they give each paper only one.
void refuse_unused_authors(RowSource& source, const Header& header,
                           std::span<const std::size_t> used, std::span<const std::size_t> names,
                           bool solitary);

/// For an edge list without a header, whose third column is taken for weights.
void refuse_years_as_weights(RowSource& source, const Header& layout);

/// Refuses a file in which many names hold brackets, separators or several people.
void refuse_odd_names(const ParsedRecords& parsed);

/// Refuses many papers without a single link, or only notes them unless `needs_links`.
void check_links(const ParsedRecords& parsed, bool needs_links);

}  // namespace tiecast
