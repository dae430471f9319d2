#pragma once

#include <string>
#include <vector>

#include "tiecast/graph/dataset.hpp"

namespace tiecast::forecaster {

/// A field, or a part of one that is like a user's export.
struct Source {
  std::string field;
  std::string name;
  Dataset data;
  bool whole = false;
};

/// None holds a paper from after its field's split year, so those years stay free for tests.
std::vector<Source> public_sources(const std::string& folder, const Context& context);

}  // namespace tiecast::forecaster
