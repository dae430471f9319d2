// GraphML and GEXF.

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "tiecast/files/xml.hpp"
#include "tiecast/formats/network/attributed_network.hpp"
#include "tiecast/formats/network/readers.hpp"

namespace tiecast {
namespace {

/// What the two formats share: <node id>, <edge source target>, and attributes declared by key.
/// networkx declares one attribute under several keys, one for each type of its values.
class XmlNetwork : public XmlHandler {
 public:
  XmlNetwork(TextSource& source, ParsedRecords& parsed)
      : network_(source, parsed), source_(source) {}

  void read() {
    parse_xml(source_, *this);
    network_.finish();
  }

 protected:
  using Role = AttributedNetwork::Role;

  void declare_key(std::string_view key, std::string_view title, bool of_nodes, bool of_edges) {
    open_role_ = of_edges ? network_.link_attribute(title) : Role::other;
    if (of_edges) roles_[std::string(key)] = open_role_;
    open_column_.reset();
    if (of_nodes && !title.empty())
      open_column_ = columns_[std::string(key)] = network_.node_attribute(title);
  }

  void set_default(std::string_view value) {
    defaults_.set(open_role_, value);
    if (open_column_) network_.set_default(*open_column_, value);
  }

  void set_attribute(std::string_view key, std::string_view value) {
    const auto column = columns_.find(key);
    if (column != columns_.end()) network_.set(nodes_.back(), column->second, value);
  }

  [[nodiscard]] std::optional<Role> role_of(std::string_view key) const {
    const auto role = roles_.find(key);
    return role == roles_.end() ? std::nullopt : std::optional(role->second);
  }

  void open_node_or_edge(const XmlElement& e) {
    NetworkBuilder& builder = network_.builder;
    if (e.name == "node") {
      builder.line = e.line;
      nodes_.push_back(builder.node(e["id"]));
      builder.declare(e["id"], e["label"]);
    } else if (e.name == "edge") {
      builder.line = e.line;
      edge_ = Pair{builder.node(e["source"]), builder.node(e["target"])};
      values_ = defaults_;
      if (network_.takes_weight()) values_.set(Role::weight, e["weight"]);
    } else if (e.name == "hyperedge") {
      builder.line = e.line;
      builder.fail("hyperedges are not read. Write each as a paper in a paper list.");
    }
  }

  void close_node_or_edge(const XmlElement& e) {
    if (e.name == "node") nodes_.pop_back();
    if (e.name != "edge" || !edge_) return;
    if (dated_weights_.empty()) network_.link(edge_->u, edge_->v, values_);
    for (AttributedNetwork::LinkValues& values : std::exchange(dated_weights_, {})) {
      if (values.year.empty()) values.year = values_.year;
      network_.link(edge_->u, edge_->v, values);
    }
    edge_.reset();
  }

  [[nodiscard]] bool in_node() const { return !edge_ && !nodes_.empty(); }

  AttributedNetwork network_;
  /// Those that are open; graphs may nest.
  std::vector<NodeId> nodes_;
  std::optional<Pair> edge_;
  AttributedNetwork::LinkValues values_;
  /// The values of a dynamic weight, which are a link each.
  std::vector<AttributedNetwork::LinkValues> dated_weights_;

 private:
  TextSource& source_;
  AttributedNetwork::LinkValues defaults_;
  /// By key.
  std::map<std::string, std::uint32_t, std::less<>> columns_;
  std::map<std::string, Role, std::less<>> roles_;
  /// Of the key that is being declared.
  Role open_role_ = Role::other;
  std::optional<std::uint32_t> open_column_;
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
      data_role_ = edge_ ? role_of(data_key_).value_or(Role::other) : Role::other;
      return in_node() ? !drawing_keys_.contains(data_key_) : data_role_ != Role::other;
    }
    // yEd keeps labels among its drawing instructions.
    return e.name == "default" || (e.name == "NodeLabel" && label_keys_.empty());
  }

  void close(const XmlElement& e, std::string_view text) override {
    if (e.name == "default") set_default(text);
    if (e.name == "data" && edge_) values_.set(data_role_, text);
    if (e.name == "data" && in_node())
      label_keys_.contains(data_key_) ? label(text) : set_attribute(data_key_, text);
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
    if (!of_nodes || (name != "label" && (name != "name" || label_title_ == "label"))) return;
    if (std::exchange(label_title_, name) != name) label_keys_.clear();
    label_keys_.emplace(e["id"]);
  }

  // yEd labels a group once as it looks open, and once as it looks closed.
  void label(std::string_view text) {
    if (!text.empty() && !std::exchange(labelled_, true))
      network_.builder.label(nodes_.back(), text);
  }

  std::string label_title_;
  std::set<std::string> label_keys_;
  std::string data_key_;
  Role data_role_ = Role::other;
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
    if (edge_ && values_.year.empty() && is_one_of(e.name, "edge spell"))
      values_.year = start_of(e);
    return e.name == "default";
  }

  void close(const XmlElement& e, std::string_view text) override {
    if (e.name == "default") set_default(text);
    close_node_or_edge(e);
  }

 private:
  /// Empty unless the time is a year or a date, since a dynamic graph may count in any unit.
  static std::string start_of(const XmlElement& e) {
    const std::string_view time = e[e["start"].empty() ? "timestamp" : "start"];
    return std::string(is_plausible_year(year_in(time.substr(0, 5))) ? time : "");
  }

  void read_value(const XmlElement& e) {
    const std::string_view key = e[e["for"].empty() ? "id" : "for"];
    if (in_node()) set_attribute(key, e["value"]);
    if (!edge_) return;
    // Gephi does not declare the key of its dynamic weights.
    const bool weight = key == "weight" && network_.takes_weight();
    const Role role = role_of(key).value_or(weight ? Role::weight : Role::other);
    if (role != Role::weight) return values_.set(role, e["value"]);
    dated_weights_.push_back({.year = start_of(e)});
    dated_weights_.back().set(role, e["value"]);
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
