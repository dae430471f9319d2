#pragma once

#include "tiecast/methods/auto/model.hpp"

namespace tiecast::forecaster {

/// Rehearses the forecast inside the training data, and corrects the start model by what happened.
AutoFit fit_auto(const Dataset& training, const Task& task, EvidenceSet without,
                 const StartModel& start, const Context& context);

/// The start model as it is, for the kinds of pairs that these links are.
PairModels start_models(const StartModel& start, const Snapshot& snapshot, Links links);

}  // namespace tiecast::forecaster
