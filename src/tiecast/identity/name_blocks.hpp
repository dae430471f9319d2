#pragma once

#include <span>
#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/base/interner.hpp"

namespace tiecast {

/// What the input's other names say about one.
struct NameFacts {
  /// Equal for names that may be one person's: the number of one of them.
  std::uint32_t block = 0;
  /// Hashes of the surname with the first initial, and with the first name if that is in full.
  std::uint32_t initial_hash = 0;
  std::uint32_t full_hash = 0;
  /// The names with this surname and another initial.
  std::uint32_t relatives = 0;
  /// Logarithms: of one more than those, and than their mentions, and of the share of all full
  /// names that have this first name.
  float log_relatives = 0;
  float log_family = 0;
  float log_given_share = 0;
  std::uint8_t surname_bytes = 0;
  bool abbreviated = false;
  bool has_middle = false;
  /// False for a label or a single word, which stands for one author and is compared with none.
  bool personal = false;

  /// Whether nothing suggests that two people have the name.
  [[nodiscard]] bool unique() const;
  [[nodiscard]] bool common_surname() const;
};

/// By key. `uses` are their numbers of mentions.
std::vector<NameFacts> survey_names(const Interner& keys, std::span<const std::uint32_t> uses,
                                    const Context& context);

}  // namespace tiecast
