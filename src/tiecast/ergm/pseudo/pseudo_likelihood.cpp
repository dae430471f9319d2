#include "tiecast/ergm/pseudo/pseudo_likelihood.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tiecast/base/error.hpp"
#include "tiecast/base/parallel.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/base/text.hpp"

namespace tiecast::ergm {
namespace {

constexpr double kMaxSurveyWork = 5e9;
constexpr std::size_t kPredictionMemory = 24 << 20;
constexpr std::string_view kFewerLevels =
    "keep only an attribute's common levels, as with levels=LARGEST(2)";

/// The log pseudo-likelihood at one point, with its derivatives.
struct Tangent {
  explicit Tangent(std::size_t size) : gradient(size), information(size), largest(size) {}

  void add(const Tangent& other) {
    value += other.value;
    variance += other.variance;
    add_scaled(gradient, other.gradient);
    information.add(other.information);
    for (std::size_t k = 0; k < largest.size(); ++k) {
      largest[k] = std::max(largest[k], other.largest[k]);
    }
  }

  void add(std::span<const double> x, PairGroups::Counts counts, double log_odds) {
    // From the odds of the less likely outcome, so that neither tail loses its digits.
    const double odds = std::exp(-std::min(std::abs(log_odds), 200.0));
    const double likely = 1 / (1 + odds);
    const double pairs = counts.linked + counts.unlinked;
    const double against = log_odds > 0 ? counts.unlinked : counts.linked;
    const double surplus = against - pairs * odds * likely;
    const double residual = log_odds > 0 ? -surplus : surplus;
    const double surprise = std::log1p(odds);
    value -= pairs * surprise + against * std::abs(log_odds);
    variance += counts.variance * std::pow(surprise + std::max(log_odds, 0.0), 2);
    for (std::size_t k = 0; k < gradient.size(); ++k) {
      gradient[k] += residual * x[k];
      largest[k] = std::max(largest[k], std::abs(x[k]));
    }
    information.add_outer(x.data(), pairs * odds * likely * likely);
  }

