#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "tiecast/report/markup.hpp"
#include "tiecast/report/networks.hpp"
#include "tiecast/report/svg.hpp"

namespace tiecast::report {
namespace {

constexpr std::size_t kMostMapLabels = 24;
constexpr std::size_t kMostNamedPoints = 40;
/// More links than this would only make the paper grey.
constexpr std::size_t kMostDrawnLinks = 20'000;

/// One scale for both directions, since distances are all that the map means.
std::vector<Position> fit_to_square(std::span<const MapPoint> points) {
  Position low{kAbsent, kAbsent};
  Position high = low;
  for (const MapPoint& point : points) {
    low = {std::fmin(low.x, point.x), std::fmin(low.y, point.y)};
    high = {std::fmax(high.x, point.x), std::fmax(high.y, point.y)};
  }
  const double extent = std::max(high.x - low.x, high.y - low.y);
  const double zoom = extent > 0 ? (kFullWidth - (points.size() < 200 ? 120 : 24)) / extent : 0;
  std::vector<Position> places;
  for (const MapPoint& point : points) {
    places.push_back({kFullWidth / 2 + zoom * (point.x - (low.x + high.x) / 2),
                      kFullWidth / 2 - zoom * (point.y - (low.y + high.y) / 2)});
  }
  return places;
}

/// Each community, the largest first, takes the colour whose nearest use is farthest away.
std::vector<std::size_t> distinct_colors(std::span<const MapPoint> points,
                                         const std::vector<Position>& places) {
  struct Sum {
    Position total{0, 0};
    double count = 0;
  };
  std::vector<Sum> sums;
  for (std::size_t i = 0; i < points.size(); ++i) {
    sums.resize(std::max<std::size_t>(sums.size(), points[i].community + 1));
    Sum& sum = sums[points[i].community];
    sum = {{sum.total.x + places[i].x, sum.total.y + places[i].y}, sum.count + 1};
  }
  std::vector<Position> centers;
  std::vector<std::size_t> colors;
  for (const auto& [total, count] : sums) {
    const Position center{total.x / count, total.y / count};
    std::array<double, kColorCount - 1> nearest{};
    nearest.fill(std::numeric_limits<double>::infinity());
    for (std::size_t other = 0; other < centers.size(); ++other) {
      const double dx = center.x - centers[other].x;
      const double dy = center.y - centers[other].y;
      nearest[colors[other]] = std::min(nearest[colors[other]], dx * dx + dy * dy);
    }
    centers.push_back(center);
    colors.push_back(std::ranges::max_element(nearest) - nearest.begin());
  }
  return colors;
}

/// Of each of the largest communities, the member nearest to its median place.
std::vector<std::size_t> central_members(std::span<const MapPoint> points) {
  std::vector<std::vector<std::size_t>> members(kMostMapLabels);
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (points[i].community < members.size()) members[points[i].community].push_back(i);
  }
  std::vector<std::size_t> central;
  for (std::vector<std::size_t>& own : members) {
    if (own.empty()) continue;
    const auto median = [&](double MapPoint::* axis) {
      const auto middle = own.begin() + own.size() / 2;
      std::ranges::nth_element(own, middle, {}, [&](std::size_t i) { return points[i].*axis; });
      return points[*middle].*axis;
    };
    const Position center{median(&MapPoint::x), median(&MapPoint::y)};
    central.push_back(std::ranges::min(own, {}, [&](std::size_t i) {
      return std::pair(std::hypot(points[i].x - center.x, points[i].y - center.y), i);
    }));
  }
  return central;
}

/// "a; b; c" is too long for a label.
std::string first_two_terms(std::string_view name) {
  const std::size_t first = name.find("; ");
  if (first == std::string_view::npos) return std::string(name);
  const std::string_view rest = name.substr(first + 2);
  return fmt::format("{}, {}", name.substr(0, first), rest.substr(0, rest.find("; ")));
}

void draw_links(Svg& svg, std::span<const Pair> pairs, const std::vector<Position>& places,
                const Stroke& stroke) {
  std::string path;
  for (const auto [u, v] : pairs)
    path += fmt::format("M{}L{}", coordinates(places[u]), coordinates(places[v]));
  if (!path.empty()) svg.path(path, stroke);
}

/// Puts each label on the first side of its point where it touches no earlier one, or nowhere.
class LabelPlacer {
 public:
  explicit LabelPlacer(Svg& svg) : svg_(svg) {}

