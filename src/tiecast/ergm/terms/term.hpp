// What a term is, and what its factory is given. A new term is one class and one TermEntry.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/ergm/terms/dyad.hpp"
#include "tiecast/ergm/terms/formula.hpp"
#include "tiecast/graph/covariates/covariates.hpp"

namespace tiecast::ergm {

inline constexpr std::size_t kMaxStatistics = 256;

struct Statistic {
  /// As statnet spells it.
  std::string name;
  /// What raises it by one, to go before "multiplies the odds of a link by". Empty for edges.
  std::string unit;
  /// Its value on the network without links.
  double empty = 0;
  /// Whether a pair changes it by the same amount, whatever the other links.
  bool independent = false;
};

class Term {
 public:
  virtual ~Term() = default;

  /// Writes what linking the pair adds to each of the term's statistics.
  virtual void change(const Dyad& dyad, double* out) const = 0;
  [[nodiscard]] virtual Reach reach() const = 0;
  /// All that the term knows of each author, or nothing.
  [[nodiscard]] virtual std::span<const double> traits() const { return {}; }
  /// What it knows of pairs beside that, or null.
  [[nodiscard]] virtual const PairCovariate* covariate() const { return nullptr; }
  /// Whether, for a distant pair, it is a sum of one part for each author.
  [[nodiscard]] virtual bool additive() const { return true; }

  [[nodiscard]] const std::vector<Statistic>& statistics() const { return statistics_; }

 protected:
  std::vector<Statistic> statistics_;
};

/// What a formula is applied to. It is needed only while the terms are made.
struct TermData {
  const Strings& authors;
  const Covariates& covariates;
  /// The coefficients of the offset() terms, in order.
  std::span<const double> offsets = {};
  /// If set, the levels of attributes are those in this table, so that periods have the same ones.
  const NodeTable* levels = nullptr;
};

class TermArguments;

struct TermEntry {
  /// The name, then other spellings.
  std::vector<std::string_view> names;
  /// In statnet's order.
  std::vector<std::string_view> parameters;
  std::unique_ptr<Term> (*make)(const TermArguments&);
};

std::vector<TermEntry> structural_terms();
std::vector<TermEntry> attribute_terms();
std::vector<TermEntry> pair_terms();

/// A call's arguments by parameter, and the authors it applies to. Errors point into the formula.
class TermArguments {
 public:
  TermArguments(std::string_view formula, const TermCall& call, const TermEntry& entry,
                const TermData& data);

  [[nodiscard]] const TermData& data() const { return data_; }
  [[nodiscard]] const Strings& authors() const { return data_.authors; }
  /// Whether the parameter is given, and not NULL.
  [[nodiscard]] bool has(std::string_view parameter) const;
  /// Null where it is not given.
  [[nodiscard]] const Argument* find(std::string_view parameter) const;
  [[nodiscard]] double number(std::string_view parameter, double low, double high) const;
  [[nodiscard]] std::vector<std::uint32_t> integers(std::string_view parameter, double low,
                                                    double high) const;
  [[nodiscard]] bool flag(std::string_view parameter, bool otherwise) const;
  [[nodiscard]] std::string word(std::string_view parameter, std::string_view expected) const;
  /// The names of one or more columns of the node table.
  [[nodiscard]] const std::vector<std::string>& columns(std::string_view parameter) const;
  /// Throws UsageError if one of statnet's parameters that tiecast lacks is given.
  void refuse(std::string_view parameter) const;

  /// Throws UsageError: the term needs `parameter` to be what is expected.
  [[noreturn]] void reject(std::string_view parameter, std::string_view expected) const;

 private:
  std::string_view formula_;
  const TermCall& call_;
  const TermEntry& entry_;
  const TermData& data_;
  /// Beside the entry's parameters.
  std::vector<const Argument*> given_;
};

}  // namespace tiecast::ergm
