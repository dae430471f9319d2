// Coefficients that forecast: fitted on what the last years of the papers did, given those before.
#pragma once

#include <optional>
#include <string_view>

#include "tiecast/ergm/matrix.hpp"
#include "tiecast/graph/dataset.hpp"

namespace tiecast::ergm {

/// Chosen on nber, vis-dblp and acl-to-2015, split at 2014, 2018 and 2009.
inline constexpr std::string_view kForecastTerms =
    "edges+edgecov(closeness)+gwdegree(2)+nodecov(log1p(recent_papers))+nodecov(log1p(idle_years))";

/// For the log-odds of a joint paper within the horizon.
struct ForecastFit {
  Vector new_links;
  Vector repeats;
};

/// Nothing where the papers have no past to learn from, unless the terms are kForecastTerms.
std::optional<ForecastFit> fit_forecast(const Dataset& data, std::string_view formula, int horizon,
                                        const Context& context);

/// The last year that the papers cover in full.
int last_full_year(const Dataset& data);

}  // namespace tiecast::ergm
