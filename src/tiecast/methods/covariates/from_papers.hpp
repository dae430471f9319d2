// Covariates for statistical models of links, straight from an export.
#pragma once

#include <string_view>

#include "tiecast/graph/covariates/covariates.hpp"
#include "tiecast/graph/dataset.hpp"

namespace tiecast {

/// The node attributes, and each of these that `request` mentions and the papers allow:
/// - of authors: institution, department, country, papers, recent_papers (of the last three years),
///   career_age (years since the first paper) and idle_years (since the last);
/// - of pairs: same_institution, same_department and same_country.
/// With `now`, the data is the past of the links to be explained, and there are topics and
/// closeness too. From the links' own papers, topics would be high for every link or, without the
/// pair's joint papers, 0 for most.
/// Years count back from `now`, by default the last year of the papers. An attribute of the same
/// name comes first.
Covariates covariates_for(const Dataset& data, std::string_view request, const Context& context,
                          std::optional<int> now = {});
/// The fields from which it would take those.
FieldSet fields_for_covariates(std::string_view request);

/// The cosine of two authors' TF-IDF vectors over titles and keywords. Needs papers.
PairCovariate topic_likeness(const Dataset& data);

/// The same authors with only the papers of these years. From kNoYear on takes undated ones too.
/// Past ties are PairCovariate::of_links of its graph.
Dataset papers_within(const Dataset& data, YearRange years, const Context& context);

}  // namespace tiecast
