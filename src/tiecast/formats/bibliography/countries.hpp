#pragma once

#include <string_view>

#include "tiecast/base/scan.hpp"

namespace tiecast {

/// The English name of a country, from its ISO code or one of its spellings. Other text is kept.
std::string_view country_name(std::string_view text);

/// What the end of an address says about its country.
struct CountryReading {
  enum Written : std::uint8_t { name, iso_code, state_code };

  /// Empty where the address names none.
  std::string_view country;
  /// Another that it may be: "CA" is California or Canada.
  std::string_view rival;
  Written written = name;
};

/// Takes the country, and any state and postcode before it, off the parts of an address.
CountryReading take_country(Fields& parts);

/// By name, as in "North Carolina".
bool is_american_state(std::string_view name);

}  // namespace tiecast