  /// Without a radius, the label may cover its point.
  void place(std::string_view name, Position at, double radius) {
    const std::string text = shortened(name, kSmallFont, 190);
    const Position size{text_width(text, kSmallFont) + 6, 15};
    const double gap = radius + 3;
    const Box dot{{at.x - 3, at.y - 3}, {at.x + 3, at.y + 3}};
    if (!is_free(dot)) return;
    for (const Position corner :
         {Position{radius > 0 ? at.x + gap : at.x - size.x / 2, at.y - size.y / 2},
          {at.x - gap - size.x, at.y - size.y / 2},
          {at.x - size.x / 2, at.y - gap - size.y},
          {at.x - size.x / 2, at.y + gap}}) {
      const Box box{corner, {corner.x + size.x, corner.y + size.y}};
      if (!is_free(box)) continue;
      taken_.insert(taken_.end(), {box, dot});
      svg_.rectangle(corner, size, "#ffffff", 0.85);
      svg_.text({corner.x + size.x / 2, corner.y + size.y / 2}, text, {"middle", kSmallFont}, name);
      return;
    }
  }

 private:
  struct Box {
    Position low;
    Position high;
  };

  [[nodiscard]] bool is_free(const Box& box) const {
    if (std::min(box.low.x, box.low.y) < 0 || std::max(box.high.x, box.high.y) > kFullWidth) {
      return false;
    }
    return std::ranges::none_of(taken_, [&](const Box& other) {
      return box.low.x < other.high.x && other.low.x < box.high.x && box.low.y < other.high.y &&
             other.low.y < box.high.y;
    });
  }

  Svg& svg_;
  std::vector<Box> taken_;
};

}  // namespace

std::vector<std::string> community_colors(std::span<const MapPoint> points) {
  const std::vector<std::size_t> styles = distinct_colors(points, fit_to_square(points));
  std::vector<std::string> colors(styles.size());
  std::ranges::transform(styles, colors.begin(), color_of);
  return colors;
}

Figure community_map(Heading heading, const Dataset& data, std::span<const MapPoint> points,
                     std::span<const std::string> names, const MapLinks& links) {
  const std::vector<Position> places = fit_to_square(points);
  const std::vector<std::string> colors = community_colors(points);
  const double radius = std::clamp(100 / std::sqrt(points.size() + 1.0), 0.8, 5.0);
  Svg svg;
  if (links.existing.size() <= kMostDrawnLinks)
    draw_links(svg, links.existing, places, {"#cfcfcf", 0.4});
  Table table{{"author", "x", "y", "community", "community_name"}};
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto& [author, x, y, community] = points[i];
    svg.circle(places[i], radius, colors[community],
               fmt::format("{}, community {}", data.names[author], community + 1));
    table.rows.push_back(
        {std::string(data.names[author]), x, y, std::int64_t{community} + 1, names[community]});
  }
  draw_links(svg, links.predicted, places, {kInk, 0.8, "3 2"});
  LabelPlacer labels(svg);
  if (points.size() <= kMostNamedPoints) {
    for (std::size_t i = 0; i < points.size(); ++i)
      labels.place(data.names[points[i].author], places[i], radius);
  } else {
    for (const std::size_t i : central_members(points))
      labels.place(first_two_terms(names[points[i].community]), places[i], 0);
  }
  return svg.finish(std::move(heading), {kFullWidth, kFullWidth}, std::move(table));
}

}  // namespace tiecast::report
