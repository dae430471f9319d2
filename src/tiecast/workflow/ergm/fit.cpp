#include "tiecast/workflow/ergm.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tiecast/base/stopwatch.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/methods/covariates/from_papers.hpp"
#include "tiecast/workflow/ergm/parts.hpp"

namespace tiecast {
namespace {

void check_years(const ErgmOptions& options) {
  if (!options.temporal) return;
  if (options.past) {
    throw UsageError(message("use either {} or {}.", option("temporal"), option("past")));
  }
  if (ergm::simulates(options) || options.sampler.taper || !options.coefficients.empty() ||
      options.estimator.value_or(ErgmEstimator::mple) != ErgmEstimator::mple) {
    throw UsageError(message(
        "{} simulates no networks, so it goes without {}, {}, {} and {}. {} models one period, "
        "and takes them all.",
        option("temporal"), option("estimator"), option("taper"), option("gof"), option("simulate"),
        option("past")));
  }
}

bool has_offset(const std::string& formula) {
  return std::ranges::any_of(ergm::parse_formula(formula), &ergm::TermCall::offset);
}

ErgmResult fit_formula(const ergm::Material& material, ErgmOptions options, bool advise,
                       const Context& context) {
  if (!options.compare.empty()) {
    options.likelihood = options.likelihood.value_or(true);
    if (!has_offset(options.terms)) options.offsets.clear();
  }
  if (options.temporal) return ergm::fit_over_years(material, options, context);
  const ergm::Observation observed = material.observe(options, context);
  auto [result, stuck] = ergm::fit_network(observed, options, context);
  if (stuck && advise) {
    result.failure += " " + ergm::advice_for(material, observed, options, result, context);
  }
  return std::move(result);
}

}  // namespace

bool ergm::simulates(const ErgmOptions& options) {
  return options.simulations || options.goodness_of_fit || options.keep_networks;
}

std::optional<double> ErgmResult::aic() const {
  if (!log_likelihood) return std::nullopt;
  return 2 * (static_cast<double>(freedom) - log_likelihood->value);
}

std::optional<double> ErgmResult::bic() const {
  if (!log_likelihood) return std::nullopt;
  return static_cast<double>(freedom) * std::log(pairs) - 2 * log_likelihood->value;
}

FieldSet fields_for(const ErgmOptions& options) {
  FieldSet fields = fields_for_covariates(options.terms);
  for (const std::string& formula : options.compare)
    fields = fields | fields_for_covariates(formula);
  return fields;
}

void check_ergm_options(const ErgmOptions& options) {
  if (trim(options.terms).empty()) {
    throw UsageError(message("give the model, such as {}.", option("terms", "edges + gwesp(0.5)")));
  }
  ergm::Terms::check(options.terms);
  for (const std::string& formula : options.compare) ergm::Terms::check(formula);
  check_years(options);
  if (!options.offsets.empty() && !has_offset(options.terms) &&
      std::ranges::none_of(options.compare, has_offset)) {
    throw UsageError(message("{} needs an offset() term.", option("offset-coef")));
  }
  if (!options.compare.empty() && !options.coefficients.empty()) {
    throw UsageError(message("{} needs fitted models, so it goes without {}.", option("compare"),
                             option("coefficients")));
  }
  if (options.sampler.taper && options.estimator == ErgmEstimator::mple) {
    throw UsageError(message("{} needs {} or ee.", option("taper"), option("estimator", "mle")));
  }
  if (!options.coefficients.empty() && (options.estimator || !ergm::simulates(options))) {
    throw UsageError(message("{} goes with {} or {}, and without {}.", option("coefficients"),
                             option("simulate"), option("gof"), option("estimator")));
  }
  if (options.spacing && !ergm::simulates(options)) {
    throw UsageError(
        message("{} goes with {} or {}.", option("spacing"), option("simulate"), option("gof")));
  }
}

ErgmResult fit_ergm(const ErgmOptions& options, const Context& context) {
  check_ergm_options(options);
  const Stopwatch clock;
  const Dataset data = Input::read(options.input, context).dataset(context);
  const double read_seconds = clock.seconds();
  ErgmResult result = fit_ergm(data, options, context);
  result.read_seconds = read_seconds;
  return result;
}

ErgmResult fit_ergm(const Dataset& data, const ErgmOptions& options, const Context& context) {
  check_ergm_options(options);
  const ergm::Material material(data, options, context);
  ErgmResult result = fit_formula(material, options, true, context);
  if (!result.converged()) return result;
  ErgmOptions other = options;
  other.simulations.reset();
  other.goodness_of_fit = other.keep_networks = false;
  for (const std::string& formula : options.compare) {
    other.terms = formula;
    context.note(fmt::format("Comparing with {}.", formula));
    result.others.push_back(fit_formula(material, other, false, context));
    if (result.others.back().converged()) continue;
    context.note("That fit failed: " + result.others.back().failure);
  }
  return result;
}

}  // namespace tiecast
