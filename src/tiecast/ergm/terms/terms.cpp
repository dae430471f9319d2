#include "tiecast/ergm/terms/terms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"

namespace tiecast::ergm {
namespace {

const TermEntry& entry_for(std::string_view formula, const TermCall& call) {
  static const std::vector<TermEntry> table = [] {
    std::vector<TermEntry> rows = structural_terms();
    for (TermEntry& row : attribute_terms()) rows.push_back(std::move(row));
    for (TermEntry& row : pair_terms()) rows.push_back(std::move(row));
    return rows;
  }();
  std::vector<std::string_view> names;
  for (const TermEntry& entry : table) {
    if (std::ranges::find(entry.names, call.name) != entry.names.end()) return entry;
    names.push_back(entry.names[0]);
  }
  throw UsageError(
      point_at(formula, call.at,
               fmt::format("there is no term \"{}\".{} The terms are {}.", call.name,
                           did_you_mean(call.name, names),
                           listed(std::vector<std::string>(names.begin(), names.end())))));
}

std::unique_ptr<Term> make_term(std::string_view formula, const TermCall& call,
                                const TermData& data) {
  const TermEntry& entry = entry_for(formula, call);
  try {
    return entry.make(TermArguments(formula, call, entry, data));
  } catch (const InputError& error) {
    throw InputError(point_at(formula, call.at, error.message()));
  }
}

}  // namespace

Terms::Terms(std::string_view formula, const TermData& data) {
  const std::vector<TermCall> calls = parse_formula(formula);
  std::vector<std::size_t> places(calls.size());
  std::size_t estimated = 0;
  for (const bool offset : {false, true}) {
    estimated = width();
    for (std::size_t i = 0; i < calls.size(); ++i) {
      if (calls[i].offset != offset) continue;
      std::shared_ptr<const Term> term = make_term(formula, calls[i], data);
      if (width() + term->statistics().size() > kMaxStatistics) {
        throw UsageError(point_at(
            formula, calls[i].at,
            fmt::format("this term brings {}, and a model may have {} in all. Choose fewer levels.",
                        counted(term->statistics().size(), "coefficient"), kMaxStatistics)));
      }
      places[i] = terms_.size();
      add(std::move(term), offset);
    }
  }
  if (width() - estimated != data.offsets.size()) {
    throw UsageError(message("the offset() terms have {}, but {} gives {}.",
                             counted(width() - estimated, "coefficient"), option("offset-coef"),
                             data.offsets.size()));
  }
  offsets_.assign(data.offsets.begin(), data.offsets.end());
  for (const std::size_t place : places) {
    const auto& [term, start] = terms_[place];
    for (std::size_t k = 0; k < term->statistics().size(); ++k) order_.push_back(start + k);
  }
}

void Terms::add(std::shared_ptr<const Term> term, bool offset) {
  const std::size_t start = width();
  reach_ = std::max(reach_, term->reach());
  for (Statistic statistic : term->statistics()) {
    if (offset) statistic.name = "offset(" + statistic.name + ")";
    statistic.independent = term->reach() == Reach::attributes;
    statistics_.push_back(std::move(statistic));
  }
  terms_.push_back({std::move(term), start});
}

void Terms::check(std::string_view formula) {
  const Strings nobody;
  const Covariates nothing;
  const TermData data{nobody, nothing};
  const std::vector<TermCall> calls = parse_formula(formula);
  for (const TermCall& call : calls) {
    const TermEntry& entry = entry_for(formula, call);
    const TermArguments arguments(formula, call, entry, data);
    const bool needs_data =
        arguments.has("attr") || arguments.has("by") || arguments.has("x") || call.name == "memory";
    if (!needs_data) entry.make(arguments);
  }
  if (std::ranges::all_of(calls, &TermCall::offset)) {
    throw UsageError(point_at(formula, 0, "a model needs a term that is no offset."));
  }
}

std::vector<double> Terms::with_offsets(std::vector<double> coefficients) const {
  coefficients.insert(coefficients.end(), offsets_.begin(), offsets_.end());
  return coefficients;
}

std::vector<const PairCovariate*> Terms::covariates() const {
  std::vector<const PairCovariate*> found;
  for (const Placed& placed : terms_) {
    if (placed.term->covariate() != nullptr) found.push_back(placed.term->covariate());
  }
  return found;
}

bool Terms::additive() const {
  return std::ranges::all_of(terms_, [](const Placed& placed) { return placed.term->additive(); });
}

Terms Terms::independent_part() const {
  Terms kept;
  for (const auto& [term, start] : terms_) {
    if (term->reach() != Reach::attributes) continue;
    kept.add(term, start >= size());
    for (std::size_t k = 0; k < term->statistics().size() && start >= size(); ++k) {
      kept.offsets_.push_back(offsets_[start - size() + k]);
    }
  }
  return kept;
}

Terms Terms::part(bool of_traits) const {
  Terms kept = *this;
  std::erase_if(kept.terms_, [&](const Placed& placed) {
    const Term& term = *placed.term;
    return (term.reach() == Reach::attributes && term.covariate() == nullptr) != of_traits;
  });
  return kept;
}

std::vector<std::span<const double>> Terms::traits() const {
  std::vector<std::span<const double>> arrays;
  for (const Placed& placed : terms_) {
    if (!placed.term->traits().empty()) arrays.push_back(placed.term->traits());
  }
  return arrays;
}

double Terms::log_odds(const Dyad& dyad, std::span<const double> coefficients) const {
  std::array<double, kMaxStatistics> changes;
  change(dyad, changes.data());
  double sum = 0;
  for (std::size_t k = 0; k < coefficients.size(); ++k) sum += coefficients[k] * changes[k];
  return sum;
}

}  // namespace tiecast::ergm
