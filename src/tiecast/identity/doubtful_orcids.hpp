#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "tiecast/formats/records.hpp"

namespace tiecast {

/// A spelling with an id, and its folded name.
struct Identified {
  std::uint32_t number;
  Spelling spelling;
  std::string_view key;
};

/// The numbers of those whose ORCID must not decide.
std::vector<std::uint32_t> doubtful_orcids(std::span<const Identified> holders);

}  // namespace tiecast
