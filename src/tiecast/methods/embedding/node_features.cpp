#include "tiecast/methods/embedding/node_features.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

#include "tiecast/base/text.hpp"
#include "tiecast/graph/groups.hpp"

namespace tiecast::embedding {
namespace {

// The authors' names, even if they are numbers, or text that no two of them share.
bool identifies_authors(const NodeTable::Column& column, const Strings& names) {
  std::unordered_set<std::string_view> seen;
  bool all_names = true;
  for (std::size_t u = 0; u < names.size(); ++u) {
    if (column.values[u].empty()) continue;
    if (!seen.insert(column.values[u]).second) return false;
    all_names = all_names && column.values[u] == names[u];
  }
  // Where rows are missing, such text may just as well be a feature that lacks authors.
  return all_names || (seen.size() == names.size() && !is_numeric(column));
}

std::vector<const NodeTable::Column*> chosen_columns(const Dataset& data, const NodeTable& table,
                                                     std::string_view names) {
  std::vector<const NodeTable::Column*> chosen;
  if (names == "all") {
    for (const NodeTable::Column& column : table.columns) {
      // A degree or a cluster that was saved with the network would give hidden links away.
      if (column.from_network) continue;
      if (!identifies_authors(column, data.names)) chosen.push_back(&column);
    }
  } else if (names != "none") {
    for (const std::string_view part : split_at(names, '+')) {
      chosen.push_back(&table.column(trim(part)));
    }
  }
  return chosen;
}

std::vector<double> standardized(std::vector<double> values) {
  // Scaled first, so that no square overflows and a constant column is exactly constant.
  double largest = 0;
  for (const double value : values) largest = std::max(largest, std::abs(value));
  if (largest == 0) return values;
  const auto count = static_cast<double>(values.size());
  double sum = 0;
  for (double& value : values) sum += value /= largest;
  double squares = 0;
  for (double& value : values) {
    value -= sum / count;
    squares += value * value;
  }
  if (squares == 0) return values;
  for (double& value : values) value /= std::sqrt(squares / count);
  return values;
}

}  // namespace

NodeFeatures node_features(const Dataset& data, std::string_view columns, const Context& context) {
  const NodeTable table = attributes_for(data, columns);
  const auto chosen = chosen_columns(data, table, columns);
  const std::size_t width = chosen.size();
  NodeFeatures features;
  learn::SparseMatrix& rows = features.rows;
  for (NodeId u = 0; u < data.author_count(); ++u) rows.offsets.push_back((u + 1) * width);
  rows.columns.resize(rows.offsets.back());
  rows.values.resize(rows.offsets.back(), 1);
  std::vector<std::string> used;
  for (std::size_t c = 0; c < width; ++c) {
    const NodeTable::Column& column = *chosen[c];
    require_values(column, data.names);
    used.push_back(column.name);
    if (is_numeric(column)) {
      const std::vector<double> values = standardized(numeric_values(column, data.names));
      for (NodeId u = 0; u < data.author_count(); ++u) {
        rows.columns[u * width + c] = features.count;
        rows.values[u * width + c] = static_cast<float>(values[u]);
      }
      ++features.count;
      continue;
    }
    std::unordered_map<std::string_view, std::size_t> levels;
    for (NodeId u = 0; u < data.author_count(); ++u) {
      const std::size_t level = levels.try_emplace(column.values[u], levels.size()).first->second;
      rows.columns[u * width + c] = features.count + level;
    }
    features.count += levels.size();
  }
  if (!used.empty()) context.note("Node features: " + listed(used) + ".");
  return features;
}

}  // namespace tiecast::embedding
