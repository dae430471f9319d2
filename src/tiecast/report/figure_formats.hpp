#pragma once

#include <string>
#include <string_view>

namespace tiecast::report {

/// A figure's SVG as a file of `format`: "svg", "pdf", or "png" at 300 dots per inch. The last two
/// need librsvg's program, rsvg-convert, and throw InputError without it.
std::string figure_file(std::string_view svg, std::string_view format);

}  // namespace tiecast::report
