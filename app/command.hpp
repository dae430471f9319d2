#pragma once

#include "tiecast/commands/command.hpp"

namespace tiecast::app {

/// `tiecast app`. Only the command line has it, since it prints and runs until it is stopped.
const Command& app_command();

}  // namespace tiecast::app
