#include <cmath>
#include <nlohmann/json.hpp>

#include "tiecast/commands/command.hpp"
#include "tiecast/commands/filters.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/model_source.hpp"
#include "tiecast/commands/shared_options.hpp"
#include "tiecast/workflow/reports.hpp"
#include "tiecast/workflow/topics.hpp"

namespace tiecast {
namespace {

struct DrawnNetwork {
  Dataset data;
  AuthorMap map;
  /// Positions in the map's points.
  std::vector<Pair> links = {};
  std::vector<Pair> predicted = {};
};

Table place_table(const Dataset& data, const AuthorMap& map) {
  Table table{{{"author", Column::author}}};
  add_columns(table.columns, Column::real, {"x", "y"});
  add_columns(table.columns, Column::count, {"community", "coauthors"});
  const auto rounded = [](double place) { return std::round(100 * place) / 100; };
  for (const auto& [author, x, y, community] : map.points) {
    table.rows.push_back({std::string(data.names[author]), rounded(x), rounded(y),
                          std::int64_t{community} + 1, std::int64_t{data.graph.degree(author)}});
  }
  return table;
}

Json drawing_summary(const DrawnNetwork& drawn) {
  Json ends = Json::array();
  for (const auto [u, v] : drawn.links) ends.push_back(Json::array({u, v}));
  return {{"links", std::move(ends)},
          {"colors", report::community_colors(drawn.map.points)},
          {"seconds",
           {{"communities", drawn.map.community_seconds}, {"layout", drawn.map.layout_seconds}}}};
}

Result run_layout(Call& call) {
  const PredictOptions question{.top = call.values.get<std::size_t>("top"),
                                .filters = filters_of(call)};
  const FittedModel model = model_of(call, kTopicFields);
  model.verify(call.context);
  Table predictions;
  std::vector<Pair> predicted;
  if (question.top != 0) {
    const Forecast forecast(model, question, input_of(call), call.context);
    predictions.columns = forecast.columns();
    forecast.run([&](const Prediction& pair, std::span<const Cell> cells) {
      predicted.push_back({pair.source, pair.target});
      predictions.rows.emplace_back(cells.begin(), cells.end());
    });
  }
  const Dataset data = model.data();
  const auto drawn =
      std::make_shared<DrawnNetwork>(DrawnNetwork{data, map_network(data, call.context)});
  std::vector<Pair> links;
  links.reserve(data.graph.link_count());
  for (const Link& link : data.graph.links()) links.push_back({link.u, link.v});
  drawn->links = mapped_pairs(drawn->map, data.author_count(), links);
  drawn->predicted = mapped_pairs(drawn->map, data.author_count(), predicted);

  Result result{.summary = [drawn] { return drawing_summary(*drawn); },
                .report =
                    [drawn](const Context&) {
                      return network_map_report(drawn->data, drawn->map, drawn->links,
                                                drawn->predicted);
                    }};
  constexpr Reader kSheets = kWorkbook | kProgram | kJson;
  result.add("places", place_table(data, drawn->map), kSheets | kPipe);
  result.add("communities", community_table(data, drawn->map), kSheets | kTerminal);
  if (question.top != 0) result.add("predictions", std::move(predictions), kSheets);
  return result;
}

}  // namespace

Command layout_command() {
  return {"layout", "Lay out the network, name its communities, and draw the predicted links", R"(
tiecast layout papers.csv --report map.html
tiecast layout savedrecs.txt --unit institution --figures figures --figure-format pdf
tiecast layout --model field.tiecast --top 0 -o places.xlsx)",
          joined({model_options(),
                  {OptionSpec("top", takes::whole(0, 1e6), "Draw the K likeliest new links", "50")
                       .shown_as("K"),
                   table_output()},
                  filter_options(),
                  report_options({"map"}),
                  input_options(false)}),
          run_layout};
}

}  // namespace tiecast
