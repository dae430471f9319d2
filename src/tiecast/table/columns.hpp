#pragma once

#include <string>
#include <string_view>

#include "tiecast/table/table_reader.hpp"

namespace tiecast {

/// The column that the user named, if they named one, or else the first of the `usual` keys.
std::size_t choose_column(const Header& header, const std::string& named, std::string_view usual);

/// As choose_column, but a named column that is absent is an InputError.
std::size_t require_named_column(const Origin& source, const Header& header,
                                 const std::string& named, std::string_view usual);

/// "it has "a", "b" and "c""
std::string describe_columns(const Header& header);

/// One more than the last of the columns that exist.
std::size_t columns_needed(std::initializer_list<std::size_t> columns);

}  // namespace tiecast
