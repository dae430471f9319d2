#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/identity/clues.hpp"
#include "tiecast/identity/name_variants.hpp"

namespace tiecast {

/// All that is known about two groups of mentions that may be one person.
struct Comparison {
  struct Overlap {
    /// Whether both groups have clues of the kind.
    bool known = false;
    /// The weight of those that both have.
    float shared = 0;
    float cosine = 0;
  };
  std::array<Overlap, kClueKinds> clues;
  /// Logarithms of the numbers of mentions.
  float smaller = 0;
  float larger = 0;
  /// Between the last paper of one and the first of the other.
  int years_apart = 0;

  NameFit fit = NameFit::compatible;
  bool same_name = true;
  /// The rest is about the less complete of the two names.
  const NameFacts* name = nullptr;
  /// Logarithms: of its mentions, of the circles of co-authors into which they fall, and of the
  /// fuller names that it fits.
  float mentions = 0;
  float circles = 0;
  float rivals = 0;
  /// The share of its mentions with co-authors that lie outside the largest circle.
  float scatter = 0;

  const Overlap& operator[](ClueKind kind) const { return clues[static_cast<std::size_t>(kind)]; }
};

/// A logistic model of whether the two are one person.
class NameModel {
 public:
  static const std::vector<std::string>& feature_names();
  static std::vector<float> features(const Comparison& pair);
  /// The one that `make name-model` fitted.
  static const NameModel& shipped();

  /// In the order of feature_names().
  explicit NameModel(std::vector<float> coefficients) : coefficients_(std::move(coefficients)) {}

  [[nodiscard]] float log_odds(const Comparison& pair) const;

 private:
  std::vector<float> coefficients_;
};

}  // namespace tiecast
