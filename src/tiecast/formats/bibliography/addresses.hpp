#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/formats/bibliography/countries.hpp"

namespace tiecast {

/// What an address says. It borrows the text.
struct Address {
  /// In rising order of the claim to be the author's institution.
  enum Rank : std::uint8_t { department, institute, organisation, academy, university };
  struct Body {
    std::string_view name;
    Rank rank;
    /// The part after it, which may name a campus.
    std::string_view next;
  };

  /// The highest rank first, and otherwise as written. No street, postcode or town is among them.
  std::vector<Body> bodies;
  std::string city;
  CountryReading country;
};

Address parse_address(std::string_view text);

/// By its words alone. Nothing for a town, a street, a person or any other bare name.
std::optional<Address::Rank> rank_of_body(std::string_view name);

}  // namespace tiecast
