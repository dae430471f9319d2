#include "tiecast/workflow/describe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "tiecast/graph/statistics/clique.hpp"
#include "tiecast/graph/statistics/paths.hpp"

namespace tiecast {
namespace {

using SizeCounts = std::map<std::uint32_t, std::uint64_t>;

std::vector<Hub> find_hubs(const Dataset& data, std::size_t count) {
  const Graph& graph = data.graph;
  std::vector<NodeId> order(data.author_count());
  std::iota(order.begin(), order.end(), 0);
  count = std::min(count, order.size());
  std::ranges::partial_sort(order, order.begin() + count, {}, [&](NodeId u) {
    return std::pair(-std::int64_t{graph.degree(u)}, data.names[u]);
  });
  std::vector<Hub> hubs;
  for (const NodeId u : std::span(order).first(count)) {
    if (graph.degree(u) == 0) break;
    hubs.push_back({std::string(data.names[u]), graph.degree(u), graph.strength(u)});
  }
  return hubs;
}

// Collects (statistic, value) rows.
struct StatisticRows {
  void count(std::string name, std::int64_t value) {
    table.rows.push_back({std::move(name), value});
  }
  void real(std::string name, double value) {
    table.rows.push_back({std::move(name), std::isfinite(value) ? Cell(value) : Cell()});
  }
  void largest(std::string name, const SizeCounts& counts) {
    count(std::move(name), counts.empty() ? 0 : counts.rbegin()->first);
  }
  void bounded(const std::string& name, CountBounds bounds) {
    if (bounds.exact()) return count(name, bounds.at_least);
    count(name + "_at_least", bounds.at_least);
    count(name + "_at_most", bounds.at_most);
  }

