#pragma once

#include <cstdint>
#include <limits>

namespace tiecast {

inline constexpr std::int16_t kNoYear = std::numeric_limits<std::int16_t>::min();

}  // namespace tiecast
