#include "tiecast/ergm/terms/term.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"

namespace tiecast::ergm {

TermArguments::TermArguments(std::string_view formula, const TermCall& call, const TermEntry& entry,
                             const TermData& data)
    : formula_(formula), call_(call), entry_(entry), data_(data), given_(entry.parameters.size()) {
  const auto place = [&](const Argument& argument, std::size_t slot) {
    if (slot < given_.size() && given_[slot] == nullptr) {
      given_[slot] = &argument;
      return;
    }
    const std::vector<std::string> names(entry.parameters.begin(), entry.parameters.end());
    const std::string takes = names.empty() ? "no arguments" : "only " + listed(names) + ", once";
    throw UsageError(point_at(formula, argument.at, fmt::format("{} takes {}.", call.name, takes)));
  };
  // As in R, named arguments are placed first.
  for (const Argument& argument : call.arguments) {
    if (argument.name.empty()) continue;
    place(argument, std::ranges::find(entry.parameters, argument.name) - entry.parameters.begin());
  }
  for (const Argument& argument : call.arguments) {
    if (!argument.name.empty()) continue;
    place(argument, std::ranges::find(given_, nullptr) - given_.begin());
  }
}

const Argument* TermArguments::find(std::string_view parameter) const {
  const std::size_t slot =
      std::ranges::find(entry_.parameters, parameter) - entry_.parameters.begin();
  return slot < given_.size() ? given_[slot] : nullptr;
}

bool TermArguments::has(std::string_view parameter) const {
  const Argument* argument = find(parameter);
  return argument != nullptr && argument->kind != Argument::Kind::null;
}

double TermArguments::number(std::string_view parameter, double low, double high) const {
  const Argument* argument = find(parameter);
  if (argument == nullptr || argument->numbers.size() != 1 || !argument->function.empty() ||
      !(argument->numbers[0] >= low && argument->numbers[0] <= high)) {
    reject(parameter, fmt::format("a number from {} to {}", low, high));
  }
  return argument->numbers[0];
}

std::vector<std::uint32_t> TermArguments::integers(std::string_view parameter, double low,
                                                   double high) const {
  const Argument* argument = find(parameter);
  const auto allowed = [&](double x) { return x >= low && x <= high && x == std::floor(x); };
  if (argument == nullptr || argument->numbers.empty() || !argument->function.empty() ||
      !std::ranges::all_of(argument->numbers, allowed)) {
    reject(parameter, fmt::format("whole numbers from {} to {}, such as 2 or 2:4", low, high));
  }
  return {argument->numbers.begin(), argument->numbers.end()};
}

bool TermArguments::flag(std::string_view parameter, bool otherwise) const {
  const Argument* argument = find(parameter);
  if (argument == nullptr) return otherwise;
  if (argument->truths.size() != 1) reject(parameter, "TRUE or FALSE");
  return argument->truths[0];
}

std::string TermArguments::word(std::string_view parameter, std::string_view expected) const {
  const Argument* argument = find(parameter);
  if (argument == nullptr || argument->words.size() != 1 || !argument->function.empty()) {
    reject(parameter, expected);
  }
  return argument->words[0];
}

const std::vector<std::string>& TermArguments::columns(std::string_view parameter) const {
  const Argument* argument = find(parameter);
  if (argument == nullptr || argument->words.empty() || !argument->function.empty()) {
    reject(parameter, "a column of the node table, such as \"country\"");
  }
  return argument->words;
}

void TermArguments::refuse(std::string_view parameter) const {
  if (has(parameter)) reject(parameter, "left out: tiecast does not have this form of the term");
}

void TermArguments::reject(std::string_view parameter, std::string_view expected) const {
  const Argument* argument = find(parameter);
  throw UsageError(point_at(formula_, argument != nullptr ? argument->at : call_.at,
                            fmt::format("{} needs {} to be {}.", call_.name, parameter, expected)));
}

}  // namespace tiecast::ergm
