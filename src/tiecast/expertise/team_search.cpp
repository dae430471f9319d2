#include "tiecast/expertise/team_search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace tiecast {
namespace {

// Tuned on who wrote a year's papers with a given author, on years before any test year.
constexpr double kFitWeight = 4;
constexpr double kWeakestFit = 0.05;
constexpr double kWeakestTie = 0.001;
/// Of each member's ties to the given ones, and of all ties beside those.
constexpr double kBondWeight = 3;
constexpr double kCohesionWeight = 0.5;
/// These two were set by reading teams. Coverage is worth so much that a stranger joins for a main
/// topic, which costs a thirtieth of the recall.
constexpr double kCohesionWeightAlone = 2;
constexpr double kCoverageWeight = 64;

/// The logarithms of the ties in the strongest tree that joins the team, so that two halves who do
/// not know each other are no good team.
double cohesion(const TeamPool& pool, Team outside) {
  std::vector<double> strongest(outside.size());
  double product = 1;
  for (std::size_t joined = 0; outside.size() > 1;) {
    const std::uint32_t last = outside[joined];
    outside.erase(outside.begin() + joined);
    strongest.erase(strongest.begin() + joined);
    for (std::size_t i = 0; i < outside.size(); ++i)
      strongest[i] = std::max(strongest[i], pool.tie(last, outside[i]));
    joined = std::ranges::max_element(strongest) - strongest.begin();
    product *= kWeakestTie + strongest[joined];
  }
  return std::log(product);
}

/// Whether the places that are left could bring the team up to `least` different ones.
bool can_reach(const TeamPool& pool, const Team& team, std::uint32_t TeamPool::Person::* place,
               std::size_t least, std::size_t left) {
  if (least <= left) return true;
  std::set<std::uint32_t> places;
  for (const std::uint32_t member : team) places.insert(pool.people[member].*place);
  places.erase(kNoNode);
  return places.size() + left >= least;
}

bool keeps_rules(const TeamPool& pool, const TeamRules& rules, const Team& team,
                 const std::vector<Team>& earlier) {
  const std::size_t left = rules.size - team.size();
  const auto too_like = [&](const Team& other) {
    const std::size_t shared = std::ranges::count_if(
        team, [&](std::uint32_t member) { return std::ranges::binary_search(other, member); });
    return 2 * (shared - pool.given) > rules.size - pool.given;
  };
  return can_reach(pool, team, &TeamPool::Person::institution, rules.institutions, left) &&
         can_reach(pool, team, &TeamPool::Person::country, rules.countries, left) &&
         std::ranges::none_of(earlier, too_like);
}

/// Empty where none keeps the rules.
Team next_team(const TeamPool& pool, const TeamRules& rules, const std::vector<Team>& earlier,
               const Context& context) {
  constexpr std::size_t kBeam = 32;
  std::vector<Team> beam{Team(pool.given)};
  std::iota(beam[0].begin(), beam[0].end(), 0);
  if (!keeps_rules(pool, rules, beam[0], earlier)) return {};
  for (std::size_t size = pool.given; size < rules.size; ++size) {
    context.check_cancelled();
    std::vector<std::pair<double, Team>> grown;
    for (const Team& team : beam) {
      for (std::uint32_t next = pool.given; next < pool.people.size(); ++next) {
        const auto apart = [&](std::uint32_t member) {
          return pool.tie(member, next) == TeamPool::kApart;
        };
        if (std::ranges::binary_search(team, next) || std::ranges::any_of(team, apart)) continue;
        Team larger = team;
        larger.insert(std::ranges::upper_bound(larger, next), next);
        if (keeps_rules(pool, rules, larger, earlier))
          grown.emplace_back(-team_value(pool, larger), larger);
      }
    }
    std::ranges::sort(grown);
    grown.erase(std::unique(grown.begin(), grown.end()), grown.end());
    if (grown.empty()) return {};
    beam.resize(std::min(kBeam, grown.size()));
    for (std::size_t i = 0; i < beam.size(); ++i) beam[i] = std::move(grown[i].second);
  }
  return beam.front();
}

}  // namespace

double team_value(const TeamPool& pool, const Team& team) {
  double fits = 1;
  for (const std::uint32_t member : team) fits *= kWeakestFit + pool.people[member].score;
  double bonds = 1;
  for (const std::uint32_t member : std::span(team).subspan(pool.given)) {
    double tie = kWeakestTie;
    for (std::size_t given = 0; given < pool.given; ++given) tie += pool.tie(given, member);
    bonds *= tie;
  }
  double value = kFitWeight * std::log(fits) + kBondWeight * std::log(bonds) +
                 (pool.given > 0 ? kCohesionWeight : kCohesionWeightAlone) * cohesion(pool, team);
  for (std::size_t topic = 0; topic < pool.topic_shares.size(); ++topic) {
    double open = 1;
    for (const std::uint32_t member : team) open *= 1 - pool.people[member].covers[topic];
    value += kCoverageWeight * pool.topic_shares[topic] * (1 - open);
  }
  return value;
}

std::vector<Team> best_teams(const TeamPool& pool, const TeamRules& rules, const Context& context) {
  std::vector<Team> teams;
  while (teams.size() < (rules.size == pool.given ? 1 : rules.teams)) {
    Team team = next_team(pool, rules, teams, context);
    if (team.empty()) break;
    teams.push_back(std::move(team));
  }
  return teams;
}

}  // namespace tiecast
