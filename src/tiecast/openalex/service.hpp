#pragma once

#include <string>

namespace tiecast::openalex {

struct Service {
  std::string base_url;
  /// Empty for none. It goes into one header, and nowhere else.
  std::string key;
  /// Calls a second.
  double rate;
  int tries;
};

}  // namespace tiecast::openalex
