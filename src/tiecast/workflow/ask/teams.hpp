#pragma once

#include "tiecast/workflow/ask/team_pool.hpp"

namespace tiecast {

struct TeamProposals {
  /// A row for each member of each team, for each pair of members, and for each topic and team.
  Table members;
  Table ties;
  Table topics;
  /// The text's words that no paper has, the most frequent first.
  std::vector<std::string> unknown_words;
  /// What nobody covers, in sentences.
  std::vector<Message> gaps;
};

/// Throws UsageError for rules that no data could meet.
void check(const TeamOptions& options);

/// Throws InputError, with the cause, if no team keeps the rules.
TeamProposals propose_teams(const FittedModel& model, const TeamOptions& options,
                            const InputOptions& input, const Context& context);

}  // namespace tiecast
