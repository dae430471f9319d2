#pragma once

#include "tiecast/graph/dataset.hpp"

namespace tiecast {

/// Those that the data holds, or else those that follow from its papers. Empty for a network.
Careers careers_of(const Dataset& data);

/// What a written network says about its authors: whichever of the columns institution,
/// department, country, papers, last_year and author_id the data has.
NodeTable author_attributes(const Dataset& data);

/// An author's items, with "; " between them.
std::string listed_items(const FieldColumn& column, NodeId author);

}  // namespace tiecast
