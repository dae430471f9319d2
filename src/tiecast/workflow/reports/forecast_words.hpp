// What a forecast's page says, for a reader who knows the people and not the methods.
#pragma once

#include "tiecast/workflow/predict.hpp"
#include "tiecast/workflow/reports.hpp"

namespace tiecast {

/// As ExplorerFacts has it.
std::string kind_of_pairs(const PredictOptions& options);

/// The title, the finding, the method, and the pairs as a plain table. The whole result had `rows`.
report::Report forecast_in_words(const Forecast& forecast, const report::ExplorerFacts& facts,
                                 std::uint64_t rows);

}  // namespace tiecast
