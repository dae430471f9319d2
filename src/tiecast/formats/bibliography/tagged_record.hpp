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

    /// Tags are short and mostly differ at once, so this spares a call of memcmp.
    [[nodiscard]] bool is(std::string_view other) const {
      return tag.size() == other.size() && tag.front() == other.front() &&
             tag.back() == other.back() && (tag.size() <= 2 || tag == other);
    }
    [[nodiscard]] bool is_among(std::string_view tags) const {
      for (auto other = take_word(tags); !other.empty(); other = take_word(tags)) {
        if (is(other)) return true;
      }
      return false;
    }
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
