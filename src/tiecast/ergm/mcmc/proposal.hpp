// Ways to pick the next pairs to toggle. Each is reversible alone, so any mixture of them is too.
#pragma once

#include <optional>

#include "tiecast/base/random.hpp"
#include "tiecast/ergm/mcmc/network.hpp"

namespace tiecast::ergm {

struct Move {
  Pair pair;
  /// The chance of proposing the way back over that of the way there, for each state of the pair.
  double if_adding;
  double if_removing;
  /// A second pair in the same state, to be toggled with the first.
  std::optional<Pair> also;
};

/// Half the time a link, otherwise any pair. Needs two authors.
inline Move tie_no_tie(const Network& network, Random& random) {
  const std::size_t count = network.link_count();
  const NodeId authors = network.author_count();
  Pair pair{};
  if (count > 0 && (random.next() & 1) != 0) {
    pair = network.link(random.below(count));
  } else {
    pair.u = random.below(authors);
    pair.v = random.below(authors - 1);
    pair.v += NodeId{pair.v >= pair.u};
  }
  const double pairs = 0.5 * authors * (authors - 1);
  const auto links = static_cast<double>(count);
  // Without links every proposal is of any pair, which doubles that pair's chance.
  return {pair, (pairs / (links + 1) + 1) * (count == 0 ? 0.5 : 1),
          links / (pairs + links) * (count == 1 ? 2 : 1)};
}

struct TwoPath {
  Pair ends;
  NodeId middle;
};

/// A random link in a random direction, then another link onward if there is one.
inline std::optional<TwoPath> random_two_path(const Network& network, Random& random) {
  if (network.link_count() < 2) return std::nullopt;
  const std::uint64_t arc = random.below(2 * network.link_count());
  const Pair link = network.link(arc / 2);
  const NodeId start = arc % 2 == 0 ? link.u : link.v;
  const NodeId middle = arc % 2 == 0 ? link.v : link.u;
  const auto onward = network.arcs(middle);
  if (onward.size() < 2) return std::nullopt;
  const NodeId drawn = onward[random.below(onward.size() - 1)].to;
  return TwoPath{{start, drawn == start ? onward.back().to : drawn}, middle};
}

/// The ends of a two-path, so that triangles open and close often in a sparse network. Toggling
/// them changes no such path between them, only the number of links to start from.
inline std::optional<Move> open_or_close(const Network& network, Random& random) {
  const std::optional<TwoPath> path = random_two_path(network, random);
  if (!path) return std::nullopt;
  const auto links = static_cast<double>(network.link_count());
  return Move{path->ends, links / (links + 1), links / (links - 1)};
}

/// An author joins both ends of a link, or leaves them. Where triangles are favoured, the network
/// in between is so unlikely that single toggles seldom get through it.
inline std::optional<Move> join_or_leave(const Network& network, Random& random) {
  const auto links = static_cast<double>(network.link_count());
  const double authors = network.author_count();
  if ((random.next() & 1) != 0) {
    if (links == 0) return std::nullopt;
    const auto [u, v] = network.link(random.below(network.link_count()));
    const auto w = static_cast<NodeId>(random.below(network.author_count()));
    if (network.linked(w, u) || network.linked(w, v)) return std::nullopt;
    const auto degree = static_cast<double>(network.arcs(w).size());
    return Move{{w, u}, links * authors / ((links + 2) * (degree + 1)), 0, Pair{w, v}};
  }
  const std::optional<TwoPath> path = random_two_path(network, random);
  if (!path || !network.linked(path->ends.u, path->ends.v)) return std::nullopt;
  const NodeId w = path->middle;
  const auto degree = static_cast<double>(network.arcs(w).size());
  return Move{
      {w, path->ends.u}, 0, links * (degree - 1) / ((links - 2) * authors), Pair{w, path->ends.v}};
}

/// Each adds its moves to those before it: open_or_close, then join_or_leave.
enum class Proposal { tie_no_tie, triadic, paired };

/// Nothing where the chain is to stay as it is.
inline std::optional<Move> propose(Proposal proposal, const Network& network, Random& random) {
  if (proposal == Proposal::paired && random.chance(0.25)) return join_or_leave(network, random);
  if (proposal != Proposal::tie_no_tie && random.chance(0.5)) return open_or_close(network, random);
  return tie_no_tie(network, random);
}

}  // namespace tiecast::ergm
