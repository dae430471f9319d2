// Terms of a column of the node table. None of them depends on other links.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/ergm/terms/term.hpp"

namespace tiecast::ergm {
namespace {

class AttributeTerm : public Term {
 public:
  [[nodiscard]] Reach reach() const final { return Reach::attributes; }
  [[nodiscard]] std::span<const double> traits() const final { return values_; }

 protected:
  std::vector<double> values_;
};

class NodeCov final : public AttributeTerm {
 public:
  explicit NodeCov(const TermArguments& arguments) {
    const NodeTable::Column& column = arguments.attribute();
    values_ = numeric_values(column, arguments.authors());
    statistics_ = {{"nodecov." + column.name, "Each unit of either author's " + column.name}};
  }
  void change(const Dyad& dyad, double* out) const override {
    *out = values_[dyad.u] + values_[dyad.v];
  }
};

class AbsDiff final : public AttributeTerm {
 public:
  explicit AbsDiff(const TermArguments& arguments)
      : power_(arguments.find("pow") != nullptr ? arguments.number("pow", 0.01, 10) : 1) {
    const NodeTable::Column& column = arguments.attribute();
    values_ = numeric_values(column, arguments.authors());
    const std::string power = power_ == 1 ? "" : fmt::format("{:.15g}", power_);
    statistics_ = {{fmt::format("absdiff{}.{}", power, column.name),
                    fmt::format("Each unit of the difference in {}{}{}", column.name,
                                power.empty() ? "" : " to the power ", power)}};
  }
  void change(const Dyad& dyad, double* out) const override {
    const double difference = std::abs(values_[dyad.u] - values_[dyad.v]);
    *out = power_ == 1 ? difference : std::pow(difference, power_);
  }

 private:
  double power_;
};

/// The distinct values of a column in rising order, and each author's place among them, or kNoNode.
struct Factor {
  std::vector<std::string> levels;
  std::vector<std::size_t> level_of;
};

Factor factor_of(const NodeTable::Column& column, const Strings& authors) {
  require_values(column, authors);
  const std::vector<double> numbers =
      is_numeric(column) ? numeric_values(column, authors) : std::vector<double>();
  const auto before = [&](std::size_t a, std::size_t b) {
    return numbers.empty() ? column.values[a] < column.values[b] : numbers[a] < numbers[b];
  };
  std::vector<std::size_t> order(authors.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order,
                    [&](auto a, auto b) { return before(a, b) || (a < b && !before(b, a)); });
  std::erase_if(order, [&](std::size_t u) { return column.values[u].empty(); });
  Factor factor{.level_of = std::vector<std::size_t>(authors.size(), kNoNode)};
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i == 0 || before(order[i - 1], order[i])) {
      factor.levels.emplace_back(column.values[order[i]]);
    }
    factor.level_of[order[i]] = factor.levels.size() - 1;
  }
  return factor;
}

/// Reads `levels` as statnet does: names, positions from 1, or negative positions to leave out.
std::vector<std::size_t> chosen_levels(const TermArguments& arguments, const Factor& factor,
                                       bool omit_first) {
  const std::size_t count = factor.levels.size();
  std::vector<std::size_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  const Argument* levels = arguments.find("levels");
  if (levels == nullptr && omit_first) std::erase(all, 0);
  if (levels == nullptr || levels->kind == Argument::Kind::null || levels->truth) return all;

  const auto reject = [&] {
    arguments.reject("levels", fmt::format("values of the column, or positions from 1 to {} (all "
                                           "negative to leave them out)",
                                           count));
  };
  std::vector<std::size_t> chosen;
  for (const std::string& word : levels->words) {
    chosen.push_back(std::ranges::find(factor.levels, word) - factor.levels.begin());
    if (chosen.back() == count) reject();
  }
  for (const double position : levels->numbers) {
    const double size = std::abs(position);
    if (!(size >= 1 && size <= count) || position * levels->numbers[0] < 0) reject();
    chosen.push_back(static_cast<std::size_t>(size) - 1);
  }
  if (chosen.empty()) reject();
  if (levels->numbers.empty() || levels->numbers[0] > 0) return chosen;
  for (const std::size_t level : chosen) std::erase(all, level);
  return all;
}

/// An author's value is their level's place among the chosen ones, or -1.
class FactorTerm : public AttributeTerm {
 protected:
  FactorTerm(const TermArguments& arguments, bool omit_first) {
    const Factor factor = factor_of(arguments.attribute(), arguments.authors());
    std::vector<double> places(factor.levels.size(), -1);
    for (const std::size_t level : chosen_levels(arguments, factor, omit_first)) {
      places[level] = static_cast<double>(levels_.size());
      levels_.push_back(factor.levels[level]);
    }
    if (levels_.empty()) {
      throw InputError(fmt::format("\"{}\" has no level left to compare with the others.",
                                   arguments.attribute().name));
    }
    for (const std::size_t level : factor.level_of)
      values_.push_back(level == kNoNode ? -1 : places[level]);
  }

  std::vector<std::string> levels_;
};

class NodeFactor final : public FactorTerm {
 public:
  explicit NodeFactor(const TermArguments& arguments) : FactorTerm(arguments, true) {
    const std::string& name = arguments.attribute().name;
    for (const std::string& level : levels_) {
      statistics_.push_back({fmt::format("nodefactor.{}.{}", name, level),
                             fmt::format("Each author whose {} is {}", name, level)});
    }
  }
  void change(const Dyad& dyad, double* out) const override {
    std::fill_n(out, statistics_.size(), 0);
    for (const double place : {values_[dyad.u], values_[dyad.v]}) {
      if (place >= 0) ++out[static_cast<int>(place)];
    }
  }
};

class NodeMatch final : public FactorTerm {
 public:
  explicit NodeMatch(const TermArguments& arguments)
      : FactorTerm(arguments, false), by_level_(arguments.flag("diff", false)) {
    const std::string& name = arguments.attribute().name;
    if (!by_level_) {
      statistics_ = {{"nodematch." + name, "Having the same " + name}};
      return;
    }
    for (const std::string& level : levels_) {
      statistics_.push_back({fmt::format("nodematch.{}.{}", name, level),
                             fmt::format("Both having {} as their {}", level, name)});
    }
  }
  void change(const Dyad& dyad, double* out) const override {
    std::fill_n(out, statistics_.size(), 0);
    const double place = values_[dyad.u];
    if (place >= 0 && place == values_[dyad.v]) out[by_level_ ? static_cast<int>(place) : 0] = 1;
  }

 private:
  bool by_level_;
};

template <class T>
std::unique_ptr<Term> make_attribute(const TermArguments& arguments) {
  return std::make_unique<T>(arguments);
}

}  // namespace

std::vector<TermEntry> attribute_terms() {
  return {{{"nodematch"}, {"attr", "diff", "levels"}, make_attribute<NodeMatch>},
          {{"nodefactor"}, {"attr", "levels"}, make_attribute<NodeFactor>},
          {{"nodecov", "nodemain"}, {"attr"}, make_attribute<NodeCov>},
          {{"absdiff"}, {"attr", "pow"}, make_attribute<AbsDiff>}};
}

}  // namespace tiecast::ergm
