#pragma once

#include "tiecast/base/random.hpp"
#include "tiecast/latent/model.hpp"

namespace tiecast::latent {

/// Positions whose distances follow those along the links, with an intercept that gives as many
/// links as there are. Authors outside the largest component are scattered.
Parameters scale_by_paths(const Specification& model, Random random);

}  // namespace tiecast::latent
