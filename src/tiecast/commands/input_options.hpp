#pragma once

#include "tiecast/commands/call.hpp"

namespace tiecast {

/// The files, and the options of every command that reads them.
OptionSpecs input_options(bool files_required = true);
/// The call must outlive any reading that uses the result.
InputOptions input_of(Call& call);

ColumnNames column_names_of(const Values& values);

Dataset read_dataset(Call& call);

}  // namespace tiecast