  Table table{{{"statistic", Column::text}, "value"}};
};

void add_paper_rows(StatisticRows& rows, const PaperStatistics& papers, double links) {
  const bool dated = !papers.by_year.empty();
  rows.count("papers", papers.papers);
  rows.count("authorships", papers.authorships);
  rows.table.rows.push_back(
      {"first_year", dated ? Cell(std::int64_t{papers.by_year.begin()->first}) : Cell()});
  rows.table.rows.push_back(
      {"last_year", dated ? Cell(std::int64_t{papers.by_year.rbegin()->first}) : Cell()});
  rows.count("undated_papers", papers.undated);
  rows.real("mean_team", static_cast<double>(papers.authorships) / papers.papers);
  rows.largest("largest_team", papers.by_team_size);
  rows.count("papers_above_max_team", papers.above_max_team);
  rows.real("share_of_links_recurring", papers.recurring_links / links);
  rows.real("share_of_links_in_several_years",
            dated ? papers.links_in_several_years / links : std::nan(""));
}

Table size_table(std::string size, std::string items, const SizeCounts& counts, bool binned) {
  Table table{{{std::move(size), binned ? Column::text : Column::count},
               {std::move(items), Column::count}}};
  for (auto at = counts.begin(); at != counts.end();) {
    const std::uint32_t first = at->first;
    const std::uint64_t top = binned && first > 8 ? std::bit_ceil(std::uint64_t{first}) : first;
    std::int64_t sum = 0;
    std::uint32_t last = first;
    for (; at != counts.end() && at->first <= top; ++at) {
      sum += at->second;
      last = at->first;
    }
    table.rows.push_back({std::int64_t{first}, sum});
    if (binned) {
      table.rows.back()[0] =
          first == last ? std::to_string(first) : fmt::format("{}-{}", first, last);
    }
  }
  return table;
}

}  // namespace

Description describe(const Dataset& data, const DescribeOptions& options, const Context& context) {
  const Graph& graph = data.graph;
  Description result{.authors = data.author_count(), .links = graph.link_count()};
  for (NodeId u = 0; u < graph.node_count(); ++u) {
    ++result.by_degree[graph.degree(u)];
    graph.for_each_neighbor(u, [&](NodeId v, double weight) {
      if (u < v) result.total_weight += weight;
      result.largest_weight = std::max(result.largest_weight, weight);
    });
  }
  const IdLists components = connected_components(graph);
  for (std::size_t i = 0; i < components.size(); ++i) {
    ++result.by_component_size[components[i].size()];
  }
  result.hubs = find_hubs(data, options.hubs);
  result.diameter = diameter(graph, components, context, options.search_budget);
  result.largest_clique = largest_clique(graph, context, options.search_budget);
  result.clustering = clustering(graph, context);
  result.assortativity = degree_assortativity(graph);
  if (data.corpus) result.papers = paper_statistics(data, context);
  for (const auto& [name, bounds] : {std::pair("diameter", result.diameter),
                                     std::pair("largest clique", result.largest_clique)}) {
    if (bounds.exact()) continue;
    context.note(fmt::format("The {} is too costly to find exactly. It lies from {} to {}.", name,
                             bounds.at_least, bounds.at_most));
  }
  return result;
}

Description describe(const DescribeOptions& options, const Context& context) {
  return describe(Input::read(options.input, context).dataset(context), options, context);
}

Table summary_table(const Description& description) {
  const auto authors = static_cast<double>(description.authors);
  const auto links = static_cast<double>(description.links);
  std::int64_t components = 0;
  for (const auto& [size, count] : description.by_component_size) components += count;
  StatisticRows rows;
  rows.count("authors", description.authors);
  rows.count("isolates", description.by_degree.contains(0) ? description.by_degree.at(0) : 0);
  rows.count("links", description.links);
  rows.real("total_weight", description.total_weight);
  rows.real("mean_weight", description.total_weight / links);
  rows.real("largest_weight", description.largest_weight);
  rows.real("density", links > 0 ? 2 * links / (authors * (authors - 1)) : 0);
  rows.real("mean_degree", 2 * links / authors);
  rows.largest("largest_degree", description.by_degree);
  rows.count("components", components);
  rows.largest("largest_component", description.by_component_size);
  rows.bounded("diameter", description.diameter);
  rows.count("triangles", description.clustering.triangles);
  rows.real("transitivity", description.clustering.transitivity);
  rows.real("mean_clustering", description.clustering.mean_local);
  rows.real("assortativity", description.assortativity);
  rows.bounded("largest_clique", description.largest_clique);
  if (description.papers) add_paper_rows(rows, *description.papers, links);
  return rows.table;
}

Table hub_table(const Description& description) {
  Table table{{{"author", Column::author}, {"degree", Column::count}, {"strength", Column::real}}};
  for (const Hub& hub : description.hubs) {
    table.rows.push_back({hub.name, std::int64_t{hub.degree}, hub.strength});
  }
  return table;
}

std::vector<Table> distribution_tables(const Description& description, bool binned) {
  std::vector tables{size_table("degree", "authors", description.by_degree, binned),
                     size_table("size", "components", description.by_component_size, binned)};
  if (!description.papers) return tables;
  tables.push_back(size_table("team_size", "papers", description.papers->by_team_size, binned));
  tables.push_back({{{"year", Column::count}, {"papers", Column::count}}});
  for (const auto& [year, count] : description.papers->by_year) {
    tables.back().rows.push_back({std::int64_t{year}, static_cast<std::int64_t>(count)});
  }
  return tables;
}

std::string distribution_name(const Table& table) {
  return table.columns[1].name + "_by_" + table.columns[0].name;
}

Table long_table(const Description& description) {
  Table all{{{"statistic", Column::text}, "value", "of"}, summary_table(description).rows};
  for (std::vector<Cell>& row : all.rows) row.emplace_back();
  for (const Hub& hub : description.hubs) {
    all.rows.push_back({"hub_degree", std::int64_t{hub.degree}, hub.name});
  }
  for (const Table& table : distribution_tables(description, false)) {
    for (const auto& row : table.rows)
      all.rows.push_back({distribution_name(table), row[1], row[0]});
  }
  return all;
}

Json to_json(const Description& description) {
  Json object = Json::object();
  for (const Json& row : to_json(summary_table(description))) {
    object[row["statistic"].get<std::string>()] = row["value"];
  }
  // The plain key is always there, and never holds a bound.
  for (const char* name : {"diameter", "largest_clique"}) object.emplace(name, nullptr);
  object["hubs"] = to_json(hub_table(description));
  for (const Table& table : distribution_tables(description, false)) {
    object[distribution_name(table)] = to_json(table);
  }
  return object;
}

}  // namespace tiecast
