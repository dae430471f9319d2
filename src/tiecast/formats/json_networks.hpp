#pragma once

#include "tiecast/formats/json_values.hpp"
#include "tiecast/formats/records.hpp"

namespace tiecast {

/// VOSviewer's network, or the nodes and links of networkx, D3 or Cytoscape. False for all else.
bool add_json_network(JsonValue root, const TextSource& source, ParsedRecords& parsed);

}  // namespace tiecast
