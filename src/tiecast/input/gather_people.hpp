#pragma once

#include <span>

#include "tiecast/graph/people.hpp"
#include "tiecast/identity/identities.hpp"

namespace tiecast {

/// The ids, spellings and doubts of `count` authors. `number` gives each author of `who` their
/// place among those, or kNoNode.
People gather_people(const Identities& who, std::span<const NodeId> number, std::size_t count);

}  // namespace tiecast
