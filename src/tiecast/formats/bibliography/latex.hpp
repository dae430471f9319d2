#pragma once

#include <string>
#include <string_view>

namespace tiecast {

/// The text that LaTeX markup prints: accents become letters, and braces and commands go.
std::string latex_to_text(std::string_view markup);

}  // namespace tiecast
