#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "tiecast/workflow/ergm/parts.hpp"

namespace tiecast::ergm {
namespace {

/// The chance of a value further from 0 than t. The series is 26.7.3 and 26.7.4 of Abramowitz and
/// Stegun.
double two_sided_tail(double t, int freedom) {
  if (freedom == 0) return std::erfc(t / std::numbers::sqrt2);
  const double angle = std::atan(t / std::sqrt(freedom));
  const bool odd = freedom % 2 == 1;
  double term = odd ? std::cos(angle) : 1;
  double sum = 0;
  int power = freedom % 2;
  const auto add_term = [&] {
    sum += term * std::sin(angle);
    term *= std::cos(angle) * std::cos(angle) * (power + 1) / (power + 2);
    power += 2;
  };
  while (power <= freedom - 2) add_term();
  const double scale = odd ? 2 / std::numbers::pi : 1;
  const double tail = 1 - scale * (odd ? angle + sum : sum);
  if (!(tail < 1e-6)) return tail;
  // Subtraction would round a small tail to 0. It is also the rest of the series.
  sum = 0;
  while (term > std::max(1e-12 * sum, 1e-300)) add_term();
  return scale * sum;
}

/// Half the width of a 95% interval, in standard errors.
double critical_value(int freedom) {
  double low = 0;
  double high = 20;
  for (int i = 0; i < 40; ++i) {
    const double middle = (low + high) / 2;
    (two_sided_tail(middle, freedom) > 0.05 ? low : high) = middle;
  }
  return low;
}

std::string reading_of(const ErgmCoefficient& term, const Statistic& statistic,
                       const ErgmResult& result) {
  if (statistic.unit.empty()) {
    return fmt::format("{} pair {} with probability {:.3g}",
                       result.terms.size() == 1 ? "Every" : "Where no other term applies, a",
                       result.temporal ? "links in a period" : "is linked",
                       1 / (1 + std::exp(-term.estimate)));
  }
  // Enough digits to tell a small effect from none.
  const int digits = std::clamp(
      2 - static_cast<int>(std::floor(std::log10(std::max(std::abs(term.estimate), 1e-9)))), 3, 10);
  return fmt::format("{} multiplies the odds of a {}link by {:.{}g}{}", statistic.unit,
                     result.temporal == ErgmTemporal::fresh ? "new " : "", std::exp(term.estimate),
                     digits, term.p > 0.05 ? ", which may be chance" : "");
}

}  // namespace

void list_terms(ErgmResult& result, const Terms& terms, const Vector& observed) {
  for (const std::size_t k : terms.order()) {
    result.terms.push_back({terms.statistics()[k].name, observed[k]});
    if (k < terms.size() || terms.offsets()[k - terms.size()] > kForbidding) continue;
    if (observed[k] == terms.statistics()[k].empty) continue;
    throw InputError(
        fmt::format("{} forbids links that the network has.", result.terms.back().name));
  }
}

void record_estimates(ErgmResult& result, const Terms& terms, const Vector& coefficients,
                      const Matrix* covariance, int freedom) {
  const Vector all = terms.with_offsets(coefficients);
  const double critical = critical_value(freedom);
  result.freedom = terms.size();
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::size_t k = terms.order()[i];
    ErgmCoefficient& term = result.terms[i];
    term.estimate = all[k];
    if (covariance != nullptr && k < terms.size()) {
      const double se = std::sqrt((*covariance)(k, k));
      term.se = se;
      term.low = term.estimate - critical * se;
      term.high = term.estimate + critical * se;
      term.p = two_sided_tail(std::abs(term.estimate) / se, freedom);
    }
    term.reading = reading_of(term, terms.statistics()[k], result);
  }
}

void record_failure(ErgmResult& result, Message why) {
  result.failure = std::move(why);
  result.log_likelihood.reset();
  result.log_pseudo_likelihood.reset();
  for (ErgmCoefficient& term : result.terms) term = {term.name, term.observed};
}

}  // namespace tiecast::ergm
