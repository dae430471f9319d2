#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "tiecast/io/file_guard.hpp"
#include "tiecast/io/input.hpp"

namespace tiecast::cli {

/// A subcommand: it declares options, calls one workflow and prints the result.
class Command {
 public:
  struct Help {
    std::string name;
    std::string summary;
    /// Whole command lines, one per line.
    std::string examples;
  };

  virtual ~Command() = default;
  [[nodiscard]] virtual Help help() const = 0;
  virtual void declare(Arguments& arguments) = 0;
  /// What run() will read and write.
  [[nodiscard]] virtual FilePlan files() const { return {}; }
  virtual void run(Console& console) = 0;

  /// The command line, for a report to show.
  std::vector<std::string> words;
  /// The options that were given, by their long names.
  std::vector<std::string> given;
};

/// The files, and the options of every command that reads them.
void declare_input(Arguments& arguments, InputOptions& options, bool required = true);

/// `others`, with the files that `input` names.
FilePlan with_input(FilePlan others, const InputOptions& input);

std::unique_ptr<Command> predict_command();
std::unique_ptr<Command> evaluate_command();
std::unique_ptr<Command> describe_command();
std::unique_ptr<Command> hypotheses_command();
std::unique_ptr<Command> ergm_command();
std::unique_ptr<Command> embed_command();
std::unique_ptr<Command> fit_command();
std::unique_ptr<Command> convert_command();
std::unique_ptr<Command> generate_command();
std::unique_ptr<Command> methods_command();
std::unique_ptr<Command> reproduce_command();

/// Returns the exit status of a wrong call or of --help; what a command throws passes through.
int parse_and_run(int argc, char** argv, std::span<const std::unique_ptr<Command>> commands);

}  // namespace tiecast::cli
