#include "tiecast/methods/auto/snapshot.hpp"

#include <cmath>

#include "tiecast/base/parallel.hpp"
#include "tiecast/learn/logistic.hpp"

namespace tiecast::forecaster {

void Snapshot::leave_out(std::size_t kind) {
  evidence[kind].reset();
  for (std::size_t i = 0; i < authors.size(); ++i) {
    if (feature_list().kind_of[i % feature_list().author_count] == kind) authors[i] = 0;
  }
}

void Snapshot::save(const ModelWriter& file) const {
  if (history.year) file.field("year", std::int32_t{*history.year});
  file.field("papers_of", history.papers_of);
  for (std::size_t kind = 0; kind < evidence.size(); ++kind) {
    const ModelWriter part = file.in(feature_list().kinds[kind].name);
    part.field("used", evidence[kind] != nullptr);
    if (evidence[kind]) evidence[kind]->save(part);
  }
}

Snapshot Snapshot::load(const Dataset& data, const ModelReader& file) {
  Snapshot snapshot{{data}};
  if (file.has("year")) snapshot.history.year = file.get<std::int32_t>("year");
  file.field("papers_of", snapshot.history.papers_of);
  for (const EvidenceKind& kind : feature_list().kinds) {
    const ModelReader part = file.in(kind.name);
    snapshot.evidence.push_back(part.get<bool>("used") ? kind.load(part) : nullptr);
  }
  return snapshot;
}

SnapshotBuilder::SnapshotBuilder(const Dataset& data, EvidenceSet without, const Context& context)
    : builders_(feature_list().kinds.size()) {
  parallel_for(context, builders_.size(), 1, [&](std::size_t kind, auto, unsigned) {
    if (!without[kind]) builders_[kind] = feature_list().kinds[kind].prepare(data);
  });
}

Snapshot SnapshotBuilder::operator()(History history, const Weights& active,
                                     const Context& context) const {
  const FeatureList& list = feature_list();
  const std::size_t authors = history.data.author_count();
  Snapshot snapshot{.history = std::move(history),
                    .authors = std::vector<float>(authors * list.author_count)};
  for (std::size_t kind = 0; kind < builders_.size(); ++kind) {
    const AuthorFeatures features(snapshot.authors.data() + list.starts[kind].author,
                                  list.author_count);
    snapshot.evidence.push_back(
        builders_[kind] ? builders_[kind](snapshot.history, features, context) : nullptr);
  }
  const std::size_t staying = list.feature("staying active");
  for (NodeId u = 0; u < authors && snapshot.evidence[list.kind_of[staying]]; ++u) {
    snapshot.authors[u * list.author_count + staying] =
        std::log(0.005 + inverse_logit(active.margin(snapshot.features_of(u))));
  }
  snapshot.history = {snapshot.history.data, snapshot.history.year, snapshot.history.papers_of};
  return snapshot;
}

PairDescriber::PairDescriber(const Snapshot& snapshot)
    : snapshot_(snapshot),
      states_(snapshot.history.data.author_count()),
      shortlist_(states_.size()),
      table_(states_.size()) {
  const auto offsets = std::span(snapshot.history.data.graph.adjacency().offsets());
  for (NodeId v = 0; v < states_.size(); ++v)
    states_[v] = offsets[v] == offsets[v + 1] ? kExcluded : kStranger;
}

void PairDescriber::mark(NodeId source, bool selected) {
  const Graph& graph = snapshot_.history.data.graph;
  // One person under two entries looks like the surest pair of all, and never comes true.
  const IdLists& lookalikes = snapshot_.history.data.people.lookalikes;
  for (const NodeId v : lookalikes.empty() ? std::span<const NodeId>() : lookalikes[source]) {
    if (graph.degree(v) > 0) states_[v] = selected ? kExcluded : kStranger;
  }
  for (const NodeId z : graph.neighbors(source)) states_[z] = selected ? kPartner : kStranger;
  if (graph.degree(source) > 0) states_[source] = selected ? kExcluded : kStranger;
}

void PairDescriber::select(NodeId source) {
  if (source == source_) return;
  if (source_ != kNoNode) mark(source_, false);
  mark(source_ = source, true);
  shortlist_.clear();
  for (const auto& evidence : snapshot_.evidence) {
    if (evidence) evidence->retrieve(source, shortlist_);
  }
}

std::span<const NodeId> PairDescriber::targets(PairKind kind, NodeId lowest) {
  const Graph& graph = snapshot_.history.data.graph;
  const std::span<const NodeId> among =
      kind == near ? shortlist_.authors() : graph.neighbors(source_);
  targets_.resize(std::max(targets_.size(), kind == distant ? states_.size() : among.size()));
  std::size_t count = 0;
  const auto keep_if = [&](NodeId v, bool wanted) {
    targets_[count] = v;
    count += wanted ? 1 : 0;
  };
  if (kind == distant) {
    for (NodeId v = lowest; v < states_.size(); ++v)
      keep_if(v, states_[v] == kStranger && !shortlist_.contains(v));
  } else {
    for (const NodeId v : among)
      keep_if(v, v >= lowest && (kind == repeat || states_[v] == kStranger));
  }
  return {targets_.data(), count};
}

PairTable& PairDescriber::describe(PairKind kind, std::span<const NodeId> targets) {
  const FeatureList& list = feature_list();
  table_.start(source_, targets, list.width(kind) - list.author_count);
  if (kind != distant) table_.index();
  for (std::size_t k = 0; k < list.kinds.size(); ++k) {
    const Evidence* evidence = snapshot_.evidence[k].get();
    table_.hand_over(list.starts[k].quick, list.kinds[k].quick_features.size());
    if (evidence != nullptr) evidence->quick_features(table_);
    if (kind == distant) continue;
    table_.hand_over(list.starts[k].pair, list.kinds[k].pair_features.size());
    if (evidence != nullptr) evidence->pair_features(snapshot_.history, table_);
  }
  table_.hand_over(0, 0);
  if (kind == distant) return table_;
  std::size_t column = list.names.size() - list.author_count - list.products.size();
  for (const auto [one, other] : list.products) {
    std::ranges::transform(table_[one], table_[other], table_[column++].begin(), std::multiplies());
  }
  return table_;
}

}  // namespace tiecast::forecaster
