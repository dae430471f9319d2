#pragma once

#include <string_view>

#include "tiecast/base/scan.hpp"

namespace tiecast {

/// Splits "Ana AdlerBo McBrandtCy Cole", as Springer Link writes a byline.
Fields split_run_together(std::string_view byline);

}  // namespace tiecast
