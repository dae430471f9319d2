#pragma once

#include "tiecast/methods/auto/model.hpp"
#include "tiecast/methods/auto/windows.hpp"

namespace tiecast::forecaster {

/// In words, how a model that saw nothing of the outcome did, beside a simple method. The figures
/// are those that an evaluation on the same window gives.
std::string back_test(const AutoFit& trial, const Graph& outcome, WindowPlan plan, Links links,
                      const Context& context);

}  // namespace tiecast::forecaster
