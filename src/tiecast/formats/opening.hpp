#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "tiecast/base/function_ref.hpp"
#include "tiecast/base/scan.hpp"

namespace tiecast {

/// The start of a file, as the formats' tests want it.
struct Opening {
  std::string_view head;
  std::string_view file;
  /// The first lines that are neither empty nor comments.
  Fields lines;

  Opening(std::string_view text, std::string_view name) : head(trim(text)), file(name) {
    while (!text.empty() && lines.size() < 30) {
      const std::string_view line = trim(take_until(text, '\n'));
      if (!line.empty() && !line.starts_with('%') && !line.starts_with('#')) lines.push_back(line);
    }
  }

  [[nodiscard]] bool has_line(FunctionRef<bool(std::string_view)> test) const {
    return std::ranges::any_of(lines, test);
  }
  [[nodiscard]] bool has_line_starting(std::string_view start) const {
    return has_line([&](std::string_view line) { return line.starts_with(start); });
  }

  /// The root may have a namespace's prefix.
  [[nodiscard]] bool is_xml(const std::string& root) const {
    const std::string_view start = head.substr(0, 1 << 14);
    return head.starts_with('<') &&
           (contains(start, '<' + root) || contains(start, ':' + root + ' '));
  }
};

}  // namespace tiecast
