#pragma once

#include <cstddef>
#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/graph/graph.hpp"

namespace tiecast {

/// The people from whom teams are drawn, numbered on their own.
struct TeamPool {
  struct Person {
    NodeId author;
    /// How well their work fits the text, where the best has 1.
    double score;
    /// By topic, from 0 to 1.
    std::vector<double> covers;
    /// kNoNode where it is not known, which counts as no further one.
    std::uint32_t institution = kNoNode;
    std::uint32_t country = kNoNode;
  };
  /// In place of a tie, for two who must not be in one team.
  static constexpr double kApart = -1;

  /// The first `given` are in every team.
  std::vector<Person> people;
  std::size_t given = 0;
  std::vector<double> topic_shares;
  /// For each pair, row by row: how likely the two are to work together.
  std::vector<double> ties;

  [[nodiscard]] double tie(std::size_t i, std::size_t j) const {
    return ties[i * people.size() + j];
  }
};

inline constexpr std::size_t kLargestTeam = 20;

struct TeamRules {
  /// With the given members.
  std::size_t size = 4;
  std::size_t teams = 3;
  std::size_t institutions = 0;
  std::size_t countries = 0;
};

/// Places in the pool, rising.
using Team = std::vector<std::uint32_t>;

/// Adds up how well the members fit the text, how they hang together, and what topics they cover.
double team_value(const TeamPool& pool, const Team& team);

/// The best team that a beam search finds, and then others that each share at most half of their
/// chosen members with any before. There are fewer where the rules allow no more.
std::vector<Team> best_teams(const TeamPool& pool, const TeamRules& rules, const Context& context);

}  // namespace tiecast
