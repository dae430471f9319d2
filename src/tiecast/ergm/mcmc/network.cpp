#include "tiecast/ergm/mcmc/network.hpp"

#include <algorithm>
#include <utility>

namespace tiecast::ergm {

Network::Network(NodeId author_count, Reach reach, NodeId dense_limit)
    : reach_(reach), arcs_(author_count) {
  if (reach < Reach::common) return;
  marks_.resize(author_count);
  side_links_.resize(author_count);
  sides_.resize(author_count);
  if (reach < Reach::paths) return;
  paths_u_.resize(author_count);
  paths_v_.resize(author_count);
  if (author_count <= dense_limit) table_.resize(std::size_t{author_count} * author_count);
}

Graph Network::graph() const {
  std::vector<Link> links;
  links.reserve(links_.size());
  for (const Tie& tie : links_) links.push_back({tie.u, tie.v});
  return Graph::from_links(author_count(), links);
}

const Dyad& Network::look(NodeId u, NodeId v) {
  dyad_.u = u;
  dyad_.v = v;
  if (reach_ < Reach::common) {
    const Arc* arc = find_arc(u, v);
    dyad_.linked = arc != nullptr;
    if (dyad_.linked) own_link_ = arc->link;
  } else {
    find_common();
  }
  const std::uint32_t own{dyad_.linked};
  dyad_.degree_u = arcs_[u].size() - own;
  dyad_.degree_v = arcs_[v].size() - own;
  if (reach_ < Reach::sides) return dyad_;
  for (std::uint32_t i = 0; i < dyad_.common; ++i) {
    sides_[i] = {partners_[side_links_[i].at_u] - own, partners_[side_links_[i].at_v] - own};
  }
  dyad_.sides = {sides_.data(), dyad_.common};
  if (reach_ < Reach::paths) return dyad_;
  dyad_.paths_u = list_paths(u, v, paths_u_);
  dyad_.paths_v = list_paths(v, u, paths_v_);
  return dyad_;
}

void Network::toggle() {
  const NodeId u = dyad_.u;
  const NodeId v = dyad_.v;
  const int step = dyad_.linked ? -1 : 1;
  two_paths_ += step * (std::int64_t{dyad_.degree_u} + dyad_.degree_v);
  for (const Sides links : std::span(side_links_.data(), dyad_.sides.size())) {
    partners_[links.at_u] += step;
    partners_[links.at_v] += step;
  }
  if (dyad_.linked) remove_link();
  if (!table_.empty()) {
    shift_table(u, v, step);
    shift_table(v, u, step);
  }
  if (dyad_.linked) return;
  const auto link = static_cast<std::uint32_t>(links_.size());
  links_.push_back({u, v, dyad_.degree_u, dyad_.degree_v});
  partners_.push_back(dyad_.common);
  arcs_[u].push_back({v, link});
  arcs_[v].push_back({u, link});
}

const Network::Arc* Network::find_arc(NodeId u, NodeId v) const {
  if (arcs_[u].size() > arcs_[v].size()) std::swap(u, v);
  const auto found = std::ranges::find(arcs_[u], v, &Arc::to);
  return found == arcs_[u].end() ? nullptr : &*found;
}

void Network::find_common() {
  mark(dyad_.u);
  const std::uint32_t stamp = stamp_;
  const Mark* marks = marks_.data();
  Sides* found = side_links_.data();
  // Without a branch: whether a neighbour is shared cannot be predicted.
  for (const Arc arc : arcs_[dyad_.v]) {
    const Mark other = marks[arc.to];
    *found = {other.link, arc.link};
    found += std::size_t{other.stamp == stamp};
  }
  dyad_.common = found - side_links_.data();
  dyad_.linked = marks[dyad_.v].stamp == stamp;
  own_link_ = marks[dyad_.v].link;
}

void Network::mark(NodeId u) {
  if (++stamp_ == 0) {
    std::ranges::fill(marks_, Mark{});
    stamp_ = 1;
  }
  const std::uint32_t stamp = stamp_;
  for (const Arc arc : arcs_[u]) marks_[arc.to] = {stamp, arc.link};
}

std::span<const std::uint32_t> Network::list_paths(NodeId u, NodeId v,
                                                   std::vector<std::uint32_t>& paths) {
  const std::uint32_t own{dyad_.linked};
  std::size_t size = 0;
  if (!table_.empty()) {
    const std::uint16_t* row = &table_[u * arcs_.size()];
    for (const Arc arc : arcs_[v]) {
      paths[size] = row[arc.to] - own;
      size += std::size_t{arc.to != u};
    }
    return {paths.data(), size};
  }
  mark(u);
  for (const Arc arc : arcs_[v]) {
    if (arc.to == u) continue;
    std::uint32_t count = 0;
    for (const Arc next : arcs_[arc.to]) count += std::uint32_t{marks_[next.to].stamp == stamp_};
    paths[size++] = count - own;
  }
  return {paths.data(), size};
}

// Called while u and v are not linked.
void Network::shift_table(NodeId u, NodeId v, int step) {
  const std::size_t width = arcs_.size();
  for (const Arc arc : arcs_[v]) {
    table_[u * width + arc.to] += step;
    table_[arc.to * width + u] += step;
  }
}

void Network::remove_arc(NodeId u, std::uint32_t at) {
  const Arc moved = arcs_[u].back();
  Tie& tie = links_[moved.link];
  (tie.u == u ? tie.at_u : tie.at_v) = at;
  arcs_[u][at] = moved;
  arcs_[u].pop_back();
}

void Network::remove_link() {
  const Tie tie = links_[own_link_];
  remove_arc(tie.u, tie.at_u);
  remove_arc(tie.v, tie.at_v);
  if (own_link_ + 1 < links_.size()) {
    const Tie moved = links_.back();
    links_[own_link_] = moved;
    partners_[own_link_] = partners_.back();
    arcs_[moved.u][moved.at_u].link = own_link_;
    arcs_[moved.v][moved.at_v].link = own_link_;
  }
  links_.pop_back();
  partners_.pop_back();
}

}  // namespace tiecast::ergm
