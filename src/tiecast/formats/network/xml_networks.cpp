// GraphML and GEXF.

#include <fmt/core.h>

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "tiecast/files/xml.hpp"
#include "tiecast/formats/network/network_builder.hpp"
#include "tiecast/formats/network/readers.hpp"

namespace tiecast {
namespace {

/// What the two formats share: <node id>, <edge source target>, and attributes declared by key.
class XmlNetwork : public XmlHandler {
 public:
  XmlNetwork(TextSource& source, ParsedRecords& parsed)
      : network_(source, parsed),
        source_(source),
        parsed_(parsed),
        named_weight_(column_key(parsed.options.columns.weight)) {}

  void read() {
    parse_xml(source_, *this);
    if (weight_key_.empty() && !takes_weight()) {
      source_.fail_at(1, fmt::format("the links have no attribute {}.",
                                     excerpt(parsed_.options.columns.weight)));
    }
    network_.require_declared();
    network_.finish();
    parsed_.add_attributes(std::move(attributes_), source_);
  }

 protected:
  /// Whether the weights are the usual ones, and not those of --weight-column.
  [[nodiscard]] bool takes_weight() const {
    return named_weight_.empty() || named_weight_ == "weight";
  }

  void declare_key(std::string_view key, std::string_view title, bool of_nodes, bool of_edges) {
    open_key_ = key;
    const std::string name = column_key(title);
    const bool fits = named_weight_.empty()
                          ? name == "weight" || (name == "value" && weight_key_.empty())
                          : name == named_weight_;
    in_weight_key_ = of_edges && fits;
    if (in_weight_key_) {
      weight_key_ = key;
      default_weight_.clear();
    }
    in_node_key_ = of_nodes && !title.empty();
    if (in_node_key_) columns_[open_key_] = attributes_.column(title);
  }

  void set_default(std::string_view value) {
    if (in_weight_key_) default_weight_ = value;
    if (in_node_key_) attributes_.set_default(columns_.at(open_key_), value);
  }

  void set_attribute(std::string_view key, std::string_view value) {
    const auto column = columns_.find(key);
    if (column != columns_.end()) attributes_.set(nodes_.back(), column->second, value);
  }

  void open_node_or_edge(const XmlElement& e) {
    network_.line = e.line;
    if (e.name == "node") {
      nodes_.push_back(network_.node(e["id"]));
      network_.declare(e["id"], e["label"]);
    } else if (e.name == "edge") {
      edge_ = Pair{network_.node(e["source"]), network_.node(e["target"])};
      weight_ = e["weight"].empty() || !takes_weight() ? default_weight_ : e["weight"];
      weight_over_time_.reset();
    } else if (e.name == "hyperedge") {
      network_.fail("hyperedges are not read. Write each as a paper in a paper list.");
    }
  }

  void close_node_or_edge(const XmlElement& e) {
    if (e.name == "node") nodes_.pop_back();
    if (e.name != "edge" || !edge_) return;
    network_.link(edge_->u, edge_->v,
                  weight_over_time_ ? *weight_over_time_ : network_.weight(weight_));
    edge_.reset();
  }

  [[nodiscard]] bool in_node() const { return !edge_ && !nodes_.empty(); }

  NetworkBuilder network_;
  /// Those that are open; graphs may nest.
  std::vector<NodeId> nodes_;
  std::optional<Pair> edge_;
  std::string weight_key_;
  std::string weight_;
  /// The sum of a dynamic weight's values.
  std::optional<double> weight_over_time_;

 private:
  TextSource& source_;
  ParsedRecords& parsed_;
  std::string named_weight_;
  std::string default_weight_;
  NodeAttributes attributes_;
  /// By key.
  std::map<std::string, std::uint32_t, std::less<>> columns_;
  std::string open_key_;
  bool in_weight_key_ = false;
  bool in_node_key_ = false;
};

class GraphmlNetwork : public XmlNetwork {
 public:
  using XmlNetwork::XmlNetwork;

  bool open(const XmlElement& e) override {
    open_node_or_edge(e);
    if (e.name == "key") open_key(e);
    if (e.name == "node") labelled_ = false;
    if (e.name == "data") {
      data_key_ = e["key"];
      return in_node() ? !drawing_keys_.contains(data_key_) : data_key_ == weight_key_;
    }
    // yEd keeps labels among its drawing instructions.
    return e.name == "default" || (e.name == "NodeLabel" && label_key_.empty());
  }

  void close(const XmlElement& e, std::string_view text) override {
    if (e.name == "default") set_default(text);
    if (e.name == "data" && edge_ && data_key_ == weight_key_ && !text.empty()) weight_ = text;
    if (e.name == "data" && in_node()) {
      data_key_ == label_key_ ? label(text) : set_attribute(data_key_, text);
    }
    if (e.name == "NodeLabel" && in_node()) label(trim(text));
    close_node_or_edge(e);
  }

 private:
  void open_key(const XmlElement& e) {
    const bool drawing = !e["yfiles.type"].empty();
    const bool of_all = e["for"].empty() || e["for"] == "all";
    const bool of_nodes = !drawing && (of_all || e["for"] == "node");
    const std::string_view title = e["attr.name"].empty() ? e["id"] : e["attr.name"];
    declare_key(e["id"], title, of_nodes, of_all || e["for"] == "edge");
    if (drawing) drawing_keys_.emplace(e["id"]);
    const std::string name = column_key(title);
    if (of_nodes && (name == "label" || (name == "name" && label_key_.empty())))
      label_key_ = e["id"];
  }

  // yEd labels a group once as it looks open, and once as it looks closed.
  void label(std::string_view text) {
    if (!text.empty() && !std::exchange(labelled_, true)) network_.label(nodes_.back(), text);
  }

  std::string label_key_;
  std::string data_key_;
  std::set<std::string> drawing_keys_;
  bool labelled_ = false;
};

class GexfNetwork : public XmlNetwork {
 public:
  using XmlNetwork::XmlNetwork;

  bool open(const XmlElement& e) override {
    open_node_or_edge(e);
    if (e.name == "attributes") of_edges_ = e["class"] == "edge";
    if (e.name == "attribute") declare_key(e["id"], e["title"], !of_edges_, of_edges_);
    if (e.name == "attvalue") read_value(e);
    return e.name == "default";
  }

  void close(const XmlElement& e, std::string_view text) override {
    if (e.name == "default") set_default(text);
    close_node_or_edge(e);
  }

 private:
  void read_value(const XmlElement& e) {
    const std::string_view key = e[e["for"].empty() ? "id" : "for"];
    if (in_node()) set_attribute(key, e["value"]);
    // Gephi does not declare the key of its dynamic weights.
    const bool weight =
        weight_key_.empty() ? key == "weight" && takes_weight() : key == weight_key_;
    if (!edge_ || !weight) return;
    const double value = network_.weight(e["value"]);
    // A negative value is refused, which the sum could hide.
    if (value < 0) network_.link(edge_->u, edge_->v, value);
    weight_over_time_ = weight_over_time_.value_or(0) + value;
  }

  bool of_edges_ = false;
};

}  // namespace

void read_graphml(TextSource& source, ParsedRecords& parsed) {
  GraphmlNetwork(source, parsed).read();
}

void read_gexf(TextSource& source, ParsedRecords& parsed) {
  GexfNetwork(source, parsed).read();
}

}  // namespace tiecast
