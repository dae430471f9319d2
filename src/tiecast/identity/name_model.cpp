#include "tiecast/identity/name_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tiecast/identity/name_coefficients.hpp"

namespace tiecast {
namespace {

// The public data has no e-mail addresses to fit this on. People seldom share one, so it outweighs
// all that can speak against a pair.
constexpr float kSameEmailOdds = 12;

// Nor can this be fitted, since the sources' ids split just these people. A variant is taken to be
// somewhat less likely than a fuller form of the name.
constexpr float kVariantOdds = -1;

constexpr std::array<std::string_view, kClueKinds - 1> kFittedKinds{
    "co-author",    "common co-author", "institution", "team's institution",
    "address word", "country",          "reference",   "word",
    "venue"};

/// Calls add(group, name, value) for every feature, always in the same order.
template <class Add>
void for_each_name_feature(const Comparison& pair, const Add& add) {
  const NameFacts& name = *pair.name;
  const float brevity = 4.0F / std::clamp<float>(name.surname_bytes, 3, 8);
  for (const bool abbreviated : {false, true}) {
    const std::string_view group = abbreviated ? "initials" : "full name";
    const float on = name.abbreviated == abbreviated ? 1 : 0;
    add(group, "constant", on);
    add(group, "log names with the surname", on * name.log_relatives);
    add(group, "log mentions of the surname", on * name.log_family);
    add(group, "short surname", on * brevity);
    add(group, "short and frequent surname", on * brevity * name.log_family);
    add(group, "middle name", name.has_middle ? on : 0);
    add(group, "log mentions", on * pair.mentions);
    add(group, "log circles of co-authors", on * pair.circles);
    add(group, "share outside the main circle", on * pair.scatter);
    add(group, "log smaller group", on * pair.smaller);
    add(group, "log larger group", on * pair.larger);
    add(group, "the other name is fuller", pair.same_name ? 0 : on);
    add(group, "log fuller names that fit", on * pair.rivals);
  }
  add("full name", "log share of the first name", name.abbreviated ? 0 : name.log_given_share);
  add("years", "log gap",
      pair.years_apart > 0 ? std::log(static_cast<float>(1 + pair.years_apart)) : 0);
  for (std::size_t k = 0; k < kFittedKinds.size(); ++k) {
    const auto& [known, shared, cosine] = pair.clues[k];
    const float none = known && shared == 0 ? 1 : 0;
    add(kFittedKinds[k], "none shared", none);
    add(kFittedKinds[k], "none shared, by log smaller group", none * pair.smaller);
    add(kFittedKinds[k], "root of shared weight", std::sqrt(std::min(shared, 9.0F)));
    add(kFittedKinds[k], "root of cosine", std::sqrt(cosine));
  }
}

}  // namespace

const std::vector<std::string>& NameModel::feature_names() {
  static const auto names = [] {
    const NameFacts any;
    std::vector<std::string> all;
    for_each_name_feature({.name = &any},
                          [&](std::string_view group, std::string_view name, float) {
                            all.push_back(std::string(group).append(": ").append(name));
                          });
    return all;
  }();
  return names;
}

std::vector<float> NameModel::features(const Comparison& pair) {
  std::vector<float> values;
  for_each_name_feature(pair,
                        [&](std::string_view, std::string_view, float x) { values.push_back(x); });
  return values;
}

const NameModel& NameModel::shipped() {
  static const NameModel model = [] {
    std::vector<float> coefficients;
    for (const std::string& name : feature_names()) {
      const auto* found = std::ranges::find(kNameCoefficients, name, &NameCoefficient::feature);
      coefficients.push_back(
          found == std::end(kNameCoefficients) ? 0 : static_cast<float>(found->value));
    }
    return NameModel(std::move(coefficients));
  }();
  return model;
}

float NameModel::log_odds(const Comparison& pair) const {
  float sum = pair[ClueKind::email].shared > 0 ? kSameEmailOdds : 0;
  if (pair.fit == NameFit::variant) sum += kVariantOdds;
  // Summed apart, so that the additions need not wait for each other.
  constexpr std::size_t kMostFeatures = 128;
  std::array<float, kMostFeatures> values;  // NOLINT(*-member-init): filled before it is read
  float* next = values.data();
  for_each_name_feature(pair, [&](std::string_view, std::string_view, float x) { *next++ = x; });
  return std::transform_reduce(values.data(), next, coefficients_.data(), sum);
}

}  // namespace tiecast
