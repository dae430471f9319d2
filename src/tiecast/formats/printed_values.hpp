// Lists and records as Python, JSON and R print them, which is how they end up in a cell.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tiecast {

struct PrintedValue {
  /// Its name in the record that holds it, as column_key spells it.
  std::string key;
  /// Empty for None, null, NA and the like.
  std::string text;
  std::vector<PrintedValue> items;
  bool quoted = false;

  /// The item with the first of the space-separated `keys` that holds anything, or null.
  [[nodiscard]] const PrintedValue* find(std::string_view keys) const;
  /// Its text, or that of the one value that it wraps, as "np.float64(2.5)" does.
  [[nodiscard]] std::string_view scalar() const {
    return items.size() == 1 ? items.front().scalar() : text;
  }
};

/// A quick test that rules out most text.
inline bool may_be_printed(std::string_view text) {
  return !text.empty() && (text.back() == ']' || text.back() == ')' || text.back() == '}');
}

/// Nothing unless the whole text is one list or record within the limits.
std::optional<PrintedValue> parse_printed(std::string_view text);

}  // namespace tiecast
