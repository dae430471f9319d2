#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "tiecast/identity/clustering.hpp"

namespace tiecast {

/// The clues of a group of mentions in one block.
struct ClueProfile {
  struct Entry {
    /// Numbered within the block.
    std::uint32_t clue;
    float count;
  };
  /// Only those that another seed of the block has too, in rising order.
  std::vector<Entry> entries;
  /// By kind: the squared length of the other clues, and the length of all.
  std::array<float, kClueKinds> unshared{};
  std::array<float, kClueKinds> length{};
};

/// Makes and compares the profiles of one block.
class ClueProfiles {
 public:
  ClueProfiles(std::span<const Seed> seeds, const Clues& clues);

  const ClueProfile& operator[](std::uint32_t seed) const { return profiles_[seed]; }
  [[nodiscard]] std::size_t clue_count() const { return kinds_.size(); }
  [[nodiscard]] ClueKind kind(std::uint32_t clue) const { return kinds_[clue]; }

  /// Moves one profile into another, which must be tidied before it is read.
  void pour(std::uint32_t from, std::uint32_t into);
  void tidy(std::uint32_t seed);
  void compare(std::uint32_t a, std::uint32_t b, Comparison& pair) const;

  /// Visits each seed with the one before it that has the same name and the same co-author or
  /// e-mail address. Seeds come by name and year.
  template <class Visit>
  void for_each_neighbour(std::span<const Seed> seeds, const Visit& visit) const {
    std::vector<std::uint32_t> last(clue_count(), kNoNode);
    for (std::uint32_t s = 0; s < seeds.size(); ++s) {
      for (const auto& [clue, count] : profiles_[s].entries) {
        const ClueKind kind = kinds_[clue];
        if (kind != ClueKind::coauthor && kind != ClueKind::common_coauthor &&
            kind != ClueKind::email)
          continue;
        const std::uint32_t before = std::exchange(last[clue], s);
        if (before != kNoNode && seeds[before].name == seeds[s].name) visit(before, s, kind);
      }
    }
  }

 private:
  std::vector<ClueProfile> profiles_;
  std::vector<ClueKind> kinds_;
  std::vector<float> weights_;
};

}  // namespace tiecast
