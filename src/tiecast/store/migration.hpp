#pragma once

#include "tiecast/graph/corpus.hpp"
#include "tiecast/store/model_reader.hpp"

namespace tiecast {

/// Version 1 has six fields, and joins the items of a list with semicolons. Each list is split when
/// it is first read, so a question that needs none reads none.
ByField<FieldColumn> paper_fields_of_version1(const ModelReader& papers);

}  // namespace tiecast
