#include "tiecast/methods/covariates/from_papers.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "tiecast/base/text.hpp"
#include "tiecast/graph/careers.hpp"
#include "tiecast/graph/groups.hpp"
#include "tiecast/graph/view.hpp"

namespace tiecast {
namespace {

constexpr int kRecentYears = 3;

bool mentions(std::string_view request, std::string_view name) {
  return ascii_lower(request).find(name) != std::string::npos;
}

bool has_attribute(const NodeTable& table, std::string_view name) {
  return std::ranges::any_of(table.columns,
                             [&](const auto& column) { return ascii_lower(column.name) == name; });
}

void add_careers(const Dataset& data, std::string_view request, std::optional<int> now,
                 NodeTable& table) {
  const auto add = [&](const char* name, FunctionRef<int(NodeId)> value) {
    if (!mentions(request, name) || has_attribute(table, name)) return;
    Strings::Builder values;
    for (NodeId u = 0; u < data.author_count(); ++u) values.add(std::to_string(value(u)));
    table.columns.push_back({name, std::move(values).build()});
  };
  const Corpus& corpus = *data.corpus;
  const SharedArray<Careers::Span> spans = careers_of(data).spans;
  add("papers", [&](NodeId u) { return static_cast<int>(spans[u].papers); });
  const std::optional<YearRange> years = year_range(corpus);
  if (!years) return;
  const int present = now.value_or(years->last);
  // An undated paper is as old as the oldest.
  const auto since = [&](int year) { return std::max(present - std::max(year, years->first), 0); };
  add("career_age", [&](NodeId u) { return since(spans[u].first_year); });
  add("idle_years", [&](NodeId u) { return since(spans[u].last_year); });
  std::vector<int> recent(data.author_count());
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    if (corpus.years[paper] <= present - kRecentYears) continue;
    for (const NodeId u : corpus.teams[paper]) ++recent[u];
  }
  add("recent_papers", [&](NodeId u) { return recent[u]; });
}

/// Resource allocation through common co-authors, in which small teams and recent papers count
/// most, on a log scale.
PairCovariate closeness(const Dataset& data, const Context& context) {
  // Of 30 to 30,000, this forecast best on nber, vis-dblp and acl-to-2015 from 2014, 2018 and 2009.
  constexpr double kScale = 3000;
  const Graph graph = project(data, {View::fractional, data.dated() ? 0.8 : 1}, context);
  const std::vector<double> totals = strengths(graph);
  std::vector<PairCovariate::Entry> entries;
  entries.reserve(2 * graph.link_count());
  for (NodeId u = 0; u < graph.node_count(); ++u) {
    graph.for_each_neighbor(u, [&](NodeId z, double weight) {
      entries.push_back({z, weight * std::sqrt(kScale / totals[z])});
    });
  }
  return PairCovariate({}, {graph.adjacency().offsets(), std::move(entries)}, true);
}

}  // namespace

Covariates covariates_for(const Dataset& data, std::string_view request, const Context& context,
                          std::optional<int> now) {
  Covariates covariates{attributes_for(data, request)};
  for (const std::string name : {"institution", "department", "country"}) {
    if (!mentions(request, "same_" + name) || !has_attribute(covariates.authors, name)) continue;
    covariates.pairs.emplace("same_" + name,
                             PairCovariate::of_matches(covariates.authors.column(name)));
  }
  if (!data.corpus) return covariates;
  if (mentions(request, "papers") || mentions(request, "career_age") ||
      mentions(request, "idle_years")) {
    add_careers(data, request, now, covariates.authors);
  }
  if (now && mentions(request, "topics")) covariates.pairs.emplace("topics", topic_likeness(data));
  if (now && mentions(request, "closeness"))
    covariates.pairs.emplace("closeness", closeness(data, context));
  return covariates;
}

FieldSet fields_for_covariates(std::string_view request) {
  const FieldSet texts{PaperField::title, PaperField::keywords};
  return fields_for_attributes(request) | (mentions(request, "topics") ? texts : FieldSet());
}

Dataset papers_within(const Dataset& data, YearRange years, const Context& context) {
  const Corpus& corpus = *data.corpus;
  std::vector<bool> keep(corpus.paper_count());
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    keep[paper] = corpus.years[paper] >= years.first && corpus.years[paper] <= years.last;
  }
  Dataset part =
      Dataset::from_papers(data.names, select_papers(corpus, keep), data.max_team, context);
  part.attributes = data.attributes;
  return part;
}

}  // namespace tiecast
