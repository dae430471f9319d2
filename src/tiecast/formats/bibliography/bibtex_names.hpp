#pragma once

#include <string_view>

#include "tiecast/formats/bibliography/author_cells.hpp"

namespace tiecast {

/// Adds the authors in the markup of a BibTeX or BibLaTeX name list.
void add_bibtex_names(std::string_view list, const JoinedNames& joined, PaperRecord& paper);

}  // namespace tiecast
