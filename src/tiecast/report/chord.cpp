#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "tiecast/base/text.hpp"
#include "tiecast/report/markup.hpp"
#include "tiecast/report/networks.hpp"
#include "tiecast/report/svg.hpp"
#include "tiecast/report/wording.hpp"

namespace tiecast::report {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kChordRadius = 180;

/// An author's stretch of the circle, clockwise from the top, with a slot for each link.
struct Arc {
  NodeId author;
  std::uint32_t community;
  std::vector<std::size_t> partners = {};
  double start = 0;
  double end = 0;
};

// By community, and within one, each next to the most similar of those who are left.
void order_arcs(std::vector<Arc>& arcs, const Graph& graph) {
  std::ranges::stable_sort(arcs, {}, &Arc::community);
  for (auto arc = arcs.begin(); arc != arcs.end() && arc + 1 != arcs.end(); ++arc) {
    const auto next = std::ranges::min_element(arc + 1, arcs.end(), {}, [&](const Arc& other) {
      const double shared = common_neighbors(graph, arc->author, other.author).size();
      return std::pair(other.community, -shared / std::sqrt(graph.degree(other.author) + 1));
    });
    std::iter_swap(arc + 1, next);
  }
}

// Each arc has room for its label, and the rest of the circle goes by links. Returns a link's
// angle.
double lay_out_arcs(std::vector<Arc>& arcs, const Graph& graph) {
  const std::size_t count = arcs.size();
  std::size_t ends = 0;
  for (std::size_t i = 0; i < count; ++i) {
    // Counter-clockwise, so that the ribbons of one author do not cross.
    for (std::size_t step = 1; step < count; ++step) {
      const std::size_t j = (i + count - step) % count;
      if (graph.linked(arcs[i].author, arcs[j].author)) arcs[i].partners.push_back(j);
    }
    ends += arcs[i].partners.size();
  }
  constexpr double kLeast = 13 / kChordRadius;
  const double per_link = ends > 0 ? (kTurn - kLeast * count) / ends : 0;
  double at = 0;
  for (Arc& arc : arcs) {
    const double share = ends > 0 ? kLeast + per_link * arc.partners.size() : kTurn / count;
    arc.start = at + 0.008;
    arc.end = at + share - 0.008;
    at += share;
  }
  return per_link;
}

}  // namespace

Figure chord_diagram(Heading heading, const Dataset& data, std::span<const NodeId> authors,
                     std::span<const std::uint32_t> communities) {
  std::vector<Arc> arcs;
  double label_room = 20;
  for (std::size_t i = 0; i < authors.size(); ++i) {
    arcs.push_back({authors[i], communities[i]});
    label_room = std::clamp(text_width(data.names[authors[i]], kSmallFont) + 1, label_room, 122.0);
  }
  order_arcs(arcs, data.graph);
  const double thickness = std::clamp(lay_out_arcs(arcs, data.graph) * kChordRadius, 0.6, 3.0);

  const double middle = kChordRadius + 18 + label_room;
  const auto at = [&](double angle, double radius) {
    return Position{middle + radius * std::sin(angle), middle - radius * std::cos(angle)};
  };
  const auto rim = [&](double angle) { return coordinates(at(angle, kChordRadius - 1)); };
  const auto slot_of = [&](const Arc& arc, std::size_t partner) {
    const double place = std::ranges::find(arc.partners, partner) - arc.partners.begin();
    return arc.start + (arc.end - arc.start) * (place + 0.5) / arc.partners.size();
  };
  const auto color = [](const Arc& arc) {
    return arc.partners.empty() ? kGray : color_of(arc.community % (kColorCount - 1));
  };

  Svg svg;
  Table table{{"source", "target", "weight", "source_degree", "target_degree"}};
  for (std::size_t i = 0; i < arcs.size(); ++i) {
    const Arc& arc = arcs[i];
    const std::string name(data.names[arc.author]);
    const std::int64_t degree = data.graph.degree(arc.author);
    if (arc.partners.empty()) table.rows.push_back({name, {}, {}, degree, {}});
    for (const std::size_t j : arc.partners) {
      if (j < i) continue;
      const NodeId other = arcs[j].author;
      const double from = slot_of(arc, j);
      const double to = slot_of(arcs[j], i);

      // Ribbons between neighbours stay near the rim.
      const double apart = std::min(to - from, kTurn - (to - from));
      const double between = (from + to) / 2 + (to - from > kTurn / 2 ? kTurn / 2 : 0);
      const std::string bend =
          coordinates(at(between, 0.7 * kChordRadius * std::max(0.0, 1 - apart / 2)));
      const bool within = arc.community == arcs[j].community;
      svg.path(fmt::format("M{}Q{} {}", rim(from), bend, rim(to)),
               {within ? color(arc) : kGray, thickness, {}, within ? 0.6 : 0.35},
               fmt::format("{} and {}", name, data.names[other]));
      table.rows.push_back({name, std::string(data.names[other]),
                            double{data.graph.weight(arc.author, other)}, degree,
                            std::int64_t{data.graph.degree(other)}});
    }
    const std::string tip =
        fmt::format("{}: {}, {} of them here", name, counted(degree, nouns_of(data).partner),
                    arc.partners.size());
    const double outer = kChordRadius + 9;
    svg.area(fmt::format("M{0}A{4} {4} 0 {6} 1 {1}L{2}A{5} {5} 0 {6} 0 {3}",
                         coordinates(at(arc.start, kChordRadius)),
                         coordinates(at(arc.end, kChordRadius)), coordinates(at(arc.end, outer)),
                         coordinates(at(arc.start, outer)), kChordRadius, outer,
                         arc.end - arc.start > kTurn / 2 ? 1 : 0),
             color(arc), 1, tip);
    const double angle = (arc.start + arc.end) / 2;
    const bool right = angle < kTurn / 2;
    svg.text(at(angle, outer + 4), shortened(name, kSmallFont, label_room),
             {.anchor = right ? "start" : "end",
              .size = kSmallFont,
              .angle = 360 * angle / kTurn + (right ? -90 : 90)},
             tip);
  }
  return svg.finish(std::move(heading), {2 * middle, 2 * middle}, std::move(table));
}

}  // namespace tiecast::report
