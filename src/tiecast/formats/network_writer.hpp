#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "tiecast/base/context.hpp"
#include "tiecast/files/output_set.hpp"
#include "tiecast/graph/graph.hpp"
#include "tiecast/graph/node_table.hpp"
#include "tiecast/table/table.hpp"

namespace tiecast {

enum class NetworkFormat { pajek, graphml, gexf, vosviewer };

/// By the ending: .net, .graphml, .gexf; for VOSviewer .json, _map.txt or _network.txt.
std::optional<NetworkFormat> network_format_of(std::string_view path);

/// Writes a table of source, target and score as a network, in the format of the path's ending.
/// A pair that comes twice keeps its higher score. The files and the context must outlive it.
/// `attributes` are those of author_attributes, for the authors in `names`. Pajek has none.
std::unique_ptr<TableSink> network_writer(OutputSet& files, const std::string& path,
                                          const Context& context, Strings names = {},
                                          NodeTable attributes = {});

/// Writes a whole network, isolates included.
void write_network(OutputSet& files, const std::string& path, NetworkFormat format,
                   const Strings& names, const Graph& graph, const Context& context,
                   const NodeTable& attributes = {});

/// The two files of VOSviewer's text format that `path` is one of, or else `path` alone.
std::vector<std::string> files_written_for(const std::string& path);

}  // namespace tiecast
