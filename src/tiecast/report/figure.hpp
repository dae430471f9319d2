#pragma once

#include <limits>
#include <string>

#include "tiecast/table/table.hpp"

namespace tiecast::report {

/// A value that is not there. It is never drawn.
inline constexpr double kAbsent = std::numeric_limits<double>::quiet_NaN();

/// None of this is drawn, since a journal sets titles and captions itself.
struct Heading {
  /// The files' name, without an ending.
  std::string name;
  std::string title;
  std::string caption;
};

struct Figure {
  Heading heading;
  std::string svg;
  /// The values that were drawn.
  Table data;
};

}  // namespace tiecast::report
