#pragma once

#include <array>
#include <span>
#include <vector>

#include "tiecast/identity/institutions.hpp"
#include "tiecast/identity/name_blocks.hpp"

namespace tiecast {

/// An author's place on a paper.
struct Mention {
  PaperId paper;
  std::uint32_t position;
};

/// Something that two mentions may have in common: a kind in the top bits, and a hash.
using Clue = std::uint32_t;

enum class ClueKind : std::uint8_t {
  coauthor,
  /// One whose surname and initial many people have.
  common_coauthor,
  institution,
  /// Of anyone on the paper.
  team_institution,
  address_word,
  country,
  /// A paper's own ids count among them, so that citing a paper is sharing one with it.
  reference,
  word,
  venue,
  email,
};
inline constexpr std::size_t kClueKinds = static_cast<std::size_t>(ClueKind::email) + 1;
inline constexpr unsigned kClueHashBits = 28;

constexpr ClueKind kind_of(Clue clue) {
  return static_cast<ClueKind>(clue >> kClueHashBits);
}

/// Orders records by their content alone.
std::uint64_t signature_of(const PaperStore& store, PaperId paper);

/// The clues of some papers' mentions, and how rare each is among all of a period's.
class Clues {
 public:
  /// `key_of` is by spelling, `names` by key, and `wanted` by paper. All must outlive this.
  Clues(const PaperStore& store, std::span<const PaperId> papers, const std::vector<bool>& wanted,
        std::span<const std::uint32_t> key_of, std::span<const NameFacts> names,
        const Institutions& institutions, const Context& context);

  /// Adds them to `clues`. Some may come twice.
  void of(Mention mention, std::vector<Clue>& clues) const;
  /// Near 0 for a clue that every paper has, and near 1 for one of a few papers.
  [[nodiscard]] float weight(Clue clue) const;
  [[nodiscard]] std::uint64_t signature(PaperId paper) const { return signatures_[paper]; }

 private:
  static constexpr std::size_t kPapersInChunk = 4096;

  void add_shared(PaperId paper, std::vector<Clue>& clues) const;
  void add_own(Mention mention, std::vector<Clue>& clues) const;
  void add_coauthors(PaperId paper, std::uint32_t except, std::vector<Clue>& clues) const;

  const PaperStore& store_;
  std::span<const std::uint32_t> key_of_;
  std::span<const NameFacts> names_;
  const Institutions& institutions_;
  std::size_t paper_count_;
  /// By written affiliation.
  IdLists of_place_;
  /// What all authors of a wanted paper have, by chunk of the store.
  std::vector<IdLists::Builder> shared_;
  std::vector<std::uint64_t> signatures_;
  /// Papers by hashed clue. Collisions only make a clue seem more common.
  std::vector<std::uint32_t> counts_;
};

}  // namespace tiecast
