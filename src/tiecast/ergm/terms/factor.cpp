#include "tiecast/ergm/terms/factor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"

namespace tiecast::ergm {
namespace {

/// Each author's value as text; empty if any of the columns has none.
std::vector<std::string> joined_values(const NodeTable& table,
                                       const std::vector<std::string>& columns) {
  std::vector<std::string> values;
  for (std::size_t c = 0; c < columns.size(); ++c) {
    const Strings& cells = table.column(columns[c]).values;
    values.resize(cells.size());
    for (std::size_t u = 0; u < cells.size(); ++u) {
      const bool gap = cells[u].empty() || (c > 0 && values[u].empty());
      values[u] = gap ? "" : values[u] + (c > 0 ? "." : "") + std::string(cells[u]);
    }
  }
  return values;
}

/// Levels in rising order, with the number of authors in each.
class LevelCounts {
 public:
  LevelCounts(const NodeTable& table, const std::vector<std::string>& columns)
      : numeric_(columns.size() == 1 && is_numeric(table.column(columns[0]))) {
    std::map<Key, std::pair<std::string, std::size_t>> found;
    for (const std::string& value : joined_values(table, columns)) {
      if (!value.empty()) ++found.try_emplace(key_of(value), value, 0).first->second.second;
    }
    for (const auto& [key, level] : found) {
      keys_.push_back(key);
      names.push_back(level.first);
      sizes.push_back(level.second);
    }
  }

  /// names.size() where there is no such level.
  [[nodiscard]] std::size_t find(const std::string& value) const {
    const auto [first, last] = std::ranges::equal_range(keys_, key_of(value));
    return first == last ? names.size() : first - keys_.begin();
  }

  std::vector<std::string> names;
  std::vector<std::size_t> sizes;

 private:
  using Key = std::pair<double, std::string>;

  [[nodiscard]] Key key_of(const std::string& value) const {
    const std::optional<double> number = numeric_ ? parse_number(value) : std::nullopt;
    return number ? Key(*number, "") : Key(0, "." + value);
  }

  bool numeric_;
  std::vector<Key> keys_;
};

std::vector<std::size_t> first_positions(std::size_t count) {
  std::vector<std::size_t> positions(count);
  std::iota(positions.begin(), positions.end(), 0);
  return positions;
}

Factor factor_from(const TermArguments& arguments, std::string_view parameter,
                   const LevelCounts& levels, const std::vector<std::size_t>& chosen) {
  const NodeTable& table = arguments.data().covariates.authors;
  const std::vector<std::string>& columns = arguments.columns(parameter);
  Factor factor;
  for (const std::string& column : columns) {
    factor.name += (factor.name.empty() ? "" : ".") + table.column(column).name;
    require_values(table.column(column), arguments.authors());
  }
  if (chosen.empty()) {
    throw InputError(
        fmt::format("\"{}\" has no level left to compare with the others.", factor.name));
  }
  std::vector<double> places(levels.names.size() + 1, -1);
  for (const std::size_t level : chosen) {
    places[level] = static_cast<double>(factor.levels.size());
    factor.levels.push_back(levels.names[level]);
  }
  for (const std::string& value : joined_values(table, columns)) {
    factor.places.push_back(places[levels.find(value)]);
  }
  return factor;
}

/// What an argument lists, whatever its signs. A position past the levels stands for a mistake.
std::vector<std::size_t> listed_levels(const Argument& given,
                                       const std::vector<std::string>& levels,
                                       const std::vector<std::size_t>& sizes) {
  const std::size_t count = levels.size();
  std::vector<std::size_t> listed;
  if (given.kind == Argument::Kind::logical) {
    // R repeats a short list.
    for (std::size_t i = 0; i < count; ++i) {
      if (given.truths[i % given.truths.size()]) listed.push_back(i);
    }
  } else if (given.function == "LARGEST" || given.function == "SMALLEST") {
    if (sizes.empty() || given.numbers.size() != 1 || !(std::abs(given.numbers[0]) <= count)) {
      return {count};
    }
    listed = first_positions(count);
    const double sign = given.function == "LARGEST" ? -1 : 1;
    std::ranges::sort(listed, {}, [&](std::size_t i) { return std::pair(sign * sizes[i], i); });
    listed.resize(static_cast<std::size_t>(std::abs(given.numbers[0])));
    std::ranges::sort(listed);
  } else if (given.function.empty() || given.function == "I") {
    for (const std::string& word : given.words) {
      listed.push_back(std::ranges::find(levels, word) - levels.begin());
    }
    for (const double number : given.numbers) {
      const double size = std::abs(number);
      const bool sound = size >= 1 && size <= count && number * given.numbers[0] > 0;
      listed.push_back(given.function == "I"
                           ? std::ranges::find(levels, number, parse_number) - levels.begin()
                       : sound ? static_cast<std::size_t>(size) - 1
                               : count);
    }
  }
  return listed;
}

}  // namespace

std::vector<std::size_t> chosen_levels(const TermArguments& arguments, LevelChoice choice,
                                       const std::vector<std::string>& levels,
                                       const std::vector<std::size_t>& sizes) {
  std::vector<std::size_t> all = first_positions(levels.size());
  std::string_view parameter = choice.parameter;
  if (arguments.find(parameter) == nullptr && choice.older != LevelChoice::none) {
    parameter = choice.older == LevelChoice::base ? "base" : "keep";
  }
  const Argument* given = arguments.find(parameter);
  if (given == nullptr && choice.omit_first) std::erase(all, 0);
  if (given == nullptr || given->kind == Argument::Kind::null) return all;
  if (parameter == "base" && given->numbers == std::vector{0.0}) return all;

  std::vector<std::size_t> listed = listed_levels(*given, levels, sizes);
  if (listed.empty() || std::ranges::max(listed) == levels.size()) {
    arguments.reject(parameter, fmt::format("values of the column, or positions from 1 to {} (all "
                                            "negative to leave them out)",
                                            levels.size()));
  }
  const bool negative = !given->numbers.empty() && given->numbers[0] < 0 && given->function != "I";
  if (negative == (parameter == "base")) return listed;
  for (const std::size_t level : listed) std::erase(all, level);
  return all;
}

Factor factor_of(const TermArguments& arguments, std::string_view parameter, LevelChoice choice) {
  const TermData& data = arguments.data();
  const LevelCounts levels(data.levels != nullptr ? *data.levels : data.covariates.authors,
                           arguments.columns(parameter));
  return factor_from(arguments, parameter, levels,
                     chosen_levels(arguments, choice, levels.names, levels.sizes));
}

Factor whole_factor(const TermArguments& arguments, std::string_view parameter) {
  LevelCounts levels(arguments.data().covariates.authors, arguments.columns(parameter));
  // In an early period, nobody may have a value yet.
  if (levels.names.empty()) levels.names.emplace_back();
  return factor_from(arguments, parameter, levels, first_positions(levels.names.size()));
}

}  // namespace tiecast::ergm
