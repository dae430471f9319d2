#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/formats/network/network_builder.hpp"

namespace tiecast {

/// For formats whose nodes and links have named attributes. It finds the weights, years and modes
/// among those by the rules that Python's graphs follow.
class AttributedNetwork {
 public:
  enum class Role { other, weight, value, year };

  /// The values of one link's attributes, as written.
  struct LinkValues {
    std::string weight;
    /// Stands in for a weight.
    std::string value;
    std::string year;

    void set(Role role, std::string_view text);
  };

  AttributedNetwork(const Origin& source, ParsedRecords& parsed);

  NetworkBuilder builder;

  /// What the links' attribute with this title is.
  Role link_attribute(std::string_view title);
  /// Whether the weights are the usual ones, and not those of --weight-column.
  [[nodiscard]] bool takes_weight() const { return weight_key_ == "weight"; }
  void link(NodeId u, NodeId v, const LinkValues& values);

  std::uint32_t node_attribute(std::string_view title);
  void set_default(std::uint32_t attribute, std::string_view value);
  void set(NodeId node, std::uint32_t attribute, std::string_view value);

  void finish();

 private:
  /// The values of an attribute that two modes need.
  struct NodeValues {
    std::optional<std::uint32_t> attribute;
    std::string fallback;
    std::vector<std::string> values;

    [[nodiscard]] std::string_view of(NodeId node) const {
      return node < values.size() && !values[node].empty() ? values[node] : fallback;
    }
  };

  /// Nothing unless each node is marked as an author or a paper.
  [[nodiscard]] std::optional<std::vector<bool>> papers() const;
  void finish_two_mode();

  const Origin& source_;
  ParsedRecords& parsed_;
  std::string weight_key_;
  std::string year_key_;
  bool has_weight_ = false;
  bool has_year_ = false;
  NodeAttributes attributes_;
  /// networkx marks papers in "bipartite", and igraph in "type".
  NodeValues bipartite_;
  NodeValues type_;
  NodeValues year_;
};

}  // namespace tiecast
