// Terms of a column of the node table. None of them depends on other links.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/ergm/terms/factor.hpp"

namespace tiecast::ergm {
namespace {

class AttributeTerm : public Term {
 public:
  [[nodiscard]] Reach reach() const final { return Reach::attributes; }
  [[nodiscard]] std::span<const double> traits() const final { return values_; }

 protected:
  std::vector<double> values_;
};

/// The values of `attr`, after its function if it has one.
class NumericTerm : public AttributeTerm {
 protected:
  explicit NumericTerm(const TermArguments& arguments) {
    const Argument* given = arguments.find("attr");
    if (given == nullptr || given->words.size() != 1) {
      arguments.reject("attr", "one column of the node table, such as \"age\"");
    }
    const NodeTable::Column& column = arguments.data().covariates.authors.column(given->words[0]);
    values_ = numeric_values(column, arguments.authors());
    const std::string& function = given->function;
    name_ = function.empty() ? column.name : fmt::format("{}({})", function, column.name);
    if (function.empty()) return;
    if (function != "log" && function != "log1p" && function != "sqrt") {
      arguments.reject("attr", "a column, or its log, log1p or sqrt");
    }
    for (std::size_t u = 0; u < values_.size(); ++u) {
      double& x = values_[u];
      x = function == "log" ? std::log(x) : function == "log1p" ? std::log1p(x) : std::sqrt(x);
      if (std::isfinite(x)) continue;
      throw InputError(fmt::format("{} is not defined for \"{}\", whose value is {}.", name_,
                                   arguments.authors()[u], column.values[u]));
    }
  }

  std::string name_;
};

class NodeCov final : public NumericTerm {
 public:
  explicit NodeCov(const TermArguments& arguments) : NumericTerm(arguments) {
    statistics_ = {{"nodecov." + name_, "Each unit of either author's " + name_}};
  }
  void change(const Dyad& dyad, double* out) const override {
    *out = values_[dyad.u] + values_[dyad.v];
  }
};

class AbsDiff final : public NumericTerm {
 public:
  explicit AbsDiff(const TermArguments& arguments)
      : NumericTerm(arguments),
        power_(arguments.has("pow") ? arguments.number("pow", 0.01, 10) : 1) {
    const std::string power = power_ == 1 ? "" : fmt::format("{:.15g}", power_);
    statistics_ = {{fmt::format("absdiff{}.{}", power, name_),
                    fmt::format("Each unit of the difference in {}{}{}", name_,
                                power.empty() ? "" : " to the power ", power)}};
  }
  [[nodiscard]] bool additive() const override { return false; }
  void change(const Dyad& dyad, double* out) const override {
    const double difference = std::abs(values_[dyad.u] - values_[dyad.v]);
    *out = power_ == 1 ? difference : std::pow(difference, power_);
  }

 private:
  double power_;
};

class NodeFactor final : public AttributeTerm {
 public:
  explicit NodeFactor(const TermArguments& arguments) {
    Factor factor = factor_of(arguments, "attr", {.older = LevelChoice::base, .omit_first = true});
    values_ = std::move(factor.places);
    for (const std::string& level : factor.levels) {
      statistics_.push_back({fmt::format("nodefactor.{}.{}", factor.name, level),
                             fmt::format("Each author whose {} is {}", factor.name, level)});
    }
  }
  void change(const Dyad& dyad, double* out) const override {
    std::fill_n(out, statistics_.size(), 0);
    for (const double place : {values_[dyad.u], values_[dyad.v]}) {
      if (place >= 0) ++out[static_cast<int>(place)];
    }
  }
};

class NodeMatch final : public AttributeTerm {
 public:
  explicit NodeMatch(const TermArguments& arguments) : by_level_(arguments.flag("diff", false)) {
    Factor factor = by_level_ || arguments.has("levels") || arguments.has("keep")
                        ? factor_of(arguments, "attr", {.older = LevelChoice::keep})
                        : whole_factor(arguments, "attr");
    values_ = std::move(factor.places);
    if (!by_level_) {
      statistics_ = {{"nodematch." + factor.name, "Having the same " + factor.name}};
      return;
    }
    for (const std::string& level : factor.levels) {
      statistics_.push_back({fmt::format("nodematch.{}.{}", factor.name, level),
                             fmt::format("Both having {} as their {}", level, factor.name)});
    }
  }
  void change(const Dyad& dyad, double* out) const override {
    const double place = values_[dyad.u];
    const bool match = place >= 0 && place == values_[dyad.v];
    if (by_level_) std::fill_n(out, statistics_.size(), 0);
    out[by_level_ && match ? static_cast<int>(place) : 0] = match ? 1 : 0;
  }
  [[nodiscard]] bool additive() const override { return false; }

 private:
  bool by_level_;
};

/// One statistic for each chosen cell of the mixing matrix, whose upper half is listed by column.
class NodeMix final : public AttributeTerm {
 public:
  explicit NodeMix(const TermArguments& arguments) {
    arguments.refuse("b1levels");
    arguments.refuse("b2levels");
    Factor factor = factor_of(arguments, "attr", {});
    if (factor.levels.size() > kMaxStatistics) {
      arguments.reject("levels", fmt::format("given, since there are {}", factor.levels.size()));
    }
    values_ = std::move(factor.places);
    std::vector<std::string> cells;
    std::vector<std::string> units;
    for (std::size_t high = 0; high < factor.levels.size(); ++high) {
      for (std::size_t low = 0; low <= high; ++low) {
        cells.push_back(factor.levels[low] + "." + factor.levels[high]);
        units.push_back(fmt::format("Having {} and {} as their {}", factor.levels[low],
                                    factor.levels[high], factor.name));
      }
    }
    places_.assign(cells.size(), -1);
    for (const std::size_t cell :
         chosen_levels(arguments, {"levels2", LevelChoice::base, true}, cells)) {
      places_[cell] = static_cast<int>(statistics_.size());
      statistics_.push_back({fmt::format("mix.{}.{}", factor.name, cells[cell]), units[cell]});
    }
    if (statistics_.empty()) arguments.reject("levels2", "at least one pair of levels");
  }
  void change(const Dyad& dyad, double* out) const override {
    std::fill_n(out, statistics_.size(), 0);
    const auto low = static_cast<int>(std::min(values_[dyad.u], values_[dyad.v]));
    const auto high = static_cast<int>(std::max(values_[dyad.u], values_[dyad.v]));
    const int place = low < 0 ? -1 : places_[high * (high + 1) / 2 + low];
    if (place >= 0) out[place] = 1;
  }
  [[nodiscard]] bool additive() const override { return false; }

 private:
  std::vector<int> places_;
};

template <class T>
std::unique_ptr<Term> make_attribute(const TermArguments& arguments) {
  return std::make_unique<T>(arguments);
}

}  // namespace

std::vector<TermEntry> attribute_terms() {
  return {{{"nodematch"}, {"attr", "diff", "keep", "levels"}, make_attribute<NodeMatch>},
          {{"nodefactor"}, {"attr", "base", "levels"}, make_attribute<NodeFactor>},
          {{"nodemix"},
           {"attr", "base", "b1levels", "b2levels", "levels", "levels2"},
           make_attribute<NodeMix>},
          {{"nodecov", "nodemain"}, {"attr"}, make_attribute<NodeCov>},
          {{"absdiff"}, {"attr", "pow"}, make_attribute<AbsDiff>}};
}

}  // namespace tiecast::ergm
