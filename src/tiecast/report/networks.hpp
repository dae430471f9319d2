// Figures of authors.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tiecast/graph/dataset.hpp"
#include "tiecast/report/figure.hpp"

namespace tiecast::report {

/// Authors on a circle and the links among them, coloured by `communities`, which runs beside
/// `authors`. There is room for 60.
Figure chord_diagram(Heading heading, const Dataset& data, std::span<const NodeId> authors,
                     std::span<const std::uint32_t> communities);

struct MapPoint {
  NodeId author;
  double x;
  double y;
  /// Numbered from 0, the largest first.
  std::uint32_t community;
};

/// By community. Nearby ones get different colours.
std::vector<std::string> community_colors(std::span<const MapPoint> points);

/// Pairs of positions in a map's points.
struct MapLinks {
  std::span<const Pair> existing;
  std::span<const Pair> predicted;
};

/// The largest communities carry their `names`. On a small map, the authors carry theirs instead.
Figure community_map(Heading heading, const Dataset& data, std::span<const MapPoint> points,
                     std::span<const std::string> names, const MapLinks& links = {});

struct Suggestion {
  NodeId author;
  double score;
};

/// An author between some co-authors and the first suggestions. With `chances`, scores are shown
/// as percentages. assets/explorer.js draws the same figure for any author.
Figure neighborhood(Heading heading, const Dataset& data, NodeId author,
                    std::span<const Suggestion> suggestions, bool chances);

}  // namespace tiecast::report
