#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "tiecast/learn/matrix.hpp"
#include "tiecast/rank/method.hpp"

namespace tiecast::embedding {

/// What an index needs to know of a model that scores every pair of linked authors.
struct IndexedSpace {
  using ScoreTargets = std::function<void(NodeId, std::span<const NodeId>, float* scores)>;

  /// By author. point · point + the target's bonus should resemble a pair's score.
  learn::Matrix points;
  std::vector<float> bonus;
  /// Gives each thread its own function, which orders pairs as the model does.
  std::function<ScoreTargets()> scorer;
};

/// Whether the task has enough lists of new links, among enough authors, to repay an index.
bool repays_index(const Graph& links, const Task& task);

/// For Model::shortcut(). The scores are those of `exact`, but a list may miss a pair.
std::unique_ptr<Model> indexed_model(const Model& exact, const Graph& links, IndexedSpace space,
                                     const Context& context);

}  // namespace tiecast::embedding
