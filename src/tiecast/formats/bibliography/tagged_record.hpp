#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/base/scan.hpp"

namespace tiecast {

/// The fields of one record of tagged lines. Several tags are separated by spaces.
struct TaggedRecord {
  struct Field {
    std::string tag;
    std::string value;
    std::uint64_t line;
  };

  std::vector<Field> fields;

  /// The values of the first of the `tags` that has any.
  [[nodiscard]] Fields all(std::string_view tags) const;
  /// The first of those, or nothing.
  [[nodiscard]] const Field* find(std::string_view tags) const;
  [[nodiscard]] std::string_view first(std::string_view tags) const {
    const Field* field = find(tags);
    return field == nullptr ? std::string_view() : field->value;
  }
  /// The values of all the `tags`, with semicolons between them.
  [[nodiscard]] std::string joined(std::string_view tags) const;
};

}  // namespace tiecast
