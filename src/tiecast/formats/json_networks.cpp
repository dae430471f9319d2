#include "tiecast/formats/json_networks.hpp"

#include "tiecast/formats/network/attributed_network.hpp"

namespace tiecast {
namespace {

void add_vosviewer_network(JsonValue root, const TextSource& source, ParsedRecords& parsed) {
  NetworkBuilder network(source, parsed);
  for_each_item(root["items"], [&](JsonValue item) {
    const std::string_view label = json_text(item["label"]);
    const std::string id = json_scalar(item["id"]);
    network.declare(id.empty() ? label : id, label);
  });
  for_each_item(root["links"], [&](JsonValue link) {
    const NodeId u = network.node(json_scalar(link["source_id"]));
    network.link(u, network.node(json_scalar(link["target_id"])),
                 network.weight(json_scalar(link["strength"])));
  });
  network.require_declared();
  network.finish();
}

/// Cytoscape keeps the attributes one level down.
JsonValue attributes_in(JsonValue item) {
  return item["data"].is_object() ? item["data"] : item;
}

/// A networkx node may be a tuple, which JSON holds as an array.
std::string node_id(JsonValue value) {
  return value.is_array() ? simdjson::minify(value.value_unsafe()) : json_scalar(value);
}

void add_node_link_network(JsonValue root, const TextSource& source, ParsedRecords& parsed) {
  AttributedNetwork network(source, parsed);
  NetworkBuilder& builder = network.builder;
  for_each_item(root["nodes"], [&](JsonValue item) {
    const JsonValue node = attributes_in(item);
    // D3's links count the nodes where those have no ids. An id in words is the name itself.
    const std::string id =
        json_has(node, "id") ? node_id(node["id"]) : std::to_string(builder.node_count());
    const std::string_view label_key = json_has(node, "label") ? "label" : "name";
    const bool labelled = all_digits(id);
    builder.declare(id, labelled ? json_text(node[label_key]) : "");
    for_each_entry(node, [&](std::string_view title, JsonValue value) {
      if (title != "id" && !(labelled && title == label_key) && !json_scalar(value).empty())
        network.set(builder.node(id), network.node_attribute(title), json_scalar(value));
    });
  });
  // Before version 2, networkx gave the ends of a link as positions among the nodes.
  const bool by_position = root["graph"].is_array() || root["nodes"].at(0)["id"].is_string();
  const auto end = [&](JsonValue value) {
    std::uint64_t position = 0;
    const bool counted = by_position && value.get(position) == simdjson::SUCCESS;
    return counted && position < builder.node_count() ? static_cast<NodeId>(position)
                                                      : builder.node(node_id(value));
  };
  for_each_item(root[json_has(root, "links") ? "links" : "edges"], [&](JsonValue item) {
    const JsonValue link = attributes_in(item);
    AttributedNetwork::LinkValues values;
    for_each_entry(link, [&](std::string_view title, JsonValue value) {
      values.set(network.link_attribute(title), json_scalar(value));
    });
    const NodeId u = end(link["source"]);
    network.link(u, end(link["target"]), values);
  });
  network.finish();
}

}  // namespace

bool add_json_network(JsonValue root, const TextSource& source, ParsedRecords& parsed) {
  if (root["elements"].is_object()) root = root["elements"];
  if (root["network"].is_object()) {
    parsed.files.back().format = "a VOSviewer network";
    add_vosviewer_network(root["network"], source, parsed);
  } else if (root["nodes"].is_array() && (root["links"].is_array() || root["edges"].is_array())) {
    parsed.files.back().format = "node-link JSON";
    add_node_link_network(root, source, parsed);
  } else {
    return false;
  }
  return true;
}

}  // namespace tiecast
