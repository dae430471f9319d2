#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "tiecast/base/text.hpp"
#include "tiecast/workflow/ergm.hpp"
#include "tiecast/workflow/goodness.hpp"

namespace tiecast {
namespace {

constexpr std::array<std::string_view, 4> kErgmEstimatorNames{"mple", "mle", "ee", "given"};

Cell cell_or_nothing(std::optional<double> value) {
  return value ? Cell(*value) : Cell();
}

Table ergm_term_rows(const ErgmResult& result) {
  Table table{{{"name", Column::text}, "observed"}};
  add_columns(table.columns, Column::real, {"estimate", "se", "low", "high", "odds_ratio", "p"});
  add_columns(table.columns, Column::text, {"reading"});
  for (const ErgmCoefficient& term : result.terms) {
    table.rows.push_back({term.name, count_or_measure(term.observed), term.estimate,
                          cell_or_nothing(term.se), cell_or_nothing(term.low),
                          cell_or_nothing(term.high), std::exp(term.estimate),
                          cell_or_nothing(term.p), term.reading});
    if (!result.converged())
      std::fill(table.rows.back().begin() + 2, table.rows.back().end(), Cell());
  }
  return table;
}

Json json_or_null(std::optional<double> value) {
  return value ? Json(*value) : Json();
}

std::vector<const ErgmResult*> models_of(const ErgmResult& result) {
  std::vector<const ErgmResult*> models{&result};
  for (const ErgmResult& other : result.others) models.push_back(&other);
  return models;
}

std::string journal_cell(const ErgmCoefficient& term) {
  if (!term.se || !term.p) return fmt::format("{:.4g}", term.estimate);
  // Two digits of the standard error.
  const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(*term.se))), 2, 12);
  const std::size_t stars =
      std::size_t{*term.p < 0.05} + std::size_t{*term.p < 0.01} + std::size_t{*term.p < 0.001};
  return fmt::format("{:.{}f} ({:.{}f}){}", term.estimate, decimals, *term.se, decimals,
                     std::string(stars, '*'));
}

}  // namespace

std::string_view name_of(ErgmEstimator estimator) {
  return kErgmEstimatorNames[static_cast<std::size_t>(estimator)];
}

Table coefficient_table(const ErgmResult& result) {
  if (!result.converged()) throw FitError(result.failure);
  return ergm_term_rows(result);
}

Table comparison_table(const ErgmResult& result) {
  Table table{{{"model", Column::count}, {"coefficients", Column::count}}};
  add_columns(table.columns, Column::real, {"log_likelihood", "se", "aic", "bic", "delta_aic"});
  add_columns(table.columns, Column::text, {"formula", "error"});
  double best = HUGE_VAL;
  for (const ErgmResult* model : models_of(result))
    best = std::min(best, model->aic().value_or(best));
  for (const ErgmResult* model : models_of(result)) {
    std::vector<Cell> row(table.columns.size());
    row[0] = std::ssize(table.rows) + 1;
    if (model->converged()) row[1] = static_cast<std::int64_t>(model->freedom);
    if (const auto aic = model->aic(); aic && model->log_likelihood) {
      row[2] = model->log_likelihood->value;
      row[3] = model->log_likelihood->error;
      row[4] = *aic;
      row[5] = cell_or_nothing(model->bic());
      row[6] = *aic - best;
    }
    row[7] = model->formula;
    row[8] = model->failure.text();
    table.rows.push_back(std::move(row));
  }
  return table;
}

Table estimates_table(const ErgmResult& result) {
  const std::vector<const ErgmResult*> models = models_of(result);
  Table table{{{"name", Column::text}}};
  const auto put = [&](const std::string& name, std::size_t model, std::string text) {
    auto row = std::ranges::find(table.rows, Cell(name), [](auto& cells) { return cells[0]; });
    if (row == table.rows.end()) row = table.rows.emplace(row, models.size() + 1, std::string());
    (*row)[0] = name;
    (*row)[model + 1] = std::move(text);
  };
  for (std::size_t m = 0; m < models.size(); ++m) {
    table.columns.emplace_back(fmt::format("model_{}", m + 1), Column::text);
    if (!models[m]->converged()) continue;
    for (const ErgmCoefficient& term : models[m]->terms) put(term.name, m, journal_cell(term));
  }
  for (std::size_t m = 0; m < models.size(); ++m) {
    if (const auto aic = models[m]->aic()) put("AIC", m, fmt::format("{:.1f}", *aic));
    if (const auto bic = models[m]->bic()) put("BIC", m, fmt::format("{:.1f}", *bic));
  }
  return table;
}

Table goodness_table(const ErgmResult& result) {
  return goodness_table(std::span(result.goodness));
}

std::string likelihood_sentence(const ErgmResult& result) {
  if (!result.log_likelihood) return {};
  const auto [value, error] = *result.log_likelihood;
  return fmt::format("Log-likelihood {:.2f}{}, AIC {:.1f}, BIC {:.1f}.", value,
                     error > 0 ? fmt::format(" (standard error {:.2f})", error) : "",
                     result.aic().value_or(0), result.bic().value_or(0));
}

Json to_json(const ErgmResult& result) {
  const auto& likelihood = result.log_likelihood;
  Json json{{"converged", result.converged()},
            {"degenerate", result.degenerate},
            {"error", result.converged() ? Json() : Json(result.failure.text())},
            {"formula", result.formula},
            {"model", result.temporal ? "temporal"
                      : result.taper  ? "tapered"
                                      : "plain"},
            {"taper", json_or_null(result.taper)},
            {"estimator", name_of(result.estimator)},
            {"authors", result.authors.size()},
            {"links", result.links},
            {"pairs", static_cast<std::uint64_t>(result.pairs)},
            {"log_likelihood", likelihood ? Json(likelihood->value) : Json()},
            {"log_likelihood_se", likelihood ? Json(likelihood->error) : Json()},
            {"log_pseudo_likelihood", json_or_null(result.log_pseudo_likelihood)},
            {"aic", json_or_null(result.aic())},
            {"bic", json_or_null(result.bic())},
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
  for (const YearRange years : result.periods) json["periods"].push_back({years.first, years.last});
  for (const ErgmResult& other : result.others) json["compared"].push_back(to_json(other));
  json["proposals"] = result.proposals;
  json["seconds"] = {{"read", result.read_seconds},
                     {"fit", result.fit_seconds},
                     {"likelihood", result.likelihood_seconds},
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
