#pragma once

#include "tiecast/methods/auto/weights.hpp"

namespace tiecast::forecaster {

/// All the evidence as it stood at one time.
struct Snapshot {
  History history;
  /// Beside the kinds of the feature list. Null where the data has none, or it is left out.
  std::vector<std::unique_ptr<Evidence>> evidence = {};
  /// The features of each author in turn. They are not saved.
  std::vector<float> authors = {};

  [[nodiscard]] std::span<const float> features_of(NodeId u) const {
    return std::span(authors).subspan(u * feature_list().author_count, feature_list().author_count);
  }
  [[nodiscard]] bool has_places() const {
    return evidence[feature_list().kind("affiliations")] != nullptr;
  }

  void leave_out(std::size_t kind);

  void save(const ModelWriter& file) const;
  static Snapshot load(const Dataset& data, const ModelReader& file);
};

/// Makes snapshots of one data set.
class SnapshotBuilder {
 public:
  SnapshotBuilder(const Dataset& data, EvidenceSet without, const Context& context);
  [[nodiscard]] bool has_places() const {
    return builders_[feature_list().kind("affiliations")] != nullptr;
  }
  /// `active` tells from an author's features whether they will stay active.
  Snapshot operator()(History history, const Weights& active, const Context& context) const;

 private:
  std::vector<EvidenceBuilder> builders_;
};

/// Finds one author's near strangers in a snapshot, and describes any of their pairs. One per
/// thread.
class PairDescriber {
 public:
  explicit PairDescriber(const Snapshot& snapshot);

  void select(NodeId source);
  /// Nothing for the source, for who may be the same person, and for anyone without a link.
  [[nodiscard]] std::optional<PairKind> kind_of(NodeId v) const {
    if (states_[v] != kStranger)
      return states_[v] == kPartner ? std::optional(repeat) : std::nullopt;
    return shortlist_.contains(v) ? near : distant;
  }
  /// Those of one kind from `lowest` on. They last until the next call.
  std::span<const NodeId> targets(PairKind kind, NodeId lowest = 0);
  /// The features of pairs, from the first quick one on. The targets are of that kind, and
  /// distinct.
  PairTable& describe(PairKind kind, std::span<const NodeId> targets);

 private:
  enum State : std::uint8_t { kStranger, kPartner, kExcluded };

  void mark(NodeId source, bool selected);

  const Snapshot& snapshot_;
  NodeId source_ = kNoNode;
  std::vector<State> states_;
  Shortlist shortlist_;
  PairTable table_;
  std::vector<NodeId> targets_;
};

}  // namespace tiecast::forecaster
