#include "tiecast/ergm/mcmc/strata.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace tiecast::ergm {

Strata::Strata(const Terms& terms, NodeId author_count, const Vector& guide)
    : width_(terms.width()), untabulated_(terms.part(false)) {
  const Terms tabulated = terms.part(true);
  classify(tabulated, author_count);
  if (starts_.empty()) {
    untabulated_ = terms;
    classify(tabulated.part(false), author_count);
  }
  weigh(guide);
}

// Leaves starts_ empty if there are too many classes.
void Strata::classify(const Terms& tabulated, NodeId author_count) {
  const auto traits = tabulated.traits();
  std::map<Vector, std::vector<NodeId>> classes;
  Vector key(traits.size());
  for (NodeId u = 0; u < author_count; ++u) {
    for (std::size_t i = 0; i < traits.size(); ++i) key[i] = traits[i][u];
    classes[key].push_back(u);
    if (classes.size() > 256) return;
  }
  class_of_.resize(author_count);
  starts_ = {0};
  for (const auto& [values, authors] : classes) {
    for (const NodeId u : authors) class_of_[u] = static_cast<std::uint8_t>(starts_.size() - 1);
    members_.insert(members_.end(), authors.begin(), authors.end());
    starts_.push_back(members_.size());
  }
  std::map<Vector, std::uint16_t> known;
  Vector changes(width_);
  for (const auto& one : classes) {
    for (const auto& other : classes) {
      tabulated.change({.u = one.second[0], .v = other.second[0]}, changes.data());
      const auto [found, fresh] = known.try_emplace(changes, known.size());
      if (fresh) changes_.insert(changes_.end(), changes.begin(), changes.end());
      strata_.push_back(found->second);
    }
  }
  totals_.resize(classes.size());
}

void Strata::weigh(const Vector& guide) {
  const std::size_t count = totals_.size();
  const auto size_of = [&](std::size_t c) -> double { return starts_[c + 1] - starts_[c]; };
  const auto sum_chances = [&] {
    double sum = 0;
    for (std::size_t a = 0; a < count; ++a) {
      totals_[a] = 0;
      for (std::size_t b = 0; b < count; ++b)
        totals_[a] += chances_[strata_[a * count + b]] * size_of(b);
      sum += totals_[a] * size_of(a);
    }
    return sum;
  };
  for (std::size_t at = 0; at < changes_.size(); at += width_) {
    const double log_odds = dot(guide, {&changes_[at], width_});
    chances_.push_back(1 / (1 + std::exp(-std::clamp(log_odds, -50.0, 50.0))));
  }
  // A twentieth of the draws is spread evenly, in case the guide is wrong.
  const auto authors = static_cast<double>(members_.size());
  const double sum = sum_chances();
  for (double& chance : chances_) chance = 2 * (0.95 * chance / sum + 0.05 / (authors * authors));
  sum_chances();

  Vector weights(members_.size());
  for (NodeId u = 0; u < weights.size(); ++u) weights[u] = totals_[class_of_[u]];
  first_ = learn::alias_table(weights);
  weights.resize(count);
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = 0; b < count; ++b)
      weights[b] = chances_[strata_[a * count + b]] * size_of(b);
    for (const learn::AliasSlot slot : learn::alias_table(weights)) second_.push_back(slot);
  }
}

}  // namespace tiecast::ergm
