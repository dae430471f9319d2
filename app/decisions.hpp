// The user's word on who is who, as the rows of a thesaurus.
#pragma once

#include "tiecast/base/context.hpp"
#include "tiecast/table/json.hpp"

namespace tiecast::app {

/// The columns "label", "replace by" and "same", without any row.
Table no_decisions();
/// From an array of objects with those keys.
Table decisions_in(const Json& rows);
/// Adds the marked rows of a thesaurus, in place of any about the same two names.
void add_thesaurus(const std::string& path, Table& decisions, const Context& context);
void write_thesaurus(const Table& decisions, const std::string& path);

}  // namespace tiecast::app
