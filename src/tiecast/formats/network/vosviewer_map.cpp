// A VOSviewer map file labels the ids of the network file that is read beside it.

#include "tiecast/formats/network/network_builder.hpp"
#include "tiecast/formats/network/readers.hpp"
#include "tiecast/table/columns.hpp"

namespace tiecast {

int vosviewer_map_score(const Header& header) {
  return header.separator != ' ' && header.find("id") != kNoColumn &&
                 header.find("label") != kNoColumn
             ? 2
             : 0;
}

void read_vosviewer_map(RowSource& source, const Header& header, ParsedRecords& parsed) {
  const std::size_t id = header.find("id");
  const std::size_t label = header.find("label");
  parsed.files.back().format = "a VOSviewer map";
  NetworkBuilder network(source, parsed);
  for (TableReader table(source, header); table.next();) {
    table.require_columns(columns_needed({id, label}));
    network.declare(table[id], table[label]);
    if (parsed.map_ids.intern(table[id]) < parsed.map_names.size()) {
      table.fail(
          "another VOSviewer map has this id too. Convert each map and its network to GraphML "
          "first.");
    }
  }
  network.finish();
  const Interner& names = parsed.networks.back().names;
  for (NodeId u = 0; u < names.size(); ++u) parsed.map_names.emplace_back(names[u]);
}

}  // namespace tiecast
