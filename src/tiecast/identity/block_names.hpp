#pragma once

#include <optional>
#include <vector>

#include "tiecast/identity/clue_profiles.hpp"

namespace tiecast {

/// The names of one block: which of them fit each other, and how vague each is.
class BlockNames {
 public:
  /// The profiles are still those of single seeds.
  BlockNames(const NameBlock& block, const ClueProfiles& profiles);

  [[nodiscard]] int fullness(std::uint32_t name) const { return names_[name].fullness; }
  NameFit fit(std::uint32_t a, std::uint32_t b);
  /// Fills in what the comparison says of the names.
  void compare(std::uint32_t a, std::uint32_t b, Comparison& pair);

 private:
  struct State {
    NameReadings readings;
    int fullness;
    float mentions = 0;
    float circles = 0;
    float scatter = 0;
    float rivals = -1;
  };

  float rivals_of(std::uint32_t name);

  const NameBlock& block_;
  std::vector<State> names_;
  std::vector<std::optional<NameFit>> fits_;
};

}  // namespace tiecast
