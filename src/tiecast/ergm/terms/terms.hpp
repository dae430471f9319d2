#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/ergm/terms/term.hpp"

namespace tiecast::ergm {

/// A formula, bound to a set of authors. Immutable; copies share the terms.
class Terms {
 public:
  /// Throws UsageError on a wrong formula and InputError on an attribute that cannot be used.
  Terms(std::string_view formula, const Strings& authors, const NodeTable& attributes);

  /// Throws UsageError on what can be found wrong without data.
  static void check(std::string_view formula);

  [[nodiscard]] std::size_t size() const { return statistics_.size(); }
  [[nodiscard]] const std::vector<Statistic>& statistics() const { return statistics_; }
  [[nodiscard]] Reach reach() const { return reach_; }
  /// Whether pairs are independent, which makes the pseudo-likelihood the likelihood.
  [[nodiscard]] bool independent() const { return reach_ == Reach::attributes; }
  /// The arrays by author that the terms read.
  [[nodiscard]] std::vector<std::span<const double>> traits() const;

  /// Writes size() change statistics.
  void change(const Dyad& dyad, double* out) const {
    for (const auto& [term, offset] : terms_) term->change(dyad, out + offset);
  }
  /// The log-odds of the pair's link, given all other pairs.
  [[nodiscard]] double log_odds(const Dyad& dyad, std::span<const double> coefficients) const;

 private:
  struct Placed {
    std::shared_ptr<const Term> term;
    std::size_t offset;
  };

  std::vector<Placed> terms_;
  std::vector<Statistic> statistics_;
  Reach reach_ = Reach::attributes;
};

}  // namespace tiecast::ergm
