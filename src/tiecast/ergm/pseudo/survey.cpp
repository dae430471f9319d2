#include "tiecast/ergm/pseudo/survey.hpp"

#include <algorithm>
#include <numeric>

#include "tiecast/base/parallel.hpp"

namespace tiecast::ergm {
namespace {

IdLists author_classes(const Survey& survey) {
  const Graph& graph = survey.graph;
  const Terms& terms = survey.terms;
  const auto traits = terms.traits();
  const auto before = [&](NodeId a, NodeId b) {
    for (const auto& values : traits) {
      if (values[a] != values[b]) return values[a] < values[b];
    }
    return !terms.independent() && graph.degree(a) < graph.degree(b);
  };
  std::vector<NodeId> order(graph.node_count());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](NodeId u) { return !survey.at_risk(u); });
  std::ranges::sort(order,
                    [&](NodeId a, NodeId b) { return before(a, b) || (a < b && !before(b, a)); });
  std::vector<std::uint64_t> starts{0};
  for (std::size_t i = 1; i <= order.size(); ++i) {
    if (i == order.size() || before(order[i - 1], order[i])) starts.push_back(i);
  }
  return {std::move(starts), std::move(order)};
}

std::vector<std::uint32_t> partners_by_link(const Graph& graph, const Context& context) {
  std::vector<std::uint32_t> partners(2 * graph.link_count());
  std::vector<std::vector<std::uint8_t>> marks(worker_count(context));
  const auto& offsets = graph.adjacency().offsets();
  parallel_for(context, graph.node_count(), 256, [&](auto begin, auto end, auto worker) {
    std::vector<std::uint8_t>& marked = marks[worker];
    marked.resize(graph.node_count());
    for (NodeId u = begin; u < end; ++u) {
      const auto mine = graph.neighbors(u);
      for (const NodeId z : mine) marked[z] = 1;
      for (std::size_t i = 0; i < mine.size(); ++i) {
        // Each link is counted from its busier end, through the shorter list.
        const auto theirs = graph.neighbors(mine[i]);
        if (std::pair(theirs.size(), mine[i]) > std::pair(mine.size(), u)) continue;
        std::uint32_t count = 0;
        for (const NodeId z : theirs) count += marked[z];
        partners[offsets[u] + i] = count;
        partners[offsets[mine[i]] + (std::ranges::lower_bound(theirs, u) - theirs.begin())] = count;
      }
      for (const NodeId z : mine) marked[z] = 0;
    }
  });
  return partners;
}

}  // namespace

Survey::Survey(const Graph& network, Terms model_terms, const Context& context,
               std::optional<Sequel> later)
    : Survey(network, std::move(model_terms)) {
  sequel = std::move(later);
  classes = author_classes(*this);
  std::vector<std::uint32_t> places(graph.node_count());
  for (std::uint32_t c = 0; c < classes.size(); ++c) {
    for (const NodeId u : classes[c]) places[u] = c;
  }
  class_of = std::move(places);
  if (terms.reach() >= Reach::sides) partners = partners_by_link(graph, context);
}

double Survey::work() const {
  const auto class_count = static_cast<double>(classes.size());
  return class_count * class_count / 2 + row_work();
}

double Survey::row_work() const {
  double steps = 0;
  for (const PairCovariate* values : covariates) steps += values->partner_count() / 2;
  for (NodeId u = 0; u < graph.node_count(); ++u) {
    const double degree = graph.degree(u);
    steps += terms.reach() >= Reach::common ? degree * degree / 2 : degree;
    if (terms.reach() < Reach::paths) continue;
    for (const NodeId z : graph.neighbors(u)) steps += degree * graph.degree(z) / 2;
  }
  return steps;
}

Scanner::Scanner(const Survey& survey)
    : survey_(survey),
      graph_(survey.graph),
      reach_(survey.terms.reach()),
      sides_(graph_.node_count()),
      paths_(reach_ == Reach::paths ? graph_.node_count() : 0),
      visits_(graph_.node_count()),
      counts_(reach_ == Reach::paths ? graph_.node_count() : 0) {
  rows_.reserve(survey.covariates.size());
  for (const PairCovariate* values : survey.covariates)
    rows_.emplace_back(*values, graph_.node_count());
}

