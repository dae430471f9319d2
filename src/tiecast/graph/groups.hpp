#pragma once

#include <string_view>
#include <vector>

#include "tiecast/base/interner.hpp"
#include "tiecast/graph/dataset.hpp"

namespace tiecast {

/// The fields of papers that groups_by may read.
inline constexpr FieldSet kGroupFields{PaperField::institutions, PaperField::departments,
                                       PaperField::countries};

struct Groups {
  /// Each author's, sorted.
  IdLists of_author;
  Interner names;
};

/// Each author's value of a node attribute or, for "institution", "department" and "country"
/// without such an attribute, those of their latest year. Throws InputError if it is unknown.
Groups groups_by(const Dataset& data, std::string_view attribute);

/// For each author, the value that they put first most often in the last year that they gave any.
Strings current_affiliations(const Dataset& data, PaperField field);

/// The node attributes, with each of "institution", "department" and "country" that `request`
/// mentions and that only the papers have.
NodeTable attributes_for(const Dataset& data, std::string_view request);
/// The fields from which it would take those.
FieldSet fields_for_attributes(std::string_view request);

/// Of those that come equally often, the first in the alphabet. Empty where there are none.
std::string_view most_frequent(std::vector<std::string_view> texts);

}  // namespace tiecast
