#include "tiecast/methods/auto/learning.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tiecast::forecaster {
namespace {

// These gave the best lists and chances on exports and fields that were cut three years before
// their split years. Links are far from independent, so a window counts for less than its size, and
// less again for each year of its age.
constexpr Leeway kDatedLeeway{
    .level = 0.7, .window = 0.15, .scale = 0.12, .slope = 0.04, .bend = 0.08};
constexpr double kWindowWeight = 0.3;
constexpr double kWindowDecay = 0.7;
/// Finding hidden links is another task than the start model's.
constexpr Leeway kUndatedLeeway{.level = 5, .window = 0.1, .scale = 0.5, .slope = 1, .bend = 0.3};

/// The lessons as groups of cases, with the offset and the features that `describe` gives for a
/// row.
std::vector<LabelledCases> groups_of(std::span<const Lesson> lessons, const Weights& model,
                                     std::size_t width, auto describe) {
  std::vector<LabelledCases> groups;
  std::vector<float> row(width);
  for (const auto& [pairs, years, weight] : lessons) {
    const LabelledCases* cases = &pairs->cases;
    LabelledCases& group = groups.emplace_back(LabelledCases{width});
    group.features.reserve(cases->size() * width);
    for (std::size_t i = 0; i < cases->size(); ++i) {
      const float offset = describe(cases->row(i), row) + (years > 0 ? model.offset_for(years) : 0);
      group.add(row, cases->labels[i] > 0, static_cast<float>(weight * cases->weights[i]), offset);
    }
  }
  return groups;
}

/// Moves the features' origin to where the links are expected, so that a slope leaves the level
/// alone.
std::vector<double> centre(std::vector<LabelledCases>& groups, std::size_t width) {
  std::vector<double> means(width);
  double total = 1e-30;
  for (const LabelledCases& group : groups) {
    for (std::size_t i = 0; i < group.size(); ++i) {
      const double weight = group.weights[i] * inverse_logit(group.offsets[i]);
      total += weight;
      for (std::size_t f = 0; f < width; ++f) means[f] += weight * group.row(i)[f];
    }
  }
  for (double& mean : means) mean /= total;
  for (LabelledCases& group : groups) {
    for (std::size_t i = 0; i < group.size(); ++i) {
      for (std::size_t f = 0; f < width; ++f)
        group.features[i * width + f] -= static_cast<float>(means[f]);
    }
  }
  return means;
}

/// Lowers the weights of links that came together, and those of the non-links to match.
void discount_bursts(LabelledCases& group, std::span<const float> independence) {
  const double before = group.positives();
  for (std::size_t i = 0; i < group.size(); ++i) group.weights[i] *= independence[i];
  const auto kept = static_cast<float>((group.positives() + 1) / (before + 1));
  for (std::size_t i = 0; i < group.size(); ++i) group.weights[i] *= group.labels[i] > 0 ? 1 : kept;
}

/// Most inputs lack some evidence, and the work grows with the square of the features.
std::vector<std::size_t> features_in_use(std::span<const Lesson> lessons) {
  std::vector<float> largest(lessons[0].pairs->cases.width);
  for (const Lesson& lesson : lessons) {
    for (std::size_t i = 0; i < lesson.pairs->cases.size(); ++i) {
      std::ranges::transform(largest, lesson.pairs->cases.row(i), largest.begin(),
                             [](float most, float x) { return std::max(most, std::abs(x)); });
    }
  }
  std::vector<std::size_t> used;
  for (std::size_t f = 0; f < largest.size(); ++f) {
    if (largest[f] > 0) used.push_back(f);
  }
  return used;
}

void correct_slopes(Weights& model, std::span<const Lesson> lessons, const Leeway& leeway,
                    const Weights& spreads, const Context& context) {
  const std::vector<std::size_t> used = features_in_use(lessons);
  // The margin itself is the last feature.
  auto groups =
      groups_of(lessons, model, used.size() + 1, [&](std::span<const float> features, auto& row) {
        std::ranges::transform(used, row.begin(), [&](std::size_t f) { return features[f]; });
        return row.back() = model.margin(features);
      });
  for (std::size_t g = 0; g < groups.size(); ++g)
    discount_bursts(groups[g], lessons[g].pairs->independence);
  const std::vector<double> means = centre(groups, used.size() + 1);
  LogisticPrior prior{leeway.level, leeway.window, {}};
  // A rare feature has a small spread, which must not set its slope free.
  for (const std::size_t f : used)
    prior.slopes.push_back(leeway.slope / std::max(spreads.slopes[f], 0.2F));
  prior.slopes.push_back(leeway.scale);
  const LogisticFit fit = fit_logistic(groups, prior, context);
  const auto scale = static_cast<float>(1 + fit.slopes.back());
  for (float& slope : model.slopes) slope *= scale;
  for (std::size_t k = 0; k < used.size(); ++k)
    model.slopes[used[k]] += static_cast<float>(fit.slopes[k]);
  model.intercept =
      static_cast<float>(scale * model.intercept + fit.intercept -
                         std::inner_product(means.begin(), means.end(), fit.slopes.begin(), 0.0));
}

void correct_bends(Weights& model, std::span<const Lesson> lessons, const Leeway& leeway,
                   const Context& context) {
  constexpr std::size_t kKnots = Weights::kKnots.size();
  const auto groups =
      groups_of(lessons, model, kKnots, [&](std::span<const float> features, auto& row) {
        const float margin = model.margin(features);
        for (std::size_t k = 0; k < kKnots; ++k)
          row[k] = std::max(margin - Weights::kKnots[k], 0.0F);
        return model.log_odds(margin);
      });
  const LogisticFit fit = fit_logistic(
      groups, {leeway.level / 4, leeway.window, std::vector(kKnots, leeway.bend)}, context);
  model.level += static_cast<float>(fit.intercept);
  float rise = 1;
  for (std::size_t k = 0; k < kKnots; ++k) {
    // Even where the margin tells nothing, it must keep its order.
    model.bends[k] = std::max(model.bends[k] + static_cast<float>(fit.slopes[k]), 0.2F - rise);
    rise += model.bends[k];
  }
}

/// The links that are to be found are among the non-links of every window. Taken at their word,
/// they would teach that the strongest evidence misleads. So each non-link counts by the chance
/// that it is a true one, as in learning from positive and unlabelled cases.
void refit_with_missing_links(Weights& model, std::span<const Lesson> lessons,
                              const Weights& spreads, const Context& context) {
  std::vector<PairCases> cleaned;
  std::vector<Lesson> again;
  cleaned.reserve(lessons.size());
  again.reserve(lessons.size());
  for (const Lesson& lesson : lessons)
    again.push_back({&cleaned.emplace_back(*lesson.pairs), 0, lesson.weight});
  // These gave the best average precision on one split of each arXiv network, not the reported one.
  constexpr int kRounds = 4;
  constexpr double kSuspicion = 2;
  for (int round = 0; round < kRounds; ++round) {
    for (auto& [cases, trust] : cleaned) {
      for (std::size_t i = 0; i < cases.size(); ++i) {
        if (cases.labels[i] == 0)
          trust[i] = static_cast<float>(inverse_logit(-model.margin(cases.row(i)) - kSuspicion));
      }
    }
    correct_slopes(model, again, kUndatedLeeway, spreads, context);
  }
  correct_bends(model, lessons, kUndatedLeeway, context);
}

}  // namespace

Weights corrected(const Weights& start, std::span<const Lesson> lessons, const Leeway& leeway,
                  const Weights& spreads, const Context& context) {
  Weights model = start;
  if (lessons.empty()) return model;
  correct_slopes(model, lessons, leeway, spreads, context);
  correct_bends(model, lessons, leeway, context);
  return model;
}

Weights learn_weights(const Weights& start, PairKind kind, std::span<const Examples* const> windows,
                      int horizon, const Weights& spreads, const Context& context) {
  const bool dated = windows.empty() || windows[0]->plan.years > 0;
  std::vector<Lesson> lessons;
  for (const Examples* window : windows) {
    const int since =
        windows[0]->plan.cutoff + windows[0]->plan.years - window->plan.cutoff - window->plan.years;
    const double weight = dated ? kWindowWeight * std::pow(kWindowDecay, since) : 1;
    lessons.push_back({&window->pairs[kind], window->plan.years, weight});
  }

  Weights model =
      corrected(start, lessons, dated ? kDatedLeeway : kUndatedLeeway, spreads, context);
  if (!dated && kind == near) refit_with_missing_links(model, lessons, spreads, context);
  if (dated) model.level += model.offset_for(horizon);
  return model;
}

}  // namespace tiecast::forecaster