void Scanner::scan(NodeId u, NodeId first, FunctionRef<void(const Dyad&)> visit) {
  ++scans_;
  for (PairCovariate::Row& row : rows_) row.fill(u);
  if (reach_ >= Reach::common) gather_sides(u, first);
  if (reach_ == Reach::paths) {
    gather_paths(u, first);
    count_partners(u, kNoNode, 0);
  }
  const auto offer = [&](NodeId v, bool linked) {
    if (v < first || v == u || visited(v)) return;
    visits_[v] = scans_;
    Dyad dyad = bare(u, v, linked);
    dyad.rows = rows_;
    dyad.sides = sides_[v];
    dyad.common = dyad.sides.size();
    if (linked) {
      own_sides_.clear();
      for (const Sides sides : dyad.sides) own_sides_.push_back({sides.at_u - 1, sides.at_v - 1});
      dyad.sides = own_sides_;
    }
    if (reach_ == Reach::paths) {
      paths_u_.resize(graph_.degree(v));
      std::size_t size = 0;
      for (const NodeId z : graph_.neighbors(v)) {
        paths_u_[size] = counts_[z] - std::uint32_t{linked};
        size += std::size_t{counts_[z] != 0};
      }
      dyad.paths_u = {paths_u_.data(), size};
      dyad.paths_v = paths_[v];
    }
    visit(dyad);
  };
  for (const NodeId v : graph_.neighbors(u)) offer(v, true);
  for (const NodeId v : sides_.targets()) offer(v, false);
  for (const NodeId v : paths_.targets()) offer(v, false);
  for (const PairCovariate::Row& row : rows_) {
    for (const NodeId v : row.partners()) offer(v, false);
  }
  if (survey_.sequel) {
    for (const NodeId v : survey_.sequel->links.neighbors(u)) offer(v, false);
  }
  clear_counts();
}

Dyad Scanner::dyad(NodeId u, NodeId v) {
  const bool linked = graph_.linked(u, v);
  Dyad dyad = bare(u, v, linked);
  if (reach_ < Reach::common) return dyad;
  const auto& offsets = graph_.adjacency().offsets();
  const auto& targets = graph_.adjacency().items();
  own_sides_.clear();
  for (std::uint64_t i = offsets[u], j = offsets[v]; i < offsets[u + 1] && j < offsets[v + 1];) {
    const NodeId a = targets[i];
    const NodeId b = targets[j];
    dyad.common += std::uint32_t{a == b};
    if (a == b && reach_ >= Reach::sides) {
      const std::uint32_t own{linked};
      own_sides_.push_back({survey_.partners[i] - own, survey_.partners[j] - own});
    }
    i += std::uint64_t{a <= b};
    j += std::uint64_t{b <= a};
  }
  dyad.sides = own_sides_;
  if (reach_ < Reach::paths) return dyad;
  list_paths(u, v, linked, paths_u_);
  list_paths(v, u, linked, paths_v_);
  dyad.paths_u = paths_u_;
  dyad.paths_v = paths_v_;
  return dyad;
}

Dyad Scanner::bare(NodeId u, NodeId v, bool linked) const {
  const std::uint32_t own{linked};
  return {u, v, linked, graph_.degree(u) - own, graph_.degree(v) - own};
}

void Scanner::gather_sides(NodeId u, NodeId first) {
  const auto& offsets = graph_.adjacency().offsets();
  const auto& targets = graph_.adjacency().items();
  const auto& partners = survey_.partners;
  sides_.clear();
  for (std::uint64_t i = offsets[u]; i < offsets[u + 1]; ++i) {
    const NodeId z = targets[i];
    for (std::uint64_t end = offsets[z + 1]; end > offsets[z] && targets[end - 1] >= first; --end) {
      const std::uint64_t j = end - 1;
      sides_.add(targets[j], partners.empty() ? Sides{} : Sides{partners[i], partners[j]});
    }
  }
  sides_.close();
}

void Scanner::gather_paths(NodeId u, NodeId first) {
  paths_.clear();
  for (const NodeId z : graph_.neighbors(u)) {
    count_partners(z, u, first);
    for (const NodeId v : counted_) paths_.add(v, counts_[v]);
    clear_counts();
  }
  paths_.close();
}

// The shared partners of z with each other author from `first` on, leaving out one partner.
void Scanner::count_partners(NodeId z, NodeId without, NodeId first) {
  for (const NodeId partner : graph_.neighbors(z)) {
    if (partner == without) continue;
    const auto others = graph_.neighbors(partner);
    for (auto v = others.rbegin(); v != others.rend() && *v >= first; ++v) {
      if (*v != z && counts_[*v]++ == 0) counted_.push_back(*v);
    }
  }
}

void Scanner::clear_counts() {
  for (const NodeId v : counted_) counts_[v] = 0;
  counted_.clear();
}

void Scanner::list_paths(NodeId u, NodeId v, bool linked, std::vector<std::uint32_t>& paths) {
  for (const NodeId z : graph_.neighbors(u)) counts_[z] = 1;
  paths.clear();
  for (const NodeId z : graph_.neighbors(v)) {
    if (z == u) continue;
    std::uint32_t count = 0;
    for (const NodeId partner : graph_.neighbors(z)) count += counts_[partner];
    paths.push_back(count - std::uint32_t{linked});
  }
  for (const NodeId z : graph_.neighbors(u)) counts_[z] = 0;
}

}  // namespace tiecast::ergm
