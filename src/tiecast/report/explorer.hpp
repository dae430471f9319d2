#pragma once

#include <array>
#include <string>
#include <vector>

#include "tiecast/report/networks.hpp"

namespace tiecast::report {

struct SuggestionList {
  NodeId author;
  std::vector<Suggestion> suggestions = {};
  /// Beside `suggestions`, or empty.
  std::vector<std::string> reasons = {};
};

/// What the page has to know beside the lists.
struct ExplorerFacts {
  /// The best rows, with the columns that `predict` gives.
  Table pairs;
  /// "new", "repeat", "all", "fading" or "listed".
  std::string kind;
  bool chances = false;
  int horizon = 0;
  /// Of pairs that are not linked, and of those that are.
  std::array<double, 2> base_rates = {};
  /// Whether the question was about the author of the first list.
  bool about_first = false;
};

/// The JSON behind a forecast's page, whose search box opens on the first list. It holds the
/// authors of the lists, their suggestions and the co-authors of both, and nobody else.
std::string explorer_data(const Dataset& data, const std::vector<SuggestionList>& lists,
                          const ExplorerFacts& facts);

}  // namespace tiecast::report
