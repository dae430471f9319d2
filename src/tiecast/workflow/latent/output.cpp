#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tiecast/base/text.hpp"
#include "tiecast/graph/statistics/communities.hpp"
#include "tiecast/workflow/goodness.hpp"
#include "tiecast/workflow/latent.hpp"

namespace tiecast {
namespace {

bool is_chosen(const LatentCandidate& candidate, const LatentResult& result) {
  return candidate.converged && candidate.dimensions == result.model.dimensions &&
         candidate.clusters == result.model.clusters;
}

Cell count_cell(std::size_t count) {
  return static_cast<std::int64_t>(count);
}

}  // namespace

std::string latent_headline(const LatentResult& result) {
  const latent::Specification& model = result.model;
  return fmt::format(
      "Placed {} with {} in {}{}{}.", counted(model.graph.node_count(), "author"),
      counted(model.graph.link_count(), "link"), counted(model.dimensions, "dimension"),
      model.clusters > 0 ? " and " + counted(model.clusters, "cluster") : "",
      result.candidates.size() > 1 ? ", the best of " + counted(result.candidates.size(), "model")
                                   : "");
}

Table coefficient_table(const LatentResult& result) {
  Table table{{{"name", Column::text}}};
  add_columns(table.columns, Column::real, {"estimate", "sd", "low", "high"});
  table.columns.insert(
      table.columns.end(),
      {{"effective_size", Column::count}, {"r_hat", Column::real}, {"reading", Column::text}});
  for (const auto& [name, estimate, mixing, reading] : result.terms) {
    table.rows.push_back({name, estimate.mean, estimate.sd, estimate.low, estimate.high,
                          count_cell(mixing.effective_size), mixing.r_hat, reading});
  }
  return table;
}

Table candidate_table(const LatentResult& result) {
  Table table;
  add_columns(table.columns, Column::count, {"dimensions", "clusters"});
  add_columns(table.columns, Column::real, {"waic", "bic"});
  add_columns(table.columns, Column::text, {"remark"});
  for (const LatentCandidate& model : result.candidates) {
    const bool chosen = result.candidates.size() > 1 && is_chosen(model, result);
    table.rows.push_back({count_cell(model.dimensions), count_cell(model.clusters),
                          model.converged ? Cell(model.waic) : Cell(),
                          model.converged ? Cell(model.bic) : Cell(),
                          chosen            ? "chosen"
                          : model.converged ? ""
                                            : "not converged"});
  }
  return table;
}

Table cluster_table(const LatentResult& result) {
  constexpr std::size_t kNamed = 3;
  Table table{{{"cluster", Column::count},
               {"authors", Column::count},
               {"best_connected_members", Column::text}}};
  if (result.cluster_chances.empty()) return table;
  std::vector<std::size_t> sizes(result.model.clusters);
  for (NodeId u = 0; u < result.data.author_count(); ++u) ++sizes[result.cluster_of(u)];
  std::vector<std::vector<std::string>> names(sizes.size());
  for (const NodeId u : best_connected(result.model.graph, result.data.author_count())) {
    std::vector<std::string>& own = names[result.cluster_of(u)];
    if (own.size() < kNamed) own.emplace_back(result.data.names[u]);
  }
  for (std::size_t g = 0; g < sizes.size(); ++g) {
    std::string members;
    for (const std::string& name : names[g])
      members.append(members.empty() ? "" : "; ").append(name);
    table.rows.push_back({count_cell(g + 1), count_cell(sizes[g]), std::move(members)});
  }
  return table;
}

void write_positions(const LatentResult& result, TableSink& sink) {
  const latent::Specification& model = result.model;
  Columns columns{{"author", Column::author}};
  for (std::size_t k = 1; k <= model.dimensions; ++k)
    columns.emplace_back(fmt::format("z{}", k), Column::real);
  columns.emplace_back("radius", Column::real);
  if (model.sociality)
    add_columns(columns, Column::real, {"sociality", "sociality_low", "sociality_high"});
  if (model.clusters > 0) columns.emplace_back("cluster", Column::count);
  for (std::size_t g = 1; g <= model.clusters; ++g)
    columns.emplace_back(fmt::format("chance{}", g), Column::real);
  sink.start("positions", columns);
  std::vector<Cell> row;
  for (NodeId u = 0; u < result.positions.authors(); ++u) {
    row = {std::string(result.data.names[u])};
    for (std::size_t k = 0; k < model.dimensions; ++k)
      row.emplace_back(double{result.positions[u][k]});
    row.emplace_back(result.radii[u]);
    if (model.sociality) {
      const latent::Estimate& own = result.socialities[u];
      row.insert(row.end(), {own.mean, own.low, own.high});
    }
    if (model.clusters > 0) {
      row.push_back(count_cell(result.cluster_of(u) + 1));
      row.insert(row.end(), result.cluster_chances[u].begin(), result.cluster_chances[u].end());
    }
    sink.row(row);
  }
}

void write_draws(const LatentResult& result, TableSink& sink) {
  Columns columns{{"chain", Column::count}, {"draw", Column::count}};
  for (const LatentTerm& term : result.terms) columns.emplace_back(term.name, Column::real);
  columns.emplace_back("log_likelihood", Column::real);
  sink.start("draws", columns);
  const std::vector<latent::Vector>& chains = result.posterior.log_likelihood.values;
  std::vector<Cell> row;
  for (std::size_t c = 0; c < chains.size(); ++c) {
    for (std::size_t i = 0; i < chains[c].size(); ++i) {
      row = {count_cell(c + 1), count_cell(i + 1)};
      for (const latent::Trace& trace : result.posterior.traces)
        row.emplace_back(trace.values[c][i]);
      row.emplace_back(chains[c][i]);
      sink.row(row);
    }
  }
}

void write_distances(const LatentResult& result, TableSink& sink, const Context& context) {
  Columns columns{{"source", Column::author}, {"target", Column::author}};
  add_columns(columns, Column::real, {"distance", "chance"});
  sink.start("distances", columns);
  const std::vector<latent::Draw>& draws = result.posterior.draws;
  const auto write = [&](NodeId u, NodeId v) {
    latent::PairCovariates::Design design;
    result.model.covariates.design(u, v, design);
    double distance = 0;
    double chance = 0;
    for (const latent::Draw& draw : draws) {
      distance += draw.parameters.distance(u, v);
      chance += latent::logistic(draw.parameters.log_odds(u, v, design));
    }
    sink.row(std::array<Cell, 4>{std::string(result.data.names[u]),
                                 std::string(result.data.names[v]), distance / draws.size(),
                                 chance / draws.size()});
  };
  for (NodeId u = 0; u < result.data.author_count(); ++u) {
    context.check_cancelled();
    if (result.exact) {
      for (NodeId v = u + 1; v < result.data.author_count(); ++v) write(u, v);
      continue;
    }
    for (const NodeId v : result.model.graph.neighbors(u)) {
      if (v > u) write(u, v);
    }
  }
}

Json to_json(const LatentResult& result) {
  const bool converged = result.failure.empty();
  Json json{{"converged", converged},
            {"error", converged ? Json() : Json(result.failure.text())},
            {"authors", result.data.author_count()},
            {"links", result.model.graph.link_count()},
            {"likelihood", result.exact ? "exact" : "case-control"},
            {"dimensions", result.model.dimensions},
            {"clusters", result.model.clusters},
            {"iterations", result.posterior.iterations},
            {"temperature", result.posterior.temperature},
            {"waic", nullptr},
            {"bic", nullptr},
            {"terms", to_json(coefficient_table(result))},
            {"models", to_json(candidate_table(result))},
            {"gof", to_json(goodness_table(result.goodness))},
            {"seconds", {{"fit", result.fit_seconds}}}};
  for (const LatentCandidate& candidate : result.candidates) {
    if (is_chosen(candidate, result))
      json.update({{"waic", candidate.waic}, {"bic", candidate.bic}});
  }
  return json;
}

}  // namespace tiecast
