#pragma once

#include <string>

#include "tiecast/base/text.hpp"
#include "tiecast/graph/dataset.hpp"

namespace tiecast::report {

/// What a page calls those in the network, and those whom they have worked with.
struct Nouns {
  std::string one;
  std::string many;
  std::string partner;
  /// For statistics, where a person is an "author".
  std::string unit;
  std::string units;

  [[nodiscard]] std::string count(std::uint64_t number) const { return counted(number, one, many); }
  [[nodiscard]] std::string count_units(std::uint64_t number) const {
    return counted(number, unit, units);
  }
};

inline Nouns nouns_of(std::string_view unit) {
  if (unit == "country") return {"country", "countries", "partner", "country", "countries"};
  if (unit == "institution")
    return {"institution", "institutions", "partner", "institution", "institutions"};
  return {"person", "people", "co-author", "author", "authors"};
}

inline Nouns nouns_of(const Dataset& data) {
  return nouns_of(data.unit);
}

/// For a title. The text starts with a lower-case ASCII letter.
inline std::string capitalized(std::string text) {
  text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

}  // namespace tiecast::report
