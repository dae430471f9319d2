#pragma once

#include <string>

namespace tiecast {

/// The user's word on two people, who are named as tiecast shows them or as a source does.
struct Verdict {
  std::string label;
  std::string other;
  bool same;
  /// False for a plain replacement, whose label may just as well name an institution.
  bool marked = true;

  auto operator<=>(const Verdict&) const = default;
};

}  // namespace tiecast
