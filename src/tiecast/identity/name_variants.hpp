#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tiecast {

/// The forms in which one person's folded name may stand elsewhere.
struct NameReadings {
  explicit NameReadings(std::string_view key);

  /// Without what transliterations disagree on: "mueller" is "muller".
  std::string plain;
  /// With a nickname in full, or without a second surname, a first initial or a space.
  std::vector<std::string> others;
};

enum class NameFit : std::uint8_t {
  none,
  /// One is a nickname, a transliteration or a longer surname of the other.
  variant,
  /// As compatible_names.
  compatible,
};

NameFit fit_of_names(std::string_view a, const NameReadings& of_a, std::string_view b,
                     const NameReadings& of_b);

}  // namespace tiecast
