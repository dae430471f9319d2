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
#include "tiecast/graph/node_table.hpp"

namespace tiecast::ergm {

inline constexpr std::size_t kMaxStatistics = 256;

struct Statistic {
  /// As statnet spells it.
  std::string name;
  /// What raises it by one, to go before "multiplies the odds of a link by". Empty for edges.
  std::string unit;
  /// Its value on the network without links.
  double empty = 0;
};

class Term {
 public:
  virtual ~Term() = default;

  /// Writes what linking the pair adds to each of the term's statistics.
  virtual void change(const Dyad& dyad, double* out) const = 0;
  [[nodiscard]] virtual Reach reach() const = 0;
  /// All that the term knows of each author, or nothing.
  [[nodiscard]] virtual std::span<const double> traits() const { return {}; }

  [[nodiscard]] const std::vector<Statistic>& statistics() const { return statistics_; }

 protected:
  std::vector<Statistic> statistics_;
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

/// A call's arguments by parameter, and the authors it applies to. Errors point into the formula.
class TermArguments {
 public:
  TermArguments(std::string_view formula, const TermCall& call, const TermEntry& entry,
                const Strings& authors, const NodeTable& attributes);

  [[nodiscard]] const Strings& authors() const { return authors_; }
  /// Null where it is not given.
  [[nodiscard]] const Argument* find(std::string_view parameter) const;
  [[nodiscard]] double number(std::string_view parameter, double low, double high) const;
  [[nodiscard]] std::vector<std::uint32_t> integers(std::string_view parameter, double low,
                                                    double high) const;
  [[nodiscard]] bool flag(std::string_view parameter, bool otherwise) const;
  /// The column that `attr` names. Throws InputError.
  [[nodiscard]] const NodeTable::Column& attribute() const;

  /// Throws UsageError: the term needs `parameter` to be what is expected.
  [[noreturn]] void reject(std::string_view parameter, std::string_view expected) const;

 private:
  std::string_view formula_;
  const TermCall& call_;
  const TermEntry& entry_;
  const Strings& authors_;
  const NodeTable& attributes_;
  /// Beside the entry's parameters.
  std::vector<const Argument*> given_;
};

}  // namespace tiecast::ergm
