// Ways to pick the next pairs to toggle. Each keeps the model's distribution alone, so any cycle of
// them does too.
#pragma once

#include <optional>

#include "tiecast/ergm/mcmc/network.hpp"
#include "tiecast/ergm/mcmc/strata.hpp"

namespace tiecast::ergm {

struct Move {
  Pair pair;
  /// The chance of proposing the way back over that of the way there, for each state of the pair.
  double if_adding;
  double if_removing;
  /// An author to be joined to pair.u as well, or parted from them.
  NodeId also = kNoNode;
};

inline std::optional<Move> add_link(const Network& network, const Strata& strata, Random& random) {
  const Pair pair = strata.draw(random);
  if (pair.u == pair.v) return std::nullopt;
  return Move{pair, 1 / (static_cast<double>(network.link_count() + 1) * strata.chance(pair)), 0};
}

inline std::optional<Move> drop_link(const Network& network, const Strata& strata, Random& random) {
  if (network.link_count() == 0) return std::nullopt;
  const Pair pair = network.link(random.below(network.link_count()));
  return Move{pair, 0, static_cast<double>(network.link_count()) * strata.chance(pair)};
}

/// Half the time a link, otherwise any pair, to be toggled in either case.
inline std::optional<Move> tie_no_tie(const Network& network, const Strata& strata,
                                      Random& random) {
  const auto links = static_cast<double>(network.link_count());
  const bool tie = (random.next() & 1) != 0;
  if (tie && links == 0) return std::nullopt;
  const Pair pair = tie ? network.link(random.below(network.link_count())) : strata.draw(random);
  if (pair.u == pair.v) return std::nullopt;
  const double chance = strata.chance(pair);
  return Move{pair, 1 + 1 / ((links + 1) * chance), links * chance / (1 + links * chance)};
}

struct TwoPath {
  Pair ends;
  NodeId middle;
};

/// A link in a random direction. Needs one.
inline Pair random_arc(const Network& network, Random& random) {
  const std::uint64_t arc = random.below(2 * network.link_count());
  const Pair link = network.link(arc / 2);
  // Without a branch, which could not be predicted.
  const NodeId swap = (link.u ^ link.v) & -static_cast<NodeId>(arc % 2);
  return {link.u ^ swap, link.v ^ swap};
}

/// A random arc, then another link onward if there is one.
inline std::optional<TwoPath> random_two_path(const Network& network, Random& random) {
  if (network.link_count() < 2) return std::nullopt;
  const auto [start, middle] = random_arc(network, random);
  const auto onward = network.arcs(middle);
  if (onward.size() < 2) return std::nullopt;
  const NodeId drawn = onward[random.below(onward.size() - 1)].to;
  const NodeId last = onward.back().to;
  return TwoPath{{start, drawn == start ? last : drawn}, middle};
}

/// The ends of a two-path, so that triangles open and close often in a sparse network. Toggling
/// them changes no such path between them, only the number of links to start from.
inline std::optional<Move> open_or_close(const Network& network, Random& random) {
  const std::optional<TwoPath> path = random_two_path(network, random);
  if (!path) return std::nullopt;
  const auto links = static_cast<double>(network.link_count());
  return Move{path->ends, links / (links + 1), links / (links - 1)};
}

/// An author joins both ends of a link. Where triangles are favoured, the network in between is so
/// unlikely that single toggles seldom get through it.
inline std::optional<Move> join_link(const Network& network, const Strata& strata, Random& random) {
  if (network.link_count() == 0) return std::nullopt;
  const auto links = static_cast<double>(network.link_count());
  const auto [u, v] = random_arc(network, random);
  const NodeId w = strata.draw_partner(u, random);
  if (w == u || w == v || network.linked(w, v)) return std::nullopt;
  const auto degree = static_cast<double>(network.arcs(w).size());
  const double chance = (strata.partner_chance(u, w) + strata.partner_chance(v, w)) / 2;
  return Move{{w, u}, links / ((links + 2) * (degree + 1) * chance), 0, v};
}

/// The way back from join_link.
inline std::optional<Move> leave_link(const Network& network, const Strata& strata,
                                      Random& random) {
  const std::optional<TwoPath> path = random_two_path(network, random);
  if (!path || !network.linked(path->ends.u, path->ends.v)) return std::nullopt;
  const auto links = static_cast<double>(network.link_count());
  const auto [u, v] = path->ends;
  const NodeId w = path->middle;
  const auto degree = static_cast<double>(network.arcs(w).size());
  const double chance = (strata.partner_chance(u, w) + strata.partner_chance(v, w)) / 2;
  return Move{{w, u}, 0, links * (degree - 1) * chance / (links - 2), v};
}

/// Each adds its moves to those before it: open_or_close, then join_link and leave_link.
enum class Proposal { tie_no_tie, triadic, paired };

}  // namespace tiecast::ergm
