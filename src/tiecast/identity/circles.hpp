#pragma once

#include <span>

#include "tiecast/formats/records.hpp"
#include "tiecast/identity/name_blocks.hpp"

namespace tiecast {

/// A name's papers fall into circles, which no co-author ties together. This is the share of the
/// mentions of recurring full names that lie outside their name's largest circle. It is low where
/// there are few namesakes. `key_of` is by spelling, and `names` by key.
double scatter_of_full_names(const PaperStore& store, std::span<const PaperId> papers,
                             std::span<const std::uint32_t> key_of,
                             std::span<const NameFacts> names);

}  // namespace tiecast
