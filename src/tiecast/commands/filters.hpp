#pragma once

#include "tiecast/commands/call.hpp"
#include "tiecast/workflow/predict.hpp"

namespace tiecast {

/// The options that narrow who may appear in a list.
OptionSpecs filter_options();
/// One for each of them that is given. The call must outlive them.
std::vector<Filter> filters_of(Call& call);
/// The fields of papers that those read.
FieldSet fields_of_filters(const Call& call);

}  // namespace tiecast
