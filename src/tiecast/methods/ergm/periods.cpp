#include "tiecast/methods/ergm/periods.hpp"

#include <algorithm>

#include "tiecast/graph/groups.hpp"
#include "tiecast/methods/covariates/from_papers.hpp"

namespace tiecast::ergm {
namespace {

std::vector<bool> authors_within(const Dataset& data, YearRange years) {
  std::vector<bool> found(data.author_count());
  const Corpus& corpus = *data.corpus;
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    if (corpus.years[paper] < years.first || corpus.years[paper] > years.last) continue;
    for (const NodeId u : corpus.teams[paper]) found[u] = true;
  }
  return found;
}

/// Early papers may give nobody the affiliations that later ones do.
void add_blank_attributes(const Dataset& data, std::string_view request, Dataset& earlier) {
  earlier.attributes = attributes_for(earlier, request);
  auto& columns = earlier.attributes.columns;
  for (NodeTable::Column& column : attributes_for(data, request).columns) {
    if (std::ranges::count(columns, column.name, &NodeTable::Column::name) > 0) continue;
    column.values = {std::vector<std::uint64_t>(data.author_count() + 1), {}};
    columns.push_back(std::move(column));
  }
}

}  // namespace

Observation Observation::among(std::span<const NodeId> kept) const {
  return {tiecast::among(names, kept), tiecast::among(graph, kept), covariates.among(kept)};
}

Period::Period(const Dataset& data, YearRange years, std::string_view request,
               const Context& context) {
  const YearRange before{kNoYear, years.first - 1};
  const YearRange just_before{2 * years.first - years.last - 1, before.last};
  Dataset earlier = papers_within(data, before, context);
  add_blank_attributes(data, request, earlier);
  past = {data.names, earlier.graph, covariates_for(earlier, request, context, before.last)};
  const auto mentions = [&](const char* name) { return request.find(name) != request.npos; };
  if (mentions("past_ties")) {
    past.covariates.pairs.emplace("past_ties", PairCovariate::of_links(earlier.graph));
  }
  if (mentions("previous_ties") || mentions("memory")) {
    past.covariates.pairs.emplace(
        "previous_ties", PairCovariate::of_links(papers_within(data, just_before, context).graph));
  }
  links = papers_within(data, years, context).graph;
  known = authors_within(data, before);
  previous = authors_within(data, just_before);
  active = authors_within(data, years);
}

Survey new_link_survey(const Period& period, std::span<const NodeId> authors,
                       const std::vector<bool>& at_risk, std::string_view formula,
                       const TermData& shared, const Context& context) {
  const Observation past = period.past.among(authors);
  Sequel sequel{among(period.links, authors), {}};
  for (const NodeId u : authors) sequel.at_risk.push_back(at_risk[u]);
  return {past.graph, Terms(formula, {past.names, past.covariates, shared.offsets, shared.levels}),
          context, std::move(sequel)};
}

}  // namespace tiecast::ergm
