#pragma once

#include <span>
#include <vector>

#include "tiecast/identity/identities.hpp"

namespace tiecast {

/// The fields that matching reads, whatever a command needs.
inline constexpr FieldSet kMatchingFields{PaperField::title, PaperField::doi,
                                          PaperField::institutions, PaperField::other_institutions};

/// Papers of a store, with the authors that their spellings turned out to be.
struct Bylines {
  const Identities& identities;
  std::vector<PaperId> papers;
  /// Beside `papers`: distinct authors, in byline order.
  IdLists teams;
};

/// For each position in `papers`, that of the record that stands for it; mostly the same.
std::vector<std::uint32_t> find_duplicates(const Bylines& bylines, const Context& context);

/// For each paper of `test`, whether `training` has it too.
std::vector<bool> find_repeated(const Bylines& training, const Bylines& test,
                                const Context& context);

}  // namespace tiecast
