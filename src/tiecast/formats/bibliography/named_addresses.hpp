#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "tiecast/formats/bibliography/affiliations.hpp"

namespace tiecast {

/// Ties addresses to the authors whose names stand before them, in another spelling than the
/// byline's. An address whose name fits no one belongs to the whole paper.
class NamedAddresses {
 public:
  NamedAddresses(const PaperRecord& paper, Affiliations& affiliations)
      : paper_(paper), affiliations_(affiliations) {}

  /// "(Adler A., ana@example.org; Brandt B.) address", as Embase writes one.
  void add_parenthesised(std::string_view text);
  /// "Adler, Ana: address", as PsycINFO writes one. False, having added nothing, for other text.
  bool add_after_colon(std::string_view text);

 private:
  std::size_t author_named(std::string_view name);

  const PaperRecord& paper_;
  Affiliations& affiliations_;
  /// By the letters of the name, and by those of a surname that no other author has.
  std::unordered_map<std::string, std::size_t> positions_;
};

}  // namespace tiecast
