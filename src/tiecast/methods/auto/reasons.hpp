#pragma once

#include "tiecast/methods/auto/chances.hpp"

namespace tiecast::forecaster {

/// For each target, up to three kinds of evidence that raised the pair's chance, the strongest
/// first.
std::vector<std::string> reasons_for(const Snapshot& snapshot, const PairModels& models,
                                     PairDescriber& describer, NodeId source,
                                     std::span<const NodeId> targets);

/// For each partner, what the two have written, and what speaks against their going on.
std::vector<std::string> doubts_for(const Snapshot& snapshot, NodeId source,
                                    std::span<const NodeId> partners);

}  // namespace tiecast::forecaster
