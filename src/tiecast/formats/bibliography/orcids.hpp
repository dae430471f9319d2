#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tiecast/formats/records.hpp"

namespace tiecast {

/// "0000-0002-1825-0097" from any way to write it. Empty unless its check digit is right.
std::string plain_orcid(std::string_view text);

/// A position in the byline, and text that should hold that author's ORCID.
using OrcidClaim = std::pair<std::size_t, std::string_view>;

/// Gives ORCIDs to authors with a full given name. An author with two, or an ORCID with two
/// authors, is passed over.
void assign_orcids(std::span<const OrcidClaim> claims, PaperRecord& paper);

/// The same for "Adler, Ana/0000-...; Brandt, Bo/0000-...", which Web of Science lists in any
/// order, and under the names in the authors' profiles.
void assign_listed_orcids(std::string_view list, PaperRecord& paper);

}  // namespace tiecast
