#pragma once

#include <memory>
#include <vector>

#include "tiecast/ergm/pseudo/survey.hpp"
#include "tiecast/rank/method.hpp"

namespace tiecast::ergm {

struct Fitted {
  /// Follows from the formula, the network and the attributes.
  Survey survey;
  std::vector<double> coefficients;
  /// Those for pairs that are linked already. Empty unless the fit is a forecast.
  std::vector<double> repeats = {};
};

/// Scores a pair by its log-odds.
std::unique_ptr<Model> model_of(Fitted fitted, const Task& task);

}  // namespace tiecast::ergm
