#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "tiecast/methods/auto/features.hpp"

namespace tiecast::forecaster {

/// A logistic model of one kind of pair. Its margin is linear in the features. The log-odds follow
/// the margin, but bend at a few knots, because the strongest evidence is worth less than its sum.
struct Weights {
  /// At chances of about 0.25%, 2% and 8%.
  static constexpr std::array kKnots{-6.0F, -4.0F, -2.5F};
  /// The years that a model's chances cover unless it is told otherwise.
  static constexpr int kUsualYears = 3;

  float intercept = 0;
  /// Beside the names of the feature list.
  std::vector<float> slopes = std::vector<float>(feature_list().names.size());
  /// What the log-odds have beside the margin: this, and for each knot its bend times the excess.
  float level = 0;
  std::array<float, kKnots.size()> bends{};
  /// The power of the years that the odds grow with.
  float exposure = 0;

  /// Of a row of features, which may be shorter than the slopes.
  [[nodiscard]] float margin(std::span<const float> features) const;
  [[nodiscard]] float log_odds(float margin) const {
    float sum = margin + level;
    for (std::size_t k = 0; k < kKnots.size(); ++k)
      sum += bends[k] * std::max(margin - kKnots[k], 0.0F);
    return sum;
  }
  /// What to add to the log-odds for a chance within so many years.
  [[nodiscard]] float offset_for(int years) const;
};

/// Models by title, as a table with a row for each feature, tab-separated. Lines that start with #
/// are comments, and a feature that the table lacks has the weight 0.
using WeightTable = std::map<std::string, Weights>;
WeightTable parse_weights(std::string_view text);
std::string weights_text(const WeightTable& table, int digits);

/// The title of a kind of pair's column.
std::string title_of(PairKind kind);

/// What other fields taught.
struct StartModel {
  WeightTable columns;

  /// The one that is compiled in.
  static const StartModel& shipped();

  /// Where no affiliations are known, the other evidence has to stand in for them.
  static std::string title(PairKind kind, bool with_places);
  /// Of a single author's features: whether they publish within the usual years.
  static constexpr const char* kActive = "active";
  /// No model, but each feature's standard deviation among the new links that came.
  static constexpr const char* kSpread = "spread";

  const Weights& operator[](const std::string& column) const { return columns.at(column); }
};

}  // namespace tiecast::forecaster
