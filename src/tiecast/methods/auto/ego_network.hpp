#pragma once

#include <span>
#include <vector>

#include "tiecast/graph/sparse_row.hpp"
#include "tiecast/methods/auto/snapshot.hpp"
#include "tiecast/methods/walks/forward_push.hpp"
#include "tiecast/rank/links.hpp"

namespace tiecast {

/// A snapshot as one author sees it: who is within reach, and the features of any pair with
/// them. One per thread.
class EgoNetwork {
 public:
  /// Features of the kinds in `without` are 0.
  EgoNetwork(const Snapshot& snapshot, EvidenceSet without);

  void explore(NodeId source);

  [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }
  [[nodiscard]] NodeId source() const { return source_; }
  /// Whether v is someone else, with links, who has not worked with the source.
  [[nodiscard]] bool is_stranger(NodeId v) const { return strangers_.wants(v) && has_links_[v]; }
  /// The strangers of whom a walk, a co-author, a word or a venue gives any evidence.
  [[nodiscard]] std::span<const NodeId> nearby() const { return nearby_; }
  [[nodiscard]] bool is_nearby(NodeId v) const { return is_nearby_[v] != 0; }
  /// The most promising of them by each source of evidence. Only these are worth the trees.
  [[nodiscard]] std::span<const NodeId> retrieved() const { return retrieved_; }
  [[nodiscard]] bool is_retrieved(NodeId v) const { return is_nearby_[v] == kRetrieved; }
  [[nodiscard]] double walk(NodeId v) const { return push_.rank(v); }

  [[nodiscard]] Reach reach(NodeId v) const;

  [[nodiscard]] PairFeatures pair_features(NodeId v) const;
  /// Fills the first feature::quick_count features.
  void quick_features(NodeId v, Features& features) const;
  void all_features(NodeId v, Features& features) const;

 private:
  static constexpr std::uint8_t kRetrieved = 2;

  void spread_two_steps();
  void mark_two_steps(bool value);
  void match_profile(const Profiles& profiles, SparseRow& own, SparseRow& overlap);
  void retrieve();
  template <class Promise>
  void retrieve_best(std::span<const NodeId> among, std::size_t count, Promise promise);
  void fetch_ahead(std::span<const NodeId> targets) const;
  void neighbor_features(NodeId v, Features& features) const;
  void likeness_features(NodeId v, Features& features) const;

  const Snapshot& snapshot_;
  EvidenceSet without_;
  std::vector<std::size_t> muted_;
  std::vector<float> inverse_strength_;
  std::vector<float> inverse_fresh_strength_;
  std::vector<bool> has_links_;
  NodeId source_ = kNoNode;
  LinkFilter strangers_;
  ForwardPush push_;
  /// The source's arcs by partner, counted from 1.
  std::vector<std::uint32_t> arc_to_;
  /// Where two steps from the source end, on the recent and the fresh network.
  SparseRow two_steps_;
  SparseRow fresh_two_steps_;
  /// The source's partners and theirs. Most others are turned away here, without a cache miss.
  std::vector<bool> within_two_steps_;
  SparseRow own_words_;
  SparseRow own_venues_;
  SparseRow word_overlap_;
  SparseRow venue_overlap_;
  std::vector<std::uint8_t> is_nearby_;
  std::vector<NodeId> nearby_;
  std::vector<NodeId> retrieved_;
  std::vector<std::pair<float, NodeId>> promising_;
  /// The walk's highest values among strangers, falling.
  std::vector<float> best_walks_;
};

}  // namespace tiecast
