#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "tiecast/report/markup.hpp"
#include "tiecast/report/networks.hpp"
#include "tiecast/report/svg.hpp"

namespace tiecast::report {
namespace {

constexpr std::size_t kMostPerSide = 14;
constexpr double kSideStep = 24;
constexpr double kSideLabel = 172;

/// Those who lead to the most suggestions, and then the closest.
std::vector<NodeId> telling_coauthors(const Graph& graph, NodeId author,
                                      std::span<const Suggestion> suggestions) {
  std::vector<std::tuple<std::int64_t, float, NodeId>> ranked;
  graph.for_each_neighbor(author, [&](NodeId v, float weight) {
    if (std::ranges::find(suggestions, v, &Suggestion::author) != suggestions.end()) return;
    const auto leads = std::ranges::count_if(
        suggestions, [&](const Suggestion& other) { return graph.linked(v, other.author); });
    ranked.emplace_back(-leads, -weight, v);
  });
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), kMostPerSide));
  std::vector<NodeId> chosen(ranked.size());
  std::ranges::transform(ranked, chosen.begin(), [](const auto& key) { return std::get<2>(key); });
  return chosen;
}

/// Evenly spaced down a bow, so that level labels never meet.
Position on_bow(Position center, double side, std::size_t index, std::size_t count) {
  const double drop = kSideStep * (index - (count - 1) / 2.0);
  return {center.x + side * (136 - drop * drop / 520), center.y + drop};
}

}  // namespace

Figure neighborhood(Heading heading, const Dataset& data, NodeId author,
                    std::span<const Suggestion> suggestions, bool chances) {
  const Graph& graph = data.graph;
  suggestions = suggestions.first(std::min(suggestions.size(), kMostPerSide));
  const std::vector<NodeId> known = telling_coauthors(graph, author, suggestions);
  const double rows = std::max({known.size(), suggestions.size(), std::size_t{2}});
  const Position center{kFullWidth / 2, 34 + kSideStep * rows / 2};
  const auto left = [&](std::size_t i) { return on_bow(center, -1, i, known.size()); };
  const auto right = [&](std::size_t i) { return on_bow(center, 1, i, suggestions.size()); };
  const Stroke existing{color_of(0), 1.4};
  const Stroke predicted{color_of(1), 1.6, "5 4"};
  const Stroke further{"#b5b5b5", 0.8};

  Svg svg;
  Table table{{"source", "target", "link", "weight", "score"}};
  const auto record = [&](NodeId u, NodeId v, const char* kind, Cell weight, Cell score) {
    table.rows.push_back({std::string(data.names[u]), std::string(data.names[v]), kind,
                          std::move(weight), std::move(score)});
  };
  const auto link = [&](NodeId u, NodeId v, Position from, Position to, const Stroke& stroke) {
    if (!graph.linked(u, v)) return;
    svg.line(from, to, stroke);
    record(u, v, "existing", double{graph.weight(u, v)}, {});
  };
  for (std::size_t i = 0; i < known.size(); ++i) {
    for (std::size_t j = 0; j < suggestions.size(); ++j) {
      link(known[i], suggestions[j].author, left(i), right(j), further);
    }
  }
  for (std::size_t i = 0; i < known.size(); ++i) {
    const std::string_view name = data.names[known[i]];
    link(author, known[i], center, left(i), existing);
    svg.marker(left(i), 0, 4.5, name);
    svg.text({left(i).x - 9, left(i).y}, shortened(name, kFontSize, kSideLabel), {"end"}, name);
  }
  for (std::size_t i = 0; i < suggestions.size(); ++i) {
    const auto [target, score] = suggestions[i];
    const std::string_view name = data.names[target];
    const std::string value = chances ? percent_text(score) : number_text(score);
    const std::string tip = fmt::format("{}: {} {}", name, chances ? "chance" : "score", value);
    link(author, target, center, right(i), existing);
    svg.line(center, right(i), predicted);
    record(author, target, "predicted", {}, score);
    svg.marker(right(i), 1, 4.5, tip);
    const std::string suffix = chances ? ' ' + value : "";
    svg.text({right(i).x + 10, right(i).y},
             shortened(name, kFontSize, kSideLabel - text_width(suffix, kFontSize)) + suffix, {},
             tip);
  }
  const std::string_view name = data.names[author];
  svg.circle(center, 7, kInk, name);
  svg.text({center.x, 14}, "● " + shortened(name, 15, 560),
           {.anchor = "middle", .size = 14, .bold = true}, name);

  const std::size_t repeats = std::ranges::count_if(
      suggestions, [&](const Suggestion& other) { return graph.linked(author, other.author); });
  const double bottom = 2 * center.y - 14;
  const auto key = [&](double x, const Stroke& stroke, const std::string& text) {
    svg.line({x, bottom}, {x + 26, bottom}, stroke);
    svg.text({x + 32, bottom}, text);
  };
  key(60, existing,
      fmt::format("{} ({} of {})", data.unit == "author" ? "Co-author" : "Partner",
                  known.size() + repeats, graph.degree(author)));
  key(260, further, "Other existing link");
  key(450, predicted, "Predicted link");
  return svg.finish(std::move(heading), {kFullWidth, bottom + 14}, std::move(table));
}

}  // namespace tiecast::report
