#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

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

struct WrittenWord {
  std::string_view text;
  Gap gap;
};

/// Appends the runs of letters and digits. ICU's dictionaries cut those in scripts without spaces.
void split_into_words(std::string_view text, std::vector<WrittenWord>& words);

}  // namespace tiecast
