#include <fmt/core.h>

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "tiecast/base/text.hpp"
#include "tiecast/workflow/ergm.hpp"

namespace tiecast {
namespace {

constexpr std::array<std::string_view, 4> kErgmEstimatorNames{"mple", "mle", "ee", "given"};

Cell cell_or_nothing(std::optional<double> value) {
  return value ? Cell(*value) : Cell();
}

/// Whole numbers print in full.
Cell count_or_measure(double value) {
  const bool whole = value == std::floor(value) && std::abs(value) < 1e15;
  return whole ? Cell(static_cast<std::int64_t>(value)) : Cell(value);
}

Table ergm_term_rows(const ErgmResult& result) {
  Table table{{{"name", Column::text}, "observed"}};
  add_columns(table.columns, Column::real, {"estimate", "se", "low", "high", "odds_ratio"});
  add_columns(table.columns, Column::text, {"reading"});
  for (const ErgmCoefficient& term : result.terms) {
    table.rows.push_back({term.name, count_or_measure(term.observed), term.estimate,
                          cell_or_nothing(term.se), cell_or_nothing(term.low),
                          cell_or_nothing(term.high), std::exp(term.estimate), term.reading});
    if (!result.converged())
      std::fill(table.rows.back().begin() + 2, table.rows.back().end(), Cell());
  }
  return table;
}

}  // namespace

std::string_view name_of(ErgmEstimator estimator) {
  return kErgmEstimatorNames[static_cast<std::size_t>(estimator)];
}

Table coefficient_table(const ErgmResult& result) {
  if (!result.converged()) throw FitError(result.failure);
  return ergm_term_rows(result);
}

Table goodness_table(const ErgmResult& result) {
  Table table{{{"measure", Column::text},
               {"value", Column::text},
               "observed",
               {"mean", Column::real},
               "low",
               "high",
               {"p", Column::real}}};
  for (const ergm::Envelope& row : result.goodness) {
    table.rows.push_back({row.measure, row.value, count_or_measure(row.observed), row.mean,
                          count_or_measure(row.low), count_or_measure(row.high), row.p});
  }
  return table;
}

Json to_json(const ErgmResult& result) {
  Json json{{"converged", result.converged()},
            {"degenerate", result.degenerate},
            {"error", result.converged() ? Json() : Json(result.failure.text())},
            {"formula", result.formula},
            {"model", result.taper ? "tapered" : "plain"},
            {"taper", result.taper ? Json(*result.taper) : Json()},
            {"estimator", name_of(result.estimator)},
            {"authors", result.authors.size()},
            {"links", result.links},
            {"terms", to_json(ergm_term_rows(result))}};
  for (std::size_t k = 0; k < result.terms.size(); ++k) {
    if (const auto& mixing = result.terms[k].mixing) {
      json["terms"][k]["effective_size"] = mixing->effective_size;
      json["terms"][k]["r_hat"] = mixing->r_hat;
    }
  }
  if (result.simulations > 0) {
    json["simulations"] = result.simulations;
    json["gof"] = to_json(goodness_table(result));
  }
  json["proposals"] = result.proposals;
  json["seconds"] = {{"read", result.read_seconds},
                     {"fit", result.fit_seconds},
                     {"simulate", result.simulate_seconds}};
  return json;
}

void write_simulated_networks(const ErgmResult& result, TableSink& sink) {
  sink.start("networks",
             {{"network", Column::count}, {"source", Column::author}, {"target", Column::author}});
  std::int64_t number = 0;
  for (const Graph& network : result.networks) {
    ++number;
    for (const Link link : network.links()) {
      sink.row(std::array<Cell, 3>{number, std::string(result.authors[link.u]),
                                   std::string(result.authors[link.v])});
    }
  }
}

}  // namespace tiecast
