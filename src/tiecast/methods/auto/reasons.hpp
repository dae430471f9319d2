#pragma once

#include <string>

#include "tiecast/methods/auto/ego_network.hpp"
#include "tiecast/methods/auto/ranker.hpp"

namespace tiecast {

/// Up to three kinds of evidence that raised the score of (ego.source(), target), strongest
/// first, in words. `ranker` is null for a pair that no ranker scored.
std::string explain(const EgoNetwork& ego, const CorpusTerms& terms, const Ranker* ranker,
                    NodeId target);

}  // namespace tiecast
