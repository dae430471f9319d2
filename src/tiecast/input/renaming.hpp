#pragma once

#include "tiecast/input/matched_period.hpp"

namespace tiecast {

/// Gives each person of DBLP one name.
void apply_dblp_aliases(ParsedRecords& parsed);
/// Gives the ids of an edge list the labels of the VOSviewer map beside it.
void apply_vosviewer_maps(ParsedRecords& parsed);
/// Replaces the names that the user's thesaurus corrects.
void apply_thesaurus(InputRecords& records);

}  // namespace tiecast
