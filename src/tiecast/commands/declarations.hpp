#pragma once

#include <functional>

#include "tiecast/table/json.hpp"

namespace tiecast {

/// How a front end writes an option or a command that a message names.
using Speller = std::function<std::string(const InterfaceName&)>;

/// The registry as data, by command, for a front end to make its functions and its help from.
Json command_declarations(const Speller& spell);

}  // namespace tiecast
