#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tiecast/formats/bibliography/addresses.hpp"
#include "tiecast/formats/bibliography/institution_names.hpp"

namespace tiecast {

/// One name in one place, with what the input shows about it.
struct InstitutionVariant {
  /// Its most frequent spelling.
  std::string shown;
  InstitutionName name;
  /// Empty where no address says.
  std::string_view country;
  /// Where one name serves several campuses, or is no more than that of a department.
  std::string site;
  /// The source's own id. Two of those are two institutions.
  std::string_view id;
  std::size_t uses = 0;
  /// Folded, sorted and distinct.
  std::vector<std::string> towns;
  /// The keys of the bodies that its addresses list below it, each with the town.
  std::vector<std::pair<std::string, std::string>> parts;
  /// Spellings, sorted and distinct.
  std::vector<std::uint32_t> authors;
};

/// For each variant, the one that names its institution. Variants come by falling use.
/// Two for which `apart` holds are not joined to each other.
std::vector<std::uint32_t> join_institution_variants(
    const std::vector<InstitutionVariant>& variants,
    const std::function<bool(std::string_view, std::string_view)>& apart);

}  // namespace tiecast
