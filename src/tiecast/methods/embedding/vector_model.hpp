#pragma once

#include <optional>
#include <vector>

#include "tiecast/learn/kernels.hpp"
#include "tiecast/rank/model.hpp"

namespace tiecast::embedding {

/// What is known of each node, from which a pair's features follow: its dot product in each
/// space, then the lower and the higher value of each trait. All are symmetric, and none changes
/// when a space is rotated.
struct NodeVectors {
  /// One row per node.
  std::vector<learn::Matrix> spaces;
  /// One value per node.
  std::vector<std::vector<float>> traits;

  [[nodiscard]] std::size_t feature_count() const { return spaces.size() + 2 * traits.size(); }

  /// Fills column `i * targets.size() + j` of `features`, which has a row per feature, for the
  /// pair of sources[i] and targets[j].
  void features(std::span<const NodeId> sources, std::span<const NodeId> targets,
                learn::Matrix& features) const;

  /// Adds a row of features for each pair.
  void append_features(std::span<const Pair> pairs, learn::Matrix& rows) const;
};

/// Scores a pair by a logit, which never saturates into ties, from its authors' vectors.
class VectorModel final : public Model {
 public:
  struct Arrays {
    /// The training links. An author without one is never scored.
    Graph links;
    NodeVectors vectors;
    /// Without one, the score is the first feature.
    std::optional<learn::Perceptron> decoder;
  };

  VectorModel(Arrays arrays, bool may_index);

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& context) const override;
  [[nodiscard]] bool serves(const Task& /*task*/) const override { return true; }
  [[nodiscard]] std::size_t block_size() const override;
  [[nodiscard]] std::unique_ptr<Model> shortcut(const Task& task,
                                                const Context& context) const override;

 private:
  Arrays arrays_;
  std::vector<NodeId> linked_authors_;
  bool may_index_;
};

/// Scores the linked nodes of `graph` by the dot product of their vectors.
VectorModel::Arrays dot_product_arrays(const Graph& graph, learn::Matrix vectors);

}  // namespace tiecast::embedding
