#include "tiecast/methods/auto/ego_network.hpp"

#include <algorithm>
#include <cmath>

#include "tiecast/base/prefetch.hpp"

namespace tiecast {
namespace {

constexpr double kWalkAlpha = 0.85;

// 0 at 0, and a logarithm well above `scale`.
float soft_log(double value, double scale) {
  return value > 0 ? std::log(static_cast<float>(1 + value / scale)) : 0;
}

float profile_similarity(const Profiles& profiles, const SparseRow& own, NodeId v) {
  if (profiles.empty()) return 0;
  double sum = 0;
  for (const auto [term, weight] : profiles.of_author[v]) sum += weight * own[term];
  return std::sqrt(static_cast<float>(sum));
}

// 1 for yes, -1 for no, and 0 where either has none.
float shares_group(const IdLists& groups, NodeId u, NodeId v) {
  if (groups.empty() || groups[u].empty() || groups[v].empty()) return 0;
  return std::ranges::find_first_of(groups[u], groups[v]) != groups[u].end() ? 1 : -1;
}

std::vector<float> inverse_strengths(const Graph& graph) {
  std::vector<float> inverses(graph.node_count());
  for (NodeId u = 0; u < graph.node_count(); ++u) {
    if (graph.degree(u) > 0) inverses[u] = static_cast<float>(1 / graph.strength(u));
  }
  return inverses;
}

[[gnu::always_inline]] inline float arc_weight(const Graph& graph, std::uint64_t arc) {
  return graph.weighted() ? graph.weights()[arc] : 1;
}

}  // namespace

EgoNetwork::EgoNetwork(const Snapshot& snapshot, EvidenceSet without)
    : snapshot_(snapshot),
      without_(without),
      inverse_strength_(inverse_strengths(snapshot.recent)),
      inverse_fresh_strength_(inverse_strengths(snapshot.fresh)),
      has_links_(snapshot.traits.size()),
      strangers_(KnownPairs(snapshot.data), Links::fresh),
      push_(snapshot.recent, kWalkAlpha),
      arc_to_(snapshot.traits.size()),
      two_steps_(snapshot.traits.size()),
      fresh_two_steps_(snapshot.traits.size()),
      within_two_steps_(snapshot.traits.size()),
      own_words_(snapshot.titles.leaders.size()),
      own_venues_(snapshot.venues.leaders.size()),
      word_overlap_(snapshot.traits.size()),
      venue_overlap_(snapshot.traits.size()),
      is_nearby_(snapshot.traits.size()) {
  for (NodeId v = 0; v < has_links_.size(); ++v) has_links_[v] = snapshot.data.graph.degree(v) > 0;
  for (std::size_t f = 0; f < feature::count; ++f) {
    if (without[static_cast<std::size_t>(evidence_of(f))]) muted_.push_back(f);
  }
}

void EgoNetwork::explore(NodeId source) {
  if (source == source_) return;
  const Graph& graph = snapshot_.data.graph;
  if (source_ != kNoNode) {
    for (const NodeId z : graph.neighbors(source_)) arc_to_[z] = 0;
    mark_two_steps(false);
  }
  source_ = source;
  std::uint32_t arc = 0;
  for (const NodeId z : graph.neighbors(source)) arc_to_[z] = ++arc;
  strangers_.select(source);
  // Without papers the walk is the only evidence beyond two steps, so it goes further.
  push_.run(source, snapshot_.has_papers() ? 1e-4 : 2e-5);
  spread_two_steps();
  mark_two_steps(true);
  if (!without_[static_cast<std::size_t>(Evidence::topics)]) {
    match_profile(snapshot_.titles, own_words_, word_overlap_);
  }
  if (!without_[static_cast<std::size_t>(Evidence::venues)]) {
    match_profile(snapshot_.venues, own_venues_, venue_overlap_);
  }
  retrieve();
  fetch_ahead(retrieved_);
}

void EgoNetwork::spread_two_steps() {
  const auto spread = [&](const Graph& graph, std::span<const float> inverse, SparseRow& ends) {
    ends.clear();
    graph.for_each_neighbor(source_, [&](NodeId z, double weight) {
      const double share = weight * inverse[source_] * inverse[z];
      const std::uint64_t first = graph.adjacency().offsets()[z];
      ends.add_from(0, graph.neighbors(z),
                    [&](std::size_t i) { return share * arc_weight(graph, first + i); });
    });
  };
  spread(snapshot_.recent, inverse_strength_, two_steps_);
  if (snapshot_.year) spread(snapshot_.fresh, inverse_fresh_strength_, fresh_two_steps_);
}

void EgoNetwork::mark_two_steps(bool value) {
  for (const NodeId z : snapshot_.recent.neighbors(source_)) within_two_steps_[z] = value;
  for (const NodeId z : two_steps_.touched()) within_two_steps_[z] = value;
}

void EgoNetwork::match_profile(const Profiles& profiles, SparseRow& own, SparseRow& overlap) {
  constexpr std::size_t kSearchedTerms = 20;
  if (profiles.empty()) return;
  own.clear();
  overlap.clear();
  for (const auto [term, weight] : profiles.of_author[source_]) {
    own.add(term, weight);
    if (own.touched().size() > kSearchedTerms) continue;
    for (const WeightedId author : profiles.leaders[term]) {
      overlap.add(author.id, static_cast<double>(weight) * author.weight);
    }
  }
}

template <class Promise>
void EgoNetwork::retrieve_best(std::span<const NodeId> among, std::size_t count, Promise promise) {
  promising_.clear();
  prefetch_each(snapshot_.activity, among);
  for (const NodeId v : among) {
    if (is_nearby_[v] == kRetrieved || (is_nearby_[v] == 0 && !is_stranger(v))) continue;
    if (std::exchange(is_nearby_[v], 1) == 0) nearby_.push_back(v);
    promising_.emplace_back(-promise(v), v);
  }
  const auto end = promising_.begin() + std::min(count, promising_.size());
  std::nth_element(promising_.begin(), end, promising_.end());
  for (auto best = promising_.begin(); best != end; ++best) {
    is_nearby_[best->second] = kRetrieved;
    retrieved_.push_back(best->second);
  }
}

void EgoNetwork::retrieve() {
  for (const NodeId v : nearby_) is_nearby_[v] = 0;
  nearby_.clear();
  retrieved_.clear();
  const std::vector<float>& activity = snapshot_.activity;
  const std::size_t degree = snapshot_.data.graph.degree(source_);
  if (degree == 0) return;
  retrieve_best(push_.reached(), 20, [&](NodeId v) { return walk(v); });
  best_walks_.clear();
  for (const NodeId v : retrieved_) best_walks_.push_back(walk(v));
  std::ranges::sort(best_walks_, std::greater());
  retrieve_best(push_.reached(), 30, [&](NodeId v) { return walk(v) * activity[v]; });
  retrieve_best(two_steps_.touched(), 10 + degree,
                [&](NodeId v) { return two_steps_[v] * activity[v]; });
  retrieve_best(word_overlap_.touched(), 20,
                [&](NodeId v) { return word_overlap_[v] * activity[v]; });
  retrieve_best(venue_overlap_.touched(), 5, [&](NodeId v) {
    return venue_overlap_[v] * activity[v] * (word_overlap_[v] + 0.01);
  });
  std::ranges::sort(retrieved_);
}

void EgoNetwork::fetch_ahead(std::span<const NodeId> targets) const {
  prefetch_lists(snapshot_.recent.adjacency(), targets);
  for (const Profiles* profiles : {&snapshot_.titles, &snapshot_.venues}) {
    if (!profiles->empty()) prefetch_lists(profiles->of_author, targets);
  }
  for (const NodeId v : targets) {
    prefetch_items(snapshot_.traits[v]);
    for (const Graph* graph : {&snapshot_.recent, &snapshot_.fresh}) {
      if (graph->weighted()) prefetch_items(graph->weights_of(v));
    }
    for (const TopicSpace* space : {&snapshot_.topics, &snapshot_.circle_topics}) {
      if (!space->vectors.empty()) prefetch_items(space->vector_of(v));
    }
  }
}

Reach EgoNetwork::reach(NodeId v) const {
  if (is_nearby(v)) return Reach::nearby;
  return snapshot_.component[source_] == snapshot_.component[v] ? Reach::connected : Reach::apart;
}

PairFeatures EgoNetwork::pair_features(NodeId v) const {
  PairFeatures features{};
  if (!is_nearby(v) && arc_to_[v] == 0) return features;
  features[feature::walk] = soft_log(walk(v), 1e-7);
  features[feature::walk_arrived] = walk(v) > 0 ? 1 : 0;
  if (!without_[static_cast<std::size_t>(Evidence::neighbors)]) {
    features[feature::recent_allocation] =
        soft_log(two_steps_[v] / inverse_strength_[source_], 1e-3);
  }
  features[feature::topic_overlap] = std::sqrt(static_cast<float>(word_overlap_[v]));
  return features;
}

void EgoNetwork::quick_features(NodeId v, Features& features) const {
  std::ranges::copy(pair_features(v), features.begin());
  std::ranges::copy(snapshot_.traits[source_], &features[feature::source_traits]);
  std::ranges::copy(snapshot_.traits[v], &features[feature::target_traits]);
  for (const std::size_t f : muted_) features[f] = 0;
}

void EgoNetwork::all_features(NodeId v, Features& features) const {
  features.fill(0);
  const Traits& ours = snapshot_.traits[source_];
  const Traits& theirs = snapshot_.traits[v];
  features[feature::same_component] =
      snapshot_.component[source_] == snapshot_.component[v] ? 1 : 0;
  features[feature::career_gap] = std::abs(ours[trait::career_years] - theirs[trait::career_years]);
  const auto rank = static_cast<float>(walk(v));
  features[feature::walk_back] =
      soft_log(1.0 * rank * inverse_strength_[v] / inverse_strength_[source_], 1e-4);
  features[feature::walk_rank] = soft_log(
      std::ranges::lower_bound(best_walks_, rank, std::greater()) - best_walks_.begin(), 2);
  neighbor_features(v, features);
  likeness_features(v, features);
  if (arc_to_[v] != 0) {
    const std::uint64_t arc = snapshot_.recent.adjacency().offsets()[source_] + arc_to_[v] - 1;
    features[feature::joint_papers] = soft_log(arc_weight(snapshot_.data.graph, arc), 1);
    features[feature::joint_recent] = soft_log(arc_weight(snapshot_.joint, arc), 0.02);
    features[feature::joint_age] =
        snapshot_.year ? soft_log(snapshot_.age_of(snapshot_.link_year[arc]), 1) : 0;
  }
  quick_features(v, features);
}

void EgoNetwork::neighbor_features(NodeId v, Features& features) const {
  const Graph& graph = snapshot_.recent;
  const std::uint64_t own_first = graph.adjacency().offsets()[source_];
  std::uint64_t arc = graph.adjacency().offsets()[v];
  double three_steps = 0;
  double fresh_three_steps = 0;
  float common = 0;
  double shared_papers = 0;
  double shared_mentor = 0;
  float bridge_activity = 0;
  int bridge_age = 40;
  for (const NodeId z : graph.neighbors(v)) {
    if (!within_two_steps_[z]) {
      ++arc;
      continue;
    }
    // Walks that return to the source say nothing new.
    if (two_steps_[z] > 0 && z != source_) {
      three_steps += two_steps_[z] * inverse_strength_[z] * arc_weight(graph, arc);
      fresh_three_steps +=
          fresh_two_steps_[z] * inverse_fresh_strength_[z] * arc_weight(snapshot_.fresh, arc);
    }
    if (arc_to_[z] != 0) {
      common += 1;
      features[feature::adamic_adar] += 1 / snapshot_.traits[z][trait::degree];
      features[feature::allocation] += 1 / static_cast<float>(graph.degree(z));
      features[feature::common_clustering] =
          std::max(features[feature::common_clustering], snapshot_.traits[z][trait::clustering]);
      const std::uint64_t own_arc = own_first + arc_to_[z] - 1;
      const double joint =
          1.0 * arc_weight(snapshot_.joint, arc) * arc_weight(snapshot_.joint, own_arc);
      shared_papers += joint / snapshot_.output[z];
      shared_mentor += joint / snapshot_.output[source_] / snapshot_.output[v];
      bridge_activity = std::max(bridge_activity, snapshot_.activity[z]);
      if (snapshot_.year) {
        const int ages = snapshot_.age_of(snapshot_.link_year[arc]) +
                         snapshot_.age_of(snapshot_.link_year[own_arc]);
        bridge_age = std::min(bridge_age, ages);
      }
    }
    ++arc;
  }
  features[feature::three_steps] = soft_log(three_steps, 1e-4);
  features[feature::fresh_walk] = soft_log(fresh_two_steps_[v] + fresh_three_steps, 1e-4);
  features[feature::common] = soft_log(common, 1);
  features[feature::adamic_adar] = soft_log(features[feature::adamic_adar], 0.3);
  features[feature::allocation] = soft_log(features[feature::allocation], 0.02);
  features[feature::fresh_allocation] =
      soft_log(fresh_two_steps_[v] / inverse_fresh_strength_[source_], 1e-3);
  features[feature::source_overlap] = common / graph.degree(source_);
  features[feature::target_overlap] = common / graph.degree(v);
  features[feature::shared_papers] = soft_log(shared_papers, 0.01);
  features[feature::shared_mentor] = soft_log(shared_mentor, 0.02);
  features[feature::bridge_activity] = bridge_activity;
  features[feature::bridge_age] = soft_log(bridge_age, 1);
}

void EgoNetwork::likeness_features(NodeId v, Features& features) const {
  features[feature::title_similarity] = profile_similarity(snapshot_.titles, own_words_, v);
  features[feature::topic_similarity] = snapshot_.topics.similarity(source_, v);
  features[feature::circle_topic_similarity] = snapshot_.circle_topics.similarity(source_, v);
  features[feature::venue_similarity] = profile_similarity(snapshot_.venues, own_venues_, v);
  features[feature::same_institution] = shares_group(snapshot_.institutions, source_, v);
  features[feature::same_country] = shares_group(snapshot_.countries, source_, v);
}

}  // namespace tiecast
