#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "tiecast/base/function_ref.hpp"
#include "tiecast/graph/paper_fields.hpp"

namespace tiecast {

class PaperRecord;

/// A hash of something on a paper that helps to tell who wrote it. The text itself is not kept.
struct PaperMark {
  enum Kind : std::uint8_t { venue, word, reference, country, email };
  static constexpr std::uint16_t kEveryone = 0xffff;

  std::uint32_t hash;
  /// A position in the byline.
  std::uint16_t author;
  Kind kind;
};

/// What readers must give for the marks, beside the fields of the fingerprint.
inline constexpr FieldSet kMarkedFields{PaperField::references, PaperField::source_ids};

/// Adds a paper's marks, by rising author.
void add_marks(const PaperRecord& paper, std::vector<PaperMark>& marks);

/// Visits a hash of the start of each word that is long enough to say something.
void for_each_stem(std::string_view text, FunctionRef<void(std::uint64_t)> visit);

/// By its type, its venue or its DOI.
bool is_preprint(const PaperRecord& paper);

}  // namespace tiecast
