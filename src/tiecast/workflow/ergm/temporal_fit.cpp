// A model of each period given the years before, as btergm fits: one pseudo-likelihood over all
// periods, and intervals from resampling them.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tiecast/base/stopwatch.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/ergm/pseudo/sampled_pairs.hpp"
#include "tiecast/methods/covariates/from_papers.hpp"
#include "tiecast/methods/ergm/forecast.hpp"
#include "tiecast/workflow/ergm/parts.hpp"

namespace tiecast::ergm {
namespace {

/// Over all periods. They take a few seconds to fit, and some hundred megabytes.
constexpr std::size_t kMostGroups = 3'000'000;

/// The latest ends in the last full year, and the earliest has a year before it.
std::vector<YearRange> periods_of(const Dataset& data, int length) {
  std::vector<int> years(data.corpus->years.begin(), data.corpus->years.end());
  std::erase(years, kNoYear);
  std::ranges::sort(years);
  std::vector<YearRange> periods;
  for (int end = last_full_year(data); end - length >= years.front(); end -= length) {
    const bool empty = *std::ranges::upper_bound(years, end - length) > end;
    if (!empty) periods.push_back({end - length + 1, end});
  }
  std::ranges::reverse(periods);
  return periods;
}

class TemporalJob {
 public:
  TemporalJob(const Material& material, const ErgmOptions& options, const Context& context)
      : material_(material),
        options_(options),
        context_(context),
        whole_(covariates_for(material.data, options.terms, context).among(material.kept)),
        taking_part_(material.data.author_count()),
        result_{.formula = options.terms, .temporal = options.temporal} {}

  ErgmResult run() && {
    const Stopwatch clock;
    const std::vector<YearRange> periods = periods_of(material_.data, options_.period_years);
    Progress progress(context_, "Counting periods", periods.size());
    for (const YearRange years : periods) {
      add(years, kMostGroups / periods.size());
      progress.advance();
    }
    if (!terms_) {
      throw InputError(message(
          "no period has two authors who also have {} papers. Give more years, or change {}.",
          fresh() ? "earlier" : "the period before's", option("period")));
    }
    result_.authors = among(material_.data.names, material_.kept_with(taking_part_, taking_part_));
    list_terms(result_, *terms_, observed_);
    describe();
    try {
      if (result_.links == 0) throw FitError("no period has a link to explain.");
      estimate(*terms_);
    } catch (const FitError& error) {
      record_failure(result_, error.message());
    }
    result_.fit_seconds = clock.seconds();
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool fresh() const { return options_.temporal == ErgmTemporal::fresh; }

  void add(YearRange years, std::size_t budget) {
    Period period(material_.data, years, options_.terms, context_.silent());
    material_.add_own(period.past.covariates);
    const std::vector<NodeId> at_risk =
        material_.kept_with(period.active, fresh() ? period.known : period.previous);
    if (at_risk.size() < 2) return;
    const Survey survey = survey_of(period, at_risk);
    PairSample sample = sample_pairs(survey, budget, years.last, context_);
    double pairs = 0.5 * at_risk.size() * (at_risk.size() - 1.0);
    if (fresh()) pairs -= among(period.past.graph, at_risk).link_count();
    if (pairs == 0) return;

    terms_ = survey.terms;
    observed_.resize(survey.terms.width());
    if (!fresh()) add_scaled(observed_, Chain(survey.terms, survey.graph, context_).statistics());
    for (std::size_t i = 0; i < sample.groups.size() && fresh(); ++i) {
      add_scaled(observed_, sample.groups.changes(i), sample.groups.counts(i).linked);
    }
    for (const NodeId u : at_risk) taking_part_[u] = true;
    exact_ = exact_ && sample.exact;
    result_.periods.push_back(years);
    result_.pairs += pairs;
    result_.links += static_cast<std::uint64_t>(sample.groups.linked());
    groups_.push_back(std::move(sample.groups));
  }

  [[nodiscard]] Survey survey_of(Period& period, const std::vector<NodeId>& at_risk) const {
    if (fresh()) {
      return new_link_survey(
          period, material_.kept_with(period.known, period.known), period.active, options_.terms,
          {material_.data.names, whole_, options_.offsets, &whole_.authors}, context_);
    }
    period.past.graph = period.links;
    const Observation own = period.past.among(at_risk);
    return {own.graph,
            Terms(options_.terms, {own.names, own.covariates, options_.offsets, &whole_.authors}),
            context_};
  }

  void describe() const {
    context_.note(fmt::format("Model: {} in {} from {} to {}, among {} who had {}.",
                              counted(result_.links, fresh() ? "new link" : "link"),
                              counted(result_.periods.size(), "period"),
                              result_.periods.front().first, result_.periods.back().last,
                              counted(result_.authors.size(), "author"),
                              fresh() ? "published before" : "published in the period before"));
    context_.note(fmt::format(
        "Estimator: {}, with intervals from a bootstrap of the periods.{}",
        fresh() || terms_->independent() ? "maximum likelihood" : "maximum pseudo-likelihood",
        exact_ ? "" : " A sample stands for the pairs that did not link."));
  }

  void estimate(const Terms& terms) {
    const PseudoFit fit = fit_periods(terms, groups_, context_);
    if (fresh() || terms.independent()) {
      result_.log_likelihood = {fit.log_likelihood, fit.sampling_error};
    } else {
      result_.log_pseudo_likelihood = fit.log_likelihood;
    }
    // A field that grows has most of its evidence in a few late periods.
    double squares = 0;
    for (const PairGroups& groups : groups_)
      squares += std::pow(groups.linked() / result_.links, 2);
    const auto freedom = static_cast<int>(std::lround(1 / squares)) - 1;
    if (freedom < 1) {
      context_.note(
          message("Nearly all links are in one period, so there are no intervals. {} fits one "
                  "period with them.",
                  option("past")));
      return record_estimates(result_, terms, fit.coefficients, nullptr);
    }
    Matrix covariance = bootstrap_covariance(terms, groups_, fit, context_);
    // A few periods may agree by luck, more closely than even independent pairs would.
    const Matrix least = Spectrum(fit.information).inverse();
    for (std::size_t k = 0; k < terms.size(); ++k) {
      covariance(k, k) = std::max(covariance(k, k), least(k, k));
    }
    record_estimates(result_, terms, fit.coefficients, &covariance, freedom);
  }

  const Material& material_;
  const ErgmOptions& options_;
  const Context& context_;
  /// For the levels of attributes.
  Covariates whole_;
  std::vector<bool> taking_part_;
  ErgmResult result_;
  /// Those of the last period. All have the same statistics.
  std::optional<Terms> terms_;
  std::vector<PairGroups> groups_;
  Vector observed_;
  bool exact_ = true;
};

}  // namespace

ErgmResult fit_over_years(const Material& material, const ErgmOptions& options,
                          const Context& context) {
  return TemporalJob(material, options, context).run();
}

}  // namespace tiecast::ergm
