#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tiecast/rank/links.hpp"
#include "tiecast/rank/model.hpp"

namespace tiecast {

struct Prediction {
  NodeId source;
  NodeId target;
  double score;
  bool operator==(const Prediction&) const = default;
};

/// Which pairs may appear in a list. An empty member restricts nothing.
struct Selection {
  Links links = Links::fresh;
  /// By author: who may appear on either side.
  std::vector<bool> active;
  /// By author: who may be suggested.
  std::vector<bool> targets;
  /// Each author's sorted groups. Two authors who share one are not paired.
  IdLists groups;
  /// By author. Each pair has at least one of them.
  std::vector<bool> home;
  /// How often one author may appear in the best pairs, or as a target in all lists together. It
  /// is no property of a pair, so allows() leaves it aside.
  std::size_t at_most = 0;

  [[nodiscard]] bool restricts() const {
    return !active.empty() || !targets.empty() || !groups.empty() || !home.empty();
  }
  [[nodiscard]] bool allows(NodeId source, NodeId target) const;
};

/// One of several parts of a job, which together make the whole.
struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;

  /// This part's run of consecutive items.
  template <class T>
  [[nodiscard]] std::span<const T> of(const std::vector<T>& items) const {
    const std::size_t first = items.size() * index / count;
    return std::span(items).subspan(first, items.size() * (index + 1) / count - first);
  }
};

/// Turns a model's rows into lists, best first. Scores are compared at single precision, and ties
/// go by a seeded hash of the names, so neither the input's order nor the threads change a list.
class Ranking {
 public:
  /// The model and the context must outlive the ranking.
  Ranking(const Model& model, const Dataset& data, Selection selection, const Context& context);

  /// The best pairs of the whole network, or of a shard of its rows. Shards cannot keep to
  /// Selection::at_most.
  [[nodiscard]] std::vector<Prediction> top_pairs(std::size_t count, Shard shard = {}) const;
  /// Merges the top pairs of shards.
  [[nodiscard]] std::vector<Prediction> best_of(std::span<const Prediction> pairs,
                                                std::size_t count) const;

  struct List {
    std::vector<Prediction> predictions;
    /// Beside `predictions`, if the model gives reasons.
    std::vector<std::string> reasons;
  };

  /// Hands over each source's own list, in the order of `sources`, on the calling thread.
  /// Only a batch of lists is held at a time, unless Selection::at_most has to weigh them all.
  void own_lists(std::span<const NodeId> sources, std::size_t count,
                 FunctionRef<void(const List&)> sink) const;

 private:
  [[nodiscard]] std::vector<Prediction> best_pairs(std::size_t count, Shard shard) const;
  void best_lists(std::span<const NodeId> sources, std::size_t count, bool with_reasons,
                  FunctionRef<void(const List&)> sink) const;
  /// Two entries that may be one person are never suggested to each other.
  [[nodiscard]] bool allows(NodeId source, NodeId target) const {
    return selection_.allows(source, target) && !people_.may_be_one(source, target);
  }
  [[nodiscard]] std::uint64_t tie_key(NodeId u, NodeId v) const;
  [[nodiscard]] std::vector<std::uint64_t> name_hashes(const Context& context) const;
  [[nodiscard]] RowRequest request_for(std::span<const NodeId> sources, std::size_t count) const;

  const Model& model_;
  const Context& context_;
  Graph known_;
  Selection selection_;
  Strings names_;
  People people_;
};

/// The model's reasons for any predictions, in their order.
std::vector<std::string> reasons_for(const Model& model, std::span<const Prediction> predictions,
                                     const Context& context);

}  // namespace tiecast
