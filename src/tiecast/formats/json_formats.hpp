#pragma once

#include "tiecast/formats/records.hpp"

namespace tiecast {

/// OpenAlex works, as an API page, an array or one per line; or a VOSviewer network.
void read_json(TextSource& source, ParsedRecords& parsed);

}  // namespace tiecast
