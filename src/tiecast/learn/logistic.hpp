#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "tiecast/base/context.hpp"

namespace tiecast {

inline double inverse_logit(double margin) {
  return 1 / (1 + std::exp(-margin));
}

/// Yes-or-no cases with their features, row by row.
struct LabelledCases {
  std::size_t width = 0;
  std::vector<float> features = {};
  std::vector<float> labels = {};
  /// How many cases each one stands for.
  std::vector<float> weights = {};
  /// Known log-odds that each case starts from.
  std::vector<float> offsets = {};

  [[nodiscard]] std::size_t size() const { return labels.size(); }
  [[nodiscard]] std::span<const float> row(std::size_t i) const {
    return {features.data() + i * width, width};
  }
  void add(std::span<const float> row, bool label, float weight, float offset = 0);
  void append(const LabelledCases& others);
  /// The weight of the cases that say yes.
  [[nodiscard]] double positives() const;
};

/// Standard deviations of normal priors around 0.
struct LogisticPrior {
  double intercept;
  /// Of each group's own level, beside the intercept.
  double level;
  /// By feature.
  std::vector<double> slopes;
};

struct LogisticFit {
  double intercept = 0;
  std::vector<double> levels;
  std::vector<double> slopes;
};

/// The most probable logistic regression with a random intercept for each group of cases, by
/// Newton's method. Without cases it is all 0.
LogisticFit fit_logistic(std::span<const LabelledCases> groups, const LogisticPrior& prior,
                         const Context& context);

}  // namespace tiecast