  double value = 0;
  double variance = 0;
  Vector gradient;
  Matrix information;
  /// The largest size of each change statistic.
  Vector largest;
};

using Objective = FunctionRef<Tangent(const Vector&)>;

Tangent tangent_of(const Terms& terms, const PairGroups& groups, const Vector& at,
                   const Context& context) {
  const Vector coefficients = terms.with_offsets(at);
  constexpr std::size_t kGrain = 8192;
  std::vector<Tangent> parts((groups.size() + kGrain - 1) / kGrain, Tangent(0));
  parallel_for(context, groups.size(), kGrain, [&](auto begin, auto end, auto /*worker*/) {
    Tangent part(at.size());
    for (std::size_t i = begin; i < end; ++i) {
      part.add(groups.changes(i), groups.counts(i), dot(groups.changes(i), coefficients));
    }
    parts[begin / kGrain] = std::move(part);
  });
  Tangent sum(at.size());
  for (const Tangent& part : parts) sum.add(part);
  return sum;
}

Tangent tangent_of(const Terms& terms, std::span<const PairGroups> periods, const Vector& at,
                   const Context& context) {
  Tangent sum(at.size());
  for (const PairGroups& groups : periods) sum.add(tangent_of(terms, groups, at, context));
  return sum;
}

struct Ascent {
  PseudoFit fit;
  /// The coefficients that were still moving when the gains ended.
  std::vector<std::size_t> unbounded;
};

// Newton's method with step halving. Under separation the gains vanish while the steps stay long.
Ascent ascend(Objective objective, Vector at, Tangent here) {
  std::vector<std::size_t> moving;
  for (int iteration = 0, stalls = 0; iteration < 200 && stalls < 4; ++iteration) {
    const Vector step = Spectrum(here.information).inverse() * here.gradient;
    moving.clear();
    for (std::size_t k = 0; k < at.size(); ++k) {
      if (!(std::abs(step[k]) * here.largest[k] < 1e-3)) moving.push_back(k);
    }
    if (dot(step, here.gradient) < 1e-7) {
      if (moving.empty()) {
        add_scaled(at, step);
        break;
      }
      ++stalls;
    }
    for (int halvings = 0; halvings < 60; ++halvings) {
      Vector next = at;
      add_scaled(next, step, std::ldexp(1.0, -halvings));
      Tangent there = objective(next);
      if (!(there.value >= here.value - 1e-11 * std::abs(here.value))) continue;
      at = std::move(next);
      here = std::move(there);
      break;
    }
  }
  return {{std::move(at), std::move(here.information), here.value, std::sqrt(here.variance)},
          std::move(moving)};
}

std::string names_of(const Terms& terms, const std::vector<std::size_t>& places) {
  std::vector<std::string> names;
  names.reserve(places.size());
  for (const std::size_t k : places) names.push_back(terms.statistics()[k].name);
  return listed(names);
}

/// The model in which the pairs have their density, if the terms can express it.
Vector density_start(const Terms& terms, std::span<const PairGroups> periods) {
  Vector start(terms.size());
  const Vector offsets = terms.with_offsets(start);
  double linked = 0.5;
  double unlinked = 0.5;
  for (const PairGroups& groups : periods) {
    for (std::size_t i = 0; i < groups.size(); ++i) {
      linked += groups.counts(i).linked;
      unlinked +=
          groups.counts(i).unlinked * std::exp(std::min(dot(groups.changes(i), offsets), 50.0));
    }
  }
  const auto edges = std::ranges::find(terms.statistics(), "edges", &Statistic::name);
  if (edges != terms.statistics().end()) {
    start[edges - terms.statistics().begin()] = std::log(linked / unlinked);
  }
  return start;
}

void reject_collinear(const Terms& terms, const Tangent& tangent) {
  if (!std::isfinite(tangent.value) ||
      !std::ranges::all_of(tangent.largest, [](double x) { return x < 1e140; })) {
    throw InputError("a change statistic is too large to compute with. Rescale the attribute.");
  }
  std::vector<std::size_t> constant;
  for (std::size_t k = 0; k < terms.size(); ++k) {
    if (tangent.largest[k] == 0) constant.push_back(k);
  }
  if (constant.size() > 1) {
    throw FitError(
        fmt::format("no pair would change {}, so they cannot be estimated. Leave them out, or {}.",
                    names_of(terms, constant), kFewerLevels));
  }
  const std::vector<std::size_t> dependent = Spectrum(tangent.information).dependent();
  if (dependent.size() == 1) {
    throw FitError(fmt::format("no pair would change {}, so it cannot be estimated. Leave it out.",
                               names_of(terms, dependent)));
  }
  if (dependent.empty()) return;
  throw FitError(fmt::format(
      "{} are collinear: on this network one follows from the rest. Leave one of them out.",
      names_of(terms, dependent)));
}

PseudoFit finite_maximum(const Terms& terms, Objective objective, const Vector& start,
                         Tangent at_start) {
  Ascent ascent = ascend(objective, start, std::move(at_start));
  if (ascent.unbounded.empty()) return std::move(ascent.fit);
  throw FitError(fmt::format(
      "separation: some pairs are predicted perfectly by {}, so the pseudo-likelihood has no "
      "finite maximum. Leave out such a term, or {}.",
      names_of(terms, ascent.unbounded), kFewerLevels));
}

Tangent streamed_tangent(const Survey& survey, const Vector& at, const Context& context) {
  Tangent sum(at.size());
  for_each_batch(survey, context, [&](const PairGroups& batch) {
    sum.add(tangent_of(survey.terms, batch, at, context));
    return true;
  });
  return sum;
}

PseudoFit fit_streaming(const Survey& survey, const Vector& start, const Context& context) {
  const auto objective = [&](const Vector& at) { return streamed_tangent(survey, at, context); };
  Tangent at_start = objective(start);
  reject_collinear(survey.terms, at_start);
  return finite_maximum(survey.terms, objective, start, std::move(at_start));
}

std::size_t groups_in(std::size_t memory, const Terms& terms) {
  return memory / (8 * terms.width() + 40);
}

}  // namespace

void require_affordable(const Survey& survey) {
  if (const double work = survey.work(); work > kMaxSurveyWork) {
    throw InputError(
        message("these terms need {:.1e} steps to tell this network's pairs apart, and the limit "
                "is {:.0e}. Round numeric attributes, leave out gwdsp, or fit a part with {}.",
                work, kMaxSurveyWork, option("best-connected")));
  }
}

PseudoFit fit_pseudo_likelihood(const Survey& survey, const Context& context, std::size_t memory) {
  const Terms& terms = survey.terms;
  PairGroups groups(terms.width());
  if (collect_groups(survey, groups_in(memory, terms), groups, context)) {
    return fit_periods(terms, {&groups, 1}, context);
  }
  return fit_streaming(survey, fit_with_prior(terms, {&groups, 1}, {}, context), context);
}

Vector pseudo_score(const Survey& survey, const Vector& coefficients, const Context& context) {
  return streamed_tangent(survey, coefficients, context).gradient;
}

Vector fit_for_prediction(const Survey& survey, const Context& context) {
  const Terms& terms = survey.terms;
  PairGroups groups(terms.width());
  if (!collect_groups(survey, groups_in(kPredictionMemory, terms), groups, context)) {
    context.note("ergm: the coefficients are fitted on the pairs of a sample of authors.");
  }
  try {
    return fit_periods(terms, {&groups, 1}, context).coefficients;
  } catch (const FitError&) {
    context.note("ergm: the terms separate the pairs or are collinear, so a weak prior is added.");
    return fit_with_prior(terms, {&groups, 1}, {}, context);
  }
}

PseudoFit fit_periods(const Terms& terms, std::span<const PairGroups> periods,
                      const Context& context) {
  const auto objective = [&](const Vector& at) { return tangent_of(terms, periods, at, context); };
  const Vector start = density_start(terms, periods);
  Tangent at_start = objective(start);
  if (start.empty()) return {{}, Matrix(), at_start.value};
  reject_collinear(terms, at_start);
  return finite_maximum(terms, objective, start, std::move(at_start));
}

Matrix bootstrap_covariance(const Terms& terms, std::span<const PairGroups> periods,
                            const PseudoFit& fit, const Context& context) {
  // These leave an error of 2% in a standard error.
  constexpr std::size_t kResamples = 1000;
  std::vector<Tangent> tangents;
  tangents.reserve(periods.size());
  for (const PairGroups& groups : periods) {
    tangents.push_back(tangent_of(terms, groups, fit.coefficients, context));
  }
  std::vector<Vector> steps(kResamples);
  parallel_for(context, kResamples, 1, [&](auto i, auto /*end*/, auto /*worker*/) {
    Random random(context.seed, "ergm bootstrap", i);
    Tangent sum(terms.size());
    for (std::size_t t = 0; t < periods.size(); ++t)
      sum.add(tangents[random.below(periods.size())]);
    steps[i] = Spectrum(sum.information).inverse() * sum.gradient;
  });
  Matrix covariance(terms.size());
  const auto count = static_cast<double>(periods.size());
  for (const Vector& step : steps)
    covariance.add_outer(step.data(), count / (count - 1) / kResamples);
  return covariance;
}

Vector fit_with_prior(const Terms& terms, std::span<const PairGroups> periods, const Prior& prior,
                      const Context& context) {
  Vector precisions(terms.size(), 1);
  double links = 1;
  for (const PairGroups& groups : periods) {
    for (std::size_t i = 0; i < groups.size(); ++i) {
      links += groups.counts(i).linked;
      for (std::size_t k = 0; k < precisions.size(); ++k) {
        precisions[k] += groups.counts(i).linked * groups.changes(i)[k] * groups.changes(i)[k];
      }
    }
  }
  for (std::size_t k = 0; k < precisions.size(); ++k) {
    const double spread = terms.statistics()[k].name == "edges" ? 10 : prior.spread;
    precisions[k] /= spread * spread * links;
  }
  const Vector centre = prior.centre.empty() ? Vector(terms.size()) : prior.centre;
  const auto objective = [&](const Vector& at) {
    Tangent tangent = tangent_of(terms, periods, at, context);
    for (std::size_t k = 0; k < at.size(); ++k) {
      const double away = at[k] - centre[k];
      tangent.value -= precisions[k] * away * away / 2;
      tangent.gradient[k] -= precisions[k] * away;
      tangent.information(k, k) += precisions[k];
    }
    return tangent;
  };
  const Vector start = prior.centre.empty() ? density_start(terms, periods) : centre;
  return ascend(objective, start, objective(start)).fit.coefficients;
}

}  // namespace tiecast::ergm
