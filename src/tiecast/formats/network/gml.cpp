// GML is nested lists of keys and values: graph [ node [ id 1 ] edge [ source 1 target 2 ] ].

#include <fmt/core.h>

#include <map>

#include "tiecast/base/limits.hpp"
#include "tiecast/files/xml.hpp"
#include "tiecast/formats/network/attributed_network.hpp"
#include "tiecast/formats/network/readers.hpp"

namespace tiecast {
namespace {

class GmlParser {
 public:
  GmlParser(TextSource& source, ParsedRecords& parsed)
      : source_(source), network_(source, parsed) {}

  void parse() {
    bool graph = false;
    while (advance() && !(graph && path_.empty())) {
      if (line_.starts_with(']')) {
        close_list();
        continue;
      }
      const std::string title = take_token();
      const std::string key = ascii_lower(title);
      if (!advance() || line_.starts_with(']')) break;
      if (line_.starts_with('[')) {
        line_.remove_prefix(1);
        if (path_.size() == limits::kNesting)
          source_.fail(fmt::format("lists nest deeper than the limit of {}.", limits::kNesting));
        graph = graph || (path_.empty() && key == "graph");
        path_.push_back(key);
      } else if (std::string value = take_token(); path_.size() == 2) {
        if (path_[1] == "node") node_values_.emplace_back(title, value);
        if (path_[1] == "edge" && key != "source" && key != "target")
          link_values_.set(network_.link_attribute(title), value);
        values_[key] = std::move(value);
      }
    }
    if (!path_.empty())
      source_.fail("a list or a value is never closed. The file is truncated or damaged.");
    if (!graph) source_.fail("the GML file has no \"graph [\".");
    network_.finish();
  }

 private:
  /// Moves to the next token.
  bool advance() {
    for (;;) {
      while (!line_.empty() && is_blank(line_.front())) line_.remove_prefix(1);
      if (!line_.empty() && !line_.starts_with('#')) return true;
      if (!source_.next_line(line_)) return false;
    }
  }

  std::string take_token() {
    if (!line_.starts_with('"')) {
      const std::string_view word = line_.substr(0, line_.find_first_of(" \t[]\"", 1));
      line_.remove_prefix(word.size());
      return std::string(word);
    }
    const std::uint64_t start = source_.line();
    std::string text;
    for (line_.remove_prefix(1); !contains(line_, "\"");) {
      text.append(line_) += '\n';
      if (text.size() > limits::kFieldBytes) source_.fail_too_long(start);
      if (!source_.next_line(line_))
        source_.fail_at(start, "a string is never closed. The file is truncated.");
    }
    return decode_entities(text.append(take_until(line_, '"')));
  }

  void close_list() {
    line_.remove_prefix(1);
    if (path_.empty()) source_.fail("a closing bracket has no opening one.");
    if (path_.size() == 2) {
      network_.builder.line = source_.line();
      if (path_[0] == "graph" && path_[1] == "node") {
        add_node();
      } else if (path_[0] == "graph" && path_[1] == "edge") {
        add_edge();
      }
      values_.clear();
      node_values_.clear();
      link_values_ = {};
    }
    path_.pop_back();
  }

  void add_node() {
    const std::string label_key = values_.contains("label") ? "label" : "name";
    network_.builder.declare(values_["id"], values_[label_key]);
    const NodeId node = network_.builder.node(values_["id"]);
    for (const auto& [title, value] : node_values_) {
      if (const std::string key = ascii_lower(title); key != "id" && key != label_key)
        network_.set(node, network_.node_attribute(title), value);
    }
  }

  void add_edge() {
    const NodeId u = network_.builder.node(values_["source"]);
    network_.link(u, network_.builder.node(values_["target"]), link_values_);
  }

  TextSource& source_;
  AttributedNetwork network_;
  AttributedNetwork::LinkValues link_values_;
  std::string_view line_;
  std::vector<std::string> path_;
  /// Of the node or edge that is open.
  std::map<std::string, std::string> values_;
  /// The same for a node, with the keys as they are written.
  std::vector<std::pair<std::string, std::string>> node_values_;
};

}  // namespace

void read_gml(TextSource& source, ParsedRecords& parsed) {
  GmlParser(source, parsed).parse();
}

}  // namespace tiecast
