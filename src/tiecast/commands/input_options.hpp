#pragma once

#include "tiecast/commands/call.hpp"

namespace tiecast {

/// The files, and the options of every command that reads them.
OptionSpecs input_options(bool files_required = true);
/// The call must outlive any reading that uses the result.
InputOptions input_of(Call& call, FieldSet fields = {});

ColumnNames column_names_of(const Values& values);

/// With only these fields of papers.
Dataset read_dataset(Call& call, FieldSet fields = {}, Detail detail = Detail::doubts);

/// The same two, for a command that can do nothing without links.
InputOptions linked_input_of(Call& call, FieldSet fields = {});
Dataset read_linked_dataset(Call& call, FieldSet fields = {});

/// What the methods of the option "method" read, or else `auto`.
FieldSet fields_of_methods(const Call& call);

}  // namespace tiecast
