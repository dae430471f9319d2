#pragma once

#include <string_view>
#include <vector>

#include "tiecast/base/interner.hpp"

namespace tiecast {

/// Those of `names` that a user may mean: by the same words, or else by an acronym, abbreviations
/// or a part of the name. Throws InputError, with the closest names, unless one institution fits
/// best.
std::vector<std::uint32_t> find_institution(std::string_view typed, const Interner& names);

}  // namespace tiecast
