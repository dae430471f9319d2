#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tiecast/base/message.hpp"
#include "tiecast/table/table.hpp"

namespace tiecast {

/// Keeps keys in the order they were set.
using Json = nlohmann::ordered_json;

/// One object, keyed by column.
Json to_json(const Columns& columns, std::span<const Cell> cells);
/// An array of such objects.
Json to_json(const Table& table);
/// An array of texts, spelled as the command line does.
Json to_json(std::span<const Message> messages);

/// On one line unless it is `indented`. Bytes that are not UTF-8 are replaced.
std::string json_text(const Json& value, bool indented = false);

}  // namespace tiecast
