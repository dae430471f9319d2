#pragma once

#include "tiecast/formats/records.hpp"

namespace tiecast {

/// Papers in any dialect, as a page of results, an array or one per line; or a network.
void read_json(TextSource& source, ParsedRecords& parsed);

}  // namespace tiecast
