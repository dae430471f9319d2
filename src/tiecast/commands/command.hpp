#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tiecast/commands/call.hpp"

namespace tiecast {

/// Does one of a cluster's tasks, and returns its result as bytes.
using Worker = std::function<std::string(std::string_view task)>;

/// All that there is to know about a command. Every front end is made from these.
struct Command {
  std::string name;
  std::string summary;
  /// Whole command lines, one per line.
  std::string examples;
  /// The registry adds `seed` and `threads`.
  OptionSpecs options;
  /// The call outlives the result's tables and summary.
  Result (*run)(Call&);

  /// For a command that can use a cluster: what a worker does, and the options that it needs.
  Worker (*worker)(Call&) = nullptr;
  bool (*worker_needs)(const OptionSpec&) = nullptr;
};

const std::vector<Command>& command_table();
/// Throws UsageError with the closest names.
const Command& find_command(std::string_view name);

}  // namespace tiecast
