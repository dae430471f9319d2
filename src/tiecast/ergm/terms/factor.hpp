// Attributes as categories, with statnet's ways to choose among their levels.
#pragma once

#include <string>
#include <vector>

#include "tiecast/ergm/terms/term.hpp"

namespace tiecast::ergm {

struct Factor {
  /// Several columns are joined with dots, and so are their values.
  std::string name;
  std::vector<std::string> levels;
  /// Each author's place among the levels, or -1.
  std::vector<double> places;
};

/// A parameter that chooses levels, and the older one that it replaced in statnet.
struct LevelChoice {
  enum Older { none, keep, base };

  std::string_view parameter = "levels";
  Older older = none;
  /// What happens if neither is given.
  bool omit_first = false;
};

/// The chosen levels of the attribute that `parameter` names.
Factor factor_of(const TermArguments& arguments, std::string_view parameter, LevelChoice choice);
/// All of its levels, also those that TermData::levels lacks.
Factor whole_factor(const TermArguments& arguments, std::string_view parameter);

/// Positions among `levels`, in the order asked for. `sizes` counts the authors in each, if any.
std::vector<std::size_t> chosen_levels(const TermArguments& arguments, LevelChoice choice,
                                       const std::vector<std::string>& levels,
                                       const std::vector<std::size_t>& sizes = {});

}  // namespace tiecast::ergm
