#include "tiecast/graph/covariates/covariates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "tiecast/base/error.hpp"
#include "tiecast/base/interner.hpp"
#include "tiecast/base/text.hpp"

namespace tiecast {
namespace {

using Entry = PairCovariate::Entry;

std::vector<NodeId> places_of(std::span<const NodeId> kept, std::size_t author_count) {
  std::vector<NodeId> places(author_count, kNoNode);
  for (NodeId i = 0; i < kept.size(); ++i) places[kept[i]] = i;
  return places;
}

double rounded_product(double sum, bool logarithmic) {
  return std::rint(100 * (logarithmic ? std::log1p(sum) : sum)) / 100;
}

/// fill(u, row) appends to an empty row.
template <class T>
Lists<T> rows_by_author(std::size_t count, const auto& fill) {
  typename Lists<T>::Builder rows;
  std::vector<T> row;
  for (NodeId u = 0; u < count; ++u) {
    row.clear();
    fill(u, row);
    rows.add(row);
  }
  return std::move(rows).build();
}

}  // namespace

PairCovariate::PairCovariate(Rows listed, Rows profiles, bool logarithmic)
    : listed_(std::move(listed)), profiles_(std::move(profiles)), logarithmic_(logarithmic) {
  std::vector<std::uint32_t> items(profiles_.items().size());
  if (items.empty()) return;
  std::ranges::transform(profiles_.items(), items.begin(), &Entry::id);
  const std::size_t item_count = std::ranges::max(items) + std::size_t{1};
  const IdLists holders = transpose({profiles_.offsets(), std::move(items)}, item_count);
  std::vector<std::uint64_t> next(holders.offsets().begin(), holders.offsets().end());
  std::vector<Entry> entries(holders.items().size());
  for (NodeId u = 0; u < profiles_.size(); ++u) {
    for (const auto [item, value] : profiles_[u]) entries[next[item]++] = {u, value};
  }
  holders_ = {holders.offsets(), std::move(entries)};
}

PairCovariate PairCovariate::of_pairs(const Strings& authors, std::span<const Pair> pairs,
                                      std::span<const double> values) {
  std::vector<std::pair<Pair, double>> arcs;
  arcs.reserve(2 * pairs.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    arcs.emplace_back(pairs[i], values[i]);
    arcs.emplace_back(Pair{pairs[i].v, pairs[i].u}, values[i]);
  }
  std::ranges::sort(arcs);
  arcs.erase(std::unique(arcs.begin(), arcs.end()), arcs.end());
  const auto twice =
      std::ranges::adjacent_find(arcs, {}, [](const auto& arc) { return arc.first; });
  if (twice != arcs.end()) {
    throw InputError(fmt::format("\"{}\" and \"{}\" have two values, {} and {}. Keep one.",
                                 authors[twice->first.u], authors[twice->first.v], twice[0].second,
                                 twice[1].second));
  }
  auto next = arcs.begin();
  return PairCovariate(rows_by_author<Entry>(authors.size(), [&](NodeId u, auto& row) {
    for (; next != arcs.end() && next->first.u == u; ++next) {
      if (next->second != 0) row.push_back({next->first.v, next->second});
    }
  }));
}

PairCovariate PairCovariate::of_links(const Graph& graph) {
  return PairCovariate(rows_by_author<Entry>(graph.node_count(), [&](NodeId u, auto& row) {
    for (const NodeId v : graph.neighbors(u)) row.push_back({v, 1});
  }));
}

PairCovariate PairCovariate::of_matches(const NodeTable::Column& column) {
  Interner levels;
  return PairCovariate({}, rows_by_author<Entry>(column.values.size(), [&](NodeId u, auto& row) {
                         if (column.values[u].empty()) return;
                         row.push_back({levels.intern(column.values[u]), 1});
                       }));
}

double PairCovariate::operator()(NodeId u, NodeId v) const {
  if (!listed_.empty()) {
    const auto row = listed_[u];
    const auto found = std::ranges::lower_bound(row, v, {}, &Entry::id);
    if (found != row.end() && found->id == v) return found->value;
  }
  return profiles_.empty() ? 0 : product(profiles_[u], profiles_[v], logarithmic_);
}

double PairCovariate::product(std::span<const Entry> mine, std::span<const Entry> theirs,
                              bool logarithmic) {
  double sum = 0;
  for (std::size_t i = 0, j = 0; i < mine.size() && j < theirs.size();) {
    const std::uint32_t a = mine[i].id;
    const std::uint32_t b = theirs[j].id;
    if (a == b) sum += mine[i].value * theirs[j].value;
    i += std::size_t{a <= b};
    j += std::size_t{b <= a};
  }
  return rounded_product(sum, logarithmic);
}

void PairCovariate::Row::fill(NodeId u) {
  for (const NodeId v : partners_) values_[v] = 0;
  partners_.clear();
  if (!covariate_->profiles_.empty()) {
    for (const auto [item, mine] : covariate_->profiles_[u]) {
      for (const auto [v, theirs] : covariate_->holders_[item]) {
        if (values_[v] == 0) partners_.push_back(v);
        values_[v] += mine * theirs;
      }
    }
    for (const NodeId v : partners_)
      values_[v] = rounded_product(values_[v], covariate_->logarithmic_);
  }
  if (covariate_->listed_.empty()) return;
  for (const auto [v, value] : covariate_->listed_[u]) {
    partners_.push_back(v);
    values_[v] = value;
  }
}

double PairCovariate::partner_count() const {
  auto count = static_cast<double>(listed_.items().size());
  for (std::size_t item = 0; item < holders_.size(); ++item) {
    const auto holders = static_cast<double>(holders_.size_of(item));
    count += holders * (holders - 1);
  }
  return count;
}

PairCovariate PairCovariate::among(std::span<const NodeId> kept) const {
  Rows listed;
  Rows profiles;
  if (!listed_.empty()) {
    const std::vector<NodeId> places = places_of(kept, listed_.size());
    listed = rows_by_author<Entry>(kept.size(), [&](NodeId i, auto& row) {
      for (const auto [v, value] : listed_[kept[i]]) {
        if (places[v] != kNoNode) row.push_back({places[v], value});
      }
    });
  }
  if (!profiles_.empty()) {
    profiles = rows_by_author<Entry>(kept.size(), [&](NodeId i, auto& row) {
      row.assign(profiles_[kept[i]].begin(), profiles_[kept[i]].end());
    });
  }
  return PairCovariate(std::move(listed), std::move(profiles), logarithmic_);
}

const PairCovariate& Covariates::of_pairs(std::string_view name) const {
  if (const auto found = pairs.find(name); found != pairs.end()) return found->second;
  std::vector<std::string> known;
  known.reserve(pairs.size());
  for (const auto& [key, covariate] : pairs) known.push_back(key);
  throw InputError(fmt::format("there is no covariate of pairs called \"{}\"{}.", name,
                               known.empty() ? "" : ", only " + listed(known)));
}

Covariates Covariates::among(std::span<const NodeId> kept) const {
  Covariates part{authors};
  for (NodeTable::Column& column : part.authors.columns) {
    column.values = tiecast::among(column.values, kept);
  }
  for (const auto& [name, covariate] : pairs) part.pairs.emplace(name, covariate.among(kept));
  return part;
}

Strings among(const Strings& rows, std::span<const NodeId> kept) {
  Strings::Builder part;
  for (const NodeId u : kept) part.add(rows[u]);
  return std::move(part).build();
}

Graph among(const Graph& graph, std::span<const NodeId> kept) {
  const std::vector<NodeId> places = places_of(kept, graph.node_count());
  return Graph(rows_by_author<NodeId>(kept.size(), [&](NodeId i, auto& row) {
    for (const NodeId v : graph.neighbors(kept[i])) {
      if (places[v] != kNoNode) row.push_back(places[v]);
    }
  }));
}

}  // namespace tiecast
