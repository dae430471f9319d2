#pragma once

#include <string_view>

#include "tiecast/graph/dataset.hpp"

namespace tiecast {

/// The fields of papers that groups_by may read.
inline constexpr FieldSet kGroupFields{PaperField::institutions, PaperField::departments,
                                       PaperField::countries};

/// Each author's sorted groups, numbered: their value of a node attribute or, for "institution" and
/// "country" without such an attribute, those of their latest year. Throws InputError if unknown.
IdLists groups_by(const Dataset& data, std::string_view attribute);

/// The same from a field that has a list by author, such as the institutions.
IdLists latest_affiliations(const Dataset& data, PaperField field);

}  // namespace tiecast
