#pragma once

#include "tiecast/commands/command.hpp"

namespace tiecast {

/// Shows a result, or hands it on.
class Frontend {
 public:
  virtual ~Frontend() = default;
  [[nodiscard]] virtual Reader reader() const = 0;
  /// The words of the command line, for a report to show.
  [[nodiscard]] virtual std::vector<std::string> words() const { return {}; }

  /// Where one of its reader's tables goes.
  virtual TableSink& show(const std::string& heading) = 0;
  /// Lines that stand beside the tables. Only a terminal gets them; others get notes.
  virtual void say(const std::vector<Message>& /*lines*/) {}
  /// Called before any file is put in place, so that a failure here leaves the old ones.
  virtual void finish(const Result& /*result*/) {}
};

/// Checks the arguments, guards and opens the files, runs the command, and commits all files or
/// none. The tables go to the files and the front end, so of the result only the text and the
/// report are left.
Result run_command(const Command& declared, Arguments arguments, Frontend& frontend,
                   const Context& context, Attachments attached = {});

/// The same for a C++ program, whose `tables` get what a DataFrame would in Python.
Result run_command(std::string_view name, Arguments arguments, const Context& context = {},
                   TableSink* tables = nullptr);

}  // namespace tiecast
