#pragma once

#include "tiecast/workflow/ergm.hpp"

namespace tiecast {

/// The authors that `only` and `best_connected` keep, with their attributes and mutual links.
Dataset ergm_subnetwork(const Dataset& data, const ErgmOptions& options, const Context& context);

}  // namespace tiecast
