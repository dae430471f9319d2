#pragma once

#include "tiecast/expertise/team_search.hpp"
#include "tiecast/expertise/text_topics.hpp"
#include "tiecast/workflow/ask/text_question.hpp"

namespace tiecast {

struct TeamOptions : TextQuestion {
  /// Names of people who are in every team.
  std::vector<std::string> with = {};
  TeamRules rules = {};
};

/// Those who are worth a look for a team, with all that is known about them.
struct TeamCandidates {
  Library library;
  Roster roster;
  Query query;
  std::vector<TextTopic> topics;
  TeamPool pool;
  /// Whether the pool's ties are chances of a joint paper.
  bool chances = false;
};

/// The given people, their likeliest partners, and the best experts: on the whole text, on each of
/// its topics, and from as many places as the rules need. All but the given have a paper like the
/// text.
TeamCandidates team_candidates(const FittedModel& model, const TeamOptions& options,
                               const InputOptions& input, const Context& context);

}  // namespace tiecast
