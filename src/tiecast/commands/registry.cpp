#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/commands/command.hpp"
#include "tiecast/commands/shared_options.hpp"

namespace tiecast {

Command predict_command();
Command experts_command();
Command team_command();
Command evaluate_command();
Command describe_command();
Command authors_command();
Command profile_command();
Command institutions_command();
Command layout_command();
Command hypotheses_command();
Command ergm_command();
Command latent_command();
Command embed_command();
Command fit_command();
Command convert_command();
Command fetch_command();
Command generate_command();
Command methods_command();
Command reproduce_command();

const std::vector<Command>& command_table() {
  static const std::vector<Command> table = [] {
    std::vector<Command> commands;
    for (const auto declare :
         {predict_command, experts_command, team_command, evaluate_command, describe_command,
          authors_command, profile_command, institutions_command, layout_command,
          hypotheses_command, ergm_command, latent_command, embed_command, fit_command,
          convert_command, fetch_command, generate_command, methods_command, reproduce_command}) {
      Command& added = commands.emplace_back(declare());
      added.options = joined({std::move(added.options), general_options()});
    }
    return commands;
  }();
  return table;
}

const Command& find_command(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Command& entry : command_table()) {
    if (entry.name == name) return entry;
    names.emplace_back(entry.name);
  }
  throw UsageError(fmt::format("there is no command \"{}\".{}", name, did_you_mean(name, names)));
}

}  // namespace tiecast
