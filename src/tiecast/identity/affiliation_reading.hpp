#pragma once

#include <span>
#include <string>
#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/base/interner.hpp"
#include "tiecast/formats/bibliography/addresses.hpp"

namespace tiecast {

/// What one written institution or address stands for. It borrows the text.
struct Affiliation {
  /// The institution first, and then any partner in a joint laboratory.
  Fields institutions;
  /// The bodies below it, with the department first.
  Fields parts;
  /// A campus, or the town of a name that many towns have.
  std::string site;
  std::string town;
  std::string_view country;
  /// Where the source has unified the institution.
  std::string_view id;
};

/// Reads packed WrittenInstitutions. What one leaves open, the others settle: which body is the
/// larger, which name is a town, and what "CA" means.
std::vector<Affiliation> read_affiliations(const Interner& written, const Context& context);

}  // namespace tiecast
