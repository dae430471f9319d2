#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/ergm/terms/term.hpp"

namespace tiecast::ergm {

/// A formula, bound to a set of authors. Immutable; copies share the terms. The statistics whose
/// coefficients are estimated come first, and those of offset() terms after them.
class Terms {
 public:
  /// Throws UsageError on a wrong formula and InputError on an attribute that cannot be used.
  Terms(std::string_view formula, const TermData& data);
  Terms(std::string_view formula, const Strings& authors, const NodeTable& attributes)
      : Terms(formula, {authors, Covariates{attributes}}) {}

  /// Throws UsageError on what can be found wrong without data.
  static void check(std::string_view formula);

  /// The number of coefficients to estimate, and that of all statistics.
  [[nodiscard]] std::size_t size() const { return width() - offsets_.size(); }
  [[nodiscard]] std::size_t width() const { return statistics_.size(); }
  [[nodiscard]] const std::vector<Statistic>& statistics() const { return statistics_; }
  /// The places of the statistics, in the formula's order.
  [[nodiscard]] const std::vector<std::size_t>& order() const { return order_; }
  [[nodiscard]] const std::vector<double>& offsets() const { return offsets_; }
  /// size() coefficients, followed by those of the offsets.
  [[nodiscard]] std::vector<double> with_offsets(std::vector<double> coefficients) const;
  [[nodiscard]] Reach reach() const { return reach_; }
  /// Whether pairs are independent, which makes the pseudo-likelihood the likelihood.
  [[nodiscard]] bool independent() const { return reach_ == Reach::attributes; }
  /// The arrays by author that the terms read.
  [[nodiscard]] std::vector<std::span<const double>> traits() const;
  /// They live as long as any copy of the terms.
  [[nodiscard]] std::vector<const PairCovariate*> covariates() const;
  /// Whether the log-odds of a distant pair is a sum of one part for each author.
  [[nodiscard]] bool additive() const;
  /// The model of only those terms that do not depend on other links.
  [[nodiscard]] Terms independent_part() const;
  /// Those terms that depend on the authors' traits alone, or all others. Each writes to the places
  /// that it has here.
  [[nodiscard]] Terms part(bool of_traits) const;

  /// Writes width() change statistics.
  void change(const Dyad& dyad, double* out) const {
    for (const auto& [term, start] : terms_) term->change(dyad, out + start);
  }
  /// The log-odds of the pair's link, given all other pairs, from width() coefficients.
  [[nodiscard]] double log_odds(const Dyad& dyad, std::span<const double> coefficients) const;

 private:
  struct Placed {
    std::shared_ptr<const Term> term;
    std::size_t start;
  };

  Terms() = default;
  void add(std::shared_ptr<const Term> term, bool offset);

  std::vector<Placed> terms_;
  std::vector<Statistic> statistics_;
  std::vector<double> offsets_;
  std::vector<std::size_t> order_;
  Reach reach_ = Reach::attributes;
};

}  // namespace tiecast::ergm
