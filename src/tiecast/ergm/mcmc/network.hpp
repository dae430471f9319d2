#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tiecast/ergm/terms/dyad.hpp"

namespace tiecast::ergm {

/// A network that changes one link at a time. It keeps up the counts that dyads of its reach need.
class Network {
 public:
  /// One end's view of a link.
  struct Arc {
    NodeId to;
    std::uint32_t link;
  };

  /// Starts without links. Up to `dense_limit` authors, paths are read from a table of all pairs.
  Network(NodeId author_count, Reach reach, NodeId dense_limit = 1500);

  [[nodiscard]] NodeId author_count() const { return static_cast<NodeId>(arcs_.size()); }
  [[nodiscard]] std::size_t link_count() const { return links_.size(); }
  [[nodiscard]] std::int64_t two_path_count() const { return two_paths_; }
  /// Links and arcs are in no particular order.
  [[nodiscard]] Pair link(std::size_t i) const { return {links_[i].u, links_[i].v}; }
  [[nodiscard]] std::span<const Arc> arcs(NodeId u) const { return arcs_[u]; }
  [[nodiscard]] bool linked(NodeId u, NodeId v) const { return find_arc(u, v) != nullptr; }
  [[nodiscard]] Graph graph() const;

  /// Valid until the next call.
  const Dyad& look(NodeId u, NodeId v);
  const Dyad& look(Pair pair) { return look(pair.u, pair.v); }
  /// Links or unlinks the pair just looked at.
  void toggle();

 private:
  struct Tie {
    NodeId u;
    NodeId v;
    /// Its places among the arcs of u and of v.
    std::uint32_t at_u;
    std::uint32_t at_v;
  };
  /// A neighbour of the author being looked from, if the stamp is current.
  struct Mark {
    std::uint32_t stamp = 0;
    std::uint32_t link = 0;
  };

  [[nodiscard]] const Arc* find_arc(NodeId u, NodeId v) const;
  void find_common();
  void mark(NodeId u);
  std::span<const std::uint32_t> list_paths(NodeId u, NodeId v, std::vector<std::uint32_t>& paths);
  void shift_table(NodeId u, NodeId v, int step);
  void remove_arc(NodeId u, std::uint32_t at);
  void remove_link();

  Reach reach_;
  std::vector<std::vector<Arc>> arcs_;
  std::vector<Tie> links_;
  std::int64_t two_paths_ = 0;
  /// The shared partners of each link.
  std::vector<std::uint32_t> partners_;
  /// Those of each pair, or nothing.
  std::vector<std::uint16_t> table_;
  std::vector<Mark> marks_;
  std::uint32_t stamp_ = 0;

  Dyad dyad_;
  std::uint32_t own_link_ = 0;
  /// The two links to each common neighbour.
  std::vector<Sides> side_links_;
  std::vector<Sides> sides_;
  std::vector<std::uint32_t> paths_u_;
  std::vector<std::uint32_t> paths_v_;
};

}  // namespace tiecast::ergm
