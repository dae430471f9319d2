#pragma once

#include <string_view>
#include <vector>

#include "tiecast/evaluate/candidates.hpp"

namespace tiecast {

/// What test links are ranked against: every non-link, or a sample drawn evenly, with end points
/// in proportion to their training degree, or within two steps of a test link's end point.
enum class Negatives { all, random, degree, hard };

std::string_view negatives_name(Negatives negatives);

/// Exactly as many distinct non-links as there are test links, sorted, with u < v; none for `all`.
/// Throws InputError where there are not that many.
std::vector<Pair> sample_negatives(const Candidates& candidates, Negatives kind,
                                   const Context& context);

}  // namespace tiecast
