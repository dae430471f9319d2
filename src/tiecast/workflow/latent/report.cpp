#include <fmt/core.h>

#include <algorithm>

#include "tiecast/base/text.hpp"
#include "tiecast/graph/statistics/communities.hpp"
#include "tiecast/report/networks.hpp"
#include "tiecast/workflow/goodness.hpp"
#include "tiecast/workflow/latent.hpp"
#include "tiecast/workflow/reports/parts.hpp"

namespace tiecast {
namespace {

report::Figure latent_map(const LatentResult& result, const Context& context) {
  const latent::Parameters& at = result.positions;
  const Graph& graph = result.model.graph;
  const bool clustered = result.model.clusters > 1;
  const std::vector<std::uint32_t> communities =
      clustered ? std::vector<std::uint32_t>() : louvain_levels(graph, context).back();
  std::vector<report::MapPoint> points;
  std::vector<NodeId> places(graph.node_count(), kNoNode);
  std::vector<Pair> links;
  for (const NodeId u : best_connected(graph, kMostMappedAuthors)) {
    places[u] = points.size();
    points.push_back({u, at[u][0], at.dimensions > 1 ? at[u][1] : 0,
                      clustered ? result.cluster_of(u) : communities[u]});
    for (const NodeId v : graph.neighbors(u)) {
      if (places[v] != kNoNode) links.push_back({places[v], places[u]});
    }
  }
  return report::community_map(
      {"map", "The authors' positions",
       fmt::format(
           "The nearer two authors are, the likelier is their link. Groups that no path "
           "joins could lie anywhere, as long as they lie apart. Authors without a link are "
           "left out.{} Colours are {}.",
           at.dimensions > 2 ? " These are the two widest axes." : "",
           clustered ? "the model's clusters"
                     : "communities of the network, which the model does not use")},
      result.data, points, community_names(result.data, points, context), {.existing = links});
}

report::Figure latent_coefficients(const LatentResult& result) {
  std::vector<std::string> labels;
  report::IntervalColumn column{"Coefficient (log-odds of a link)", 0};
  for (const LatentTerm& term : std::span(result.terms).first(result.model.covariates.count + 1)) {
    labels.push_back(term.name);
    column.rows.push_back({term.estimate.mean, term.estimate.low, term.estimate.high});
  }
  return report::interval_chart({"coefficients", "Coefficients",
                                 "Dots are posterior means, and lines are 95% credible intervals."},
                                labels, {column});
}

report::Figure latent_traces(const LatentResult& result) {
  constexpr std::size_t kMostPanels = 12;
  constexpr std::size_t kPoints = 250;
  std::vector<report::Panel> panels;
  for (std::size_t k = 0; k < std::min(result.terms.size(), kMostPanels); ++k) {
    report::Panel& panel = panels.emplace_back(
        report::Panel{result.terms[k].name, {.title = "Draw", .low = 0, .whole = true}, {"Value"}});
    for (const latent::Vector& chain : result.posterior.traces[k].values) {
      const std::size_t number = panel.series.size();
      panel.series.push_back(
          {"", report::Mark::curve, number, {}, fmt::format("chain {}", number + 1)});
      for (std::size_t i = 0; i < chain.size(); i += 1 + chain.size() / kPoints) {
        panel.series.back().points.push_back({i + 1.0, chain[i]});
      }
    }
  }
  return report::plot({"traces", "Traces of the sampler",
                       "Each line is a chain. In a sound fit they cross each other often."},
                      std::move(panels));
}

}  // namespace

report::Report latent_report(const LatentResult& result, const Context& context) {
  const std::vector<ergm::Envelope> goodness =
      result.goodness.empty()
          ? latent::goodness_of_fit(result.model, result.posterior, result.exact, context)
          : result.goodness;
  report::Report page{"Who is near whom?", {latent_headline(result)}};
  for (const LatentTerm& term : std::span(result.terms).subspan(1, result.model.covariates.count)) {
    page.finding.emplace_back(fmt::format("{} (95% interval {:.3g} to {:.3g}).", term.reading,
                                          std::exp(term.estimate.low),
                                          std::exp(term.estimate.high)));
  }
  page.finding.emplace_back(goodness_verdict(goodness, "the simulated networks"));
  page.sections = {
      {"Map", {}, {latent_map(result, context)}, {{"Clusters", "", cluster_table(result)}}},
      {"The model",
       {},
       {latent_coefficients(result), latent_traces(result)},
       {{"Coefficients", "Low and high bound the 95% credible interval.",
         coefficient_table(result)},
        {"Criteria", "Lower is better. BIC chooses the clusters, and WAIC the dimensions.",
         candidate_table(result)}}},
      {"Goodness of fit",
       {},
       {goodness_figure(goodness)},
       {{"Goodness of fit", "Observed counts beside the mean and the middle 95% of simulated ones.",
         goodness_table(goodness)}}}};
  return page;
}

}  // namespace tiecast
