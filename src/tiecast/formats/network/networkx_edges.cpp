// networkx's default edge list, which prints each link's attributes: a b {'weight': 3}.

#include <fmt/core.h>

#include <algorithm>

#include "tiecast/formats/network/attributed_network.hpp"
#include "tiecast/formats/network/readers.hpp"
#include "tiecast/formats/printed_values.hpp"

namespace tiecast {

bool is_networkx_edge_list(const Opening& opening) {
  return !opening.lines.empty() && std::ranges::all_of(opening.lines, [](std::string_view line) {
    return !line.starts_with('{') &&
           (line.ends_with("{}") || (line.ends_with('}') && contains(line, "{'")));
  });
}

void read_networkx_edge_list(TextSource& source, ParsedRecords& parsed) {
  AttributedNetwork network(source, parsed);
  NetworkBuilder& builder = network.builder;
  const auto node = [&](std::string_view name) {
    const NodeId known = builder.node_count();
    const NodeId u = builder.node(name);
    if (u == known) builder.declare(name, {});
    return u;
  };
  for (std::string_view line; source.next_line(line);) {
    line = trim(line);
    if (line.empty() || line.starts_with('#')) continue;
    const std::size_t open = line.find('{', 1);
    const auto attributes =
        open == std::string_view::npos ? std::nullopt : parse_printed(line.substr(open));
    if (!attributes) source.fail("the link's attributes, in braces, are truncated or damaged.");
    // What stands before the braces also parts the two names.
    const Fields ends = split(line.substr(0, open - 1), line.substr(open - 1, 1));
    if (ends.size() != 2) {
      source.fail(fmt::format(
          "{} is not two names. Where names hold spaces, write the list with delimiter=\"\\t\".",
          excerpt(line.substr(0, open - 1))));
    }
    AttributedNetwork::LinkValues values;
    for (const PrintedValue& item : attributes->items)
      values.set(network.link_attribute(item.key), item.scalar());
    const NodeId u = node(ends[0]);
    network.link(u, node(ends[1]), values);
  }
  network.finish();
}

}  // namespace tiecast
