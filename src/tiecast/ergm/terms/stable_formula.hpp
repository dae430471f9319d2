#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tiecast::ergm {

/// A valid formula with milder terms for those that make a model degenerate: gwesp for triangle,
/// gwdegree for kstar, and small decays for shared partners. Nothing if it has no such term.
std::optional<std::string> stable_formula(std::string_view formula);

}  // namespace tiecast::ergm
