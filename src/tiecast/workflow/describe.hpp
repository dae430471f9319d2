#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tiecast/graph/statistics/bounds.hpp"
#include "tiecast/graph/statistics/clustering.hpp"
#include "tiecast/graph/statistics/papers.hpp"
#include "tiecast/input/input.hpp"
#include "tiecast/table/json.hpp"

namespace tiecast {

struct DescribeOptions {
  InputOptions input;
  std::size_t hubs = 10;
  std::uint64_t search_budget = kDefaultSearchBudget;
};

struct Hub {
  std::string name;
  std::uint32_t degree;
  double strength;
};

struct Description {
  std::uint64_t authors = 0;
  std::uint64_t links = 0;
  double total_weight = 0;
  double largest_weight = 0;
  /// How many authors have each degree, and how many components each size.
  std::map<std::uint32_t, std::uint64_t> by_degree;
  std::map<std::uint32_t, std::uint64_t> by_component_size;
  std::vector<Hub> hubs;
  CountBounds diameter;
  CountBounds largest_clique;
  Clustering clustering;
  double assortativity = 0;
  std::optional<PaperStatistics> papers;
};

Description describe(const DescribeOptions& options, const Context& context);
/// The files of `options` are not used.
Description describe(const Dataset& data, const DescribeOptions& options, const Context& context);

/// The single figures as (statistic, value). A bound is named "..._at_least" and "..._at_most".
Table summary_table(const Description& description);
Table hub_table(const Description& description);
/// Degrees, component sizes and, for papers, team sizes and years. `binned` joins sizes above 8
/// into ranges that double.
std::vector<Table> distribution_tables(const Description& description, bool binned);
/// Such as "authors_by_degree".
std::string distribution_name(const Table& table);
/// All of the above as (statistic, of, value).
Table long_table(const Description& description);
Json to_json(const Description& description);

}  // namespace tiecast
