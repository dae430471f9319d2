#pragma once

#include <string_view>

#include "tiecast/formats/records.hpp"

namespace tiecast {

/// Adds the authors in the markup of a BibTeX or BibLaTeX name list.
void add_bibtex_names(std::string_view list, PaperRecord& paper);

}  // namespace tiecast
