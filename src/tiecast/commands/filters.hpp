#pragma once

#include "tiecast/commands/call.hpp"
#include "tiecast/workflow/predict.hpp"

namespace tiecast {

/// Most filters judge each pair by itself. One judges whole lists, which an evaluation has not.
/// Experts and teams have people where a forecast has pairs.
enum class Filtered { pairs, lists, people, lists_of_people };

/// The options that narrow who may appear in a list.
OptionSpecs filter_options(Filtered what = Filtered::lists);
/// One for each of them that is given. The call must outlive them.
std::vector<Filter> filters_of(Call& call, Filtered what = Filtered::lists);
/// The fields of papers that those read.
FieldSet fields_of_filters(const Call& call);

}  // namespace tiecast
