// One author's own part of the data.
#pragma once

#include "tiecast/graph/dataset.hpp"
#include "tiecast/table/table.hpp"

namespace tiecast {

inline constexpr FieldSet kProfileFields{PaperField::title, PaperField::venue, PaperField::doi,
                                         PaperField::institutions};

/// The latest first. A network has none.
Table paper_table(const Dataset& data, NodeId author);
/// The closest first. The weight is the number of joint papers, or that of a network's link.
Table neighbor_table(const Dataset& data, NodeId author);

}  // namespace tiecast
