#pragma once

#include <cstdint>
#include <string_view>

#include "tiecast/base/function_ref.hpp"

namespace tiecast {

/// What parts a word from the one before it.
enum class Gap : std::uint8_t {
  /// Nothing, in a script without spaces.
  none,
  /// One space or hyphen.
  space,
  /// Anything else, so that the two make no phrase.
  wide,
};

/// Visits the runs of letters and digits. ICU's dictionaries cut those in scripts without spaces.
void for_each_word(std::string_view text, FunctionRef<void(std::string_view, Gap)> visit);

}  // namespace tiecast
