#pragma once

#include "tiecast/commands/command.hpp"

namespace tiecast::cli {

struct CommandLine {
  /// Null where there is nothing to run, as after --help, and `status` is the exit status.
  const Command* command = nullptr;
  int status = 0;
  Arguments arguments = {};
  bool json = false;
  bool quiet = false;
};

/// Takes the words apart as the commands declare. Throws UsageError.
CommandLine parse_command_line(int argc, char** argv);

}  // namespace tiecast::cli
