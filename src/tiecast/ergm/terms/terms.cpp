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
                                const Strings& authors, const NodeTable& attributes) {
  const TermEntry& entry = entry_for(formula, call);
  try {
    return entry.make(TermArguments(formula, call, entry, authors, attributes));
  } catch (const InputError& error) {
    throw InputError(point_at(formula, call.at, error.message()));
  }
}

}  // namespace

Terms::Terms(std::string_view formula, const Strings& authors, const NodeTable& attributes) {
  for (const TermCall& call : parse_formula(formula)) {
    std::shared_ptr<const Term> term = make_term(formula, call, authors, attributes);
    if (size() + term->statistics().size() > kMaxStatistics) {
      throw UsageError(point_at(
          formula, call.at,
          fmt::format("this term brings {}, and a model may have {} in all. Choose fewer levels.",
                      counted(term->statistics().size(), "coefficient"), kMaxStatistics)));
    }
    reach_ = std::max(reach_, term->reach());
    terms_.push_back({term, size()});
    statistics_.insert(statistics_.end(), term->statistics().begin(), term->statistics().end());
  }
}

void Terms::check(std::string_view formula) {
  const Strings nobody;
  const NodeTable no_attributes;
  for (const TermCall& call : parse_formula(formula)) {
    const TermEntry& entry = entry_for(formula, call);
    const TermArguments arguments(formula, call, entry, nobody, no_attributes);
    if (entry.parameters.empty() || entry.parameters[0] != "attr") entry.make(arguments);
  }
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
