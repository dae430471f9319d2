#pragma once

#include "tiecast/graph/dataset.hpp"
#include "tiecast/table/table.hpp"

namespace tiecast {

/// The fields that the two tables read.
inline constexpr FieldSet kInstitutionFields{PaperField::institutions, PaperField::countries};

/// One row for each institution that an author gives, by falling number of papers.
Table institution_table(const Dataset& data);

/// Pairs of names that may be one institution. With its column "same" marked, it is a thesaurus.
Table institution_doubts(const Dataset& data, const Context& context);

}  // namespace tiecast
