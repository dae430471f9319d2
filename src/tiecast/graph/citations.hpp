#pragma once

#include "tiecast/graph/corpus.hpp"

namespace tiecast {

/// For each paper, the others in the corpus that it cites, in rising order. A reference names one
/// by a source id, or holds its DOI. An id or a DOI that two papers have names neither.
IdLists cited_papers(const Corpus& corpus);

}  // namespace tiecast
