#include "tiecast/methods/ergm/forecast.hpp"

#include <algorithm>

#include "tiecast/ergm/pseudo/pseudo_likelihood.hpp"
#include "tiecast/ergm/pseudo/sampled_pairs.hpp"
#include "tiecast/methods/auto/timeline.hpp"
#include "tiecast/methods/covariates/from_papers.hpp"
#include "tiecast/methods/ergm/periods.hpp"

namespace tiecast::ergm {
namespace {

/// Earlier periods are added while there are fewer new links than this to learn from.
constexpr double kEnoughNewLinks = 1000;
constexpr int kMostPeriods = 5;
constexpr std::size_t kPairsPerPeriod = 100'000;

// For kForecastTerms: the mean of the three fits that chose them. A short list stays close to it.
ForecastFit usual_fit() {
  return {{-9.14, 0.81, -1.18, 0.60, -0.53}, {-5.22, 0.33, 0.62, 0.48, -0.53}};
}
constexpr double kUsualSpread = 0.5;

}  // namespace

int last_full_year(const Dataset& data) {
  const auto timeline = forecaster::timeline_of(*data.corpus);
  return timeline ? timeline->years.last : year_range(*data.corpus).value().last;
}

std::optional<ForecastFit> fit_forecast(const Dataset& data, std::string_view formula, int horizon,
                                        const Context& context) {
  const int last = last_full_year(data);
  const int first = year_range(*data.corpus).value().first;
  // At least half of the years are left as the past.
  const int length = std::clamp((last - first + 1) / 2, 1, std::max(horizon, 1));
  const Covariates whole = covariates_for(data, formula, context, last);
  const Terms terms(formula, {data.names, whole});

  std::vector<PairGroups> fresh;
  std::vector<PairGroups> repeated;
  double new_links = 0;
  for (int end = last; end - length >= first && end > last - kMostPeriods; --end) {
    const Period period(data, {end - length + 1, end}, formula, context);
    std::vector<NodeId> authors;
    for (NodeId u = 0; u < data.author_count(); ++u) {
      if (period.known[u]) authors.push_back(u);
    }
    // Everyone is at risk, since a forecast cannot know who will go on publishing.
    const Survey survey = new_link_survey(period, authors, period.known, formula,
                                          {data.names, whole, {}, &whole.authors}, context);
    fresh.push_back(sample_pairs(survey, kPairsPerPeriod, end, context).groups);
    repeated.push_back(repeat_pairs(survey));
    new_links += fresh.back().linked();
    if (new_links >= kEnoughNewLinks) break;
  }
  if (formula == kForecastTerms) {
    const ForecastFit usual = usual_fit();
    return ForecastFit{fit_with_prior(terms, fresh, {usual.new_links, kUsualSpread}, context),
                       fit_with_prior(terms, repeated, {usual.repeats, kUsualSpread}, context)};
  }
  if (new_links == 0) return std::nullopt;
  return ForecastFit{fit_with_prior(terms, fresh, {}, context),
                     fit_with_prior(terms, repeated, {}, context)};
}

}  // namespace tiecast::ergm
