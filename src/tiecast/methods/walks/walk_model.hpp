#pragma once

#include <memory>
#include <vector>

#include "tiecast/methods/view_method.hpp"
#include "tiecast/methods/walks/block_walk.hpp"

namespace tiecast {

/// Scores from a WalkSeries, with a setting for each of its sums. Copies share the system.
template <class T>
class WalkModel final : public Model {
 public:
  /// Without `restarts`, a pair's score is the sum x_u(v) itself. With one for each setting, the
  /// walk is reversible: u's list goes by restart · x_u(v) s_v / s_u, and a pair adds both ways.
  WalkModel(const ViewedNetwork& network, std::vector<T> scale, WalkSeries series,
            std::vector<double> restarts = {});

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& context) const override;
  [[nodiscard]] std::size_t block_size() const override { return BlockWalk<T>::kLanes; }
  [[nodiscard]] std::size_t settings() const override { return series_.weights.size(); }
  [[nodiscard]] std::unique_ptr<Model> among(std::span<const NodeId> authors) const override;

  /// The same with another series of as many settings.
  [[nodiscard]] WalkModel with(WalkSeries series) const;

 private:
  class WalkScorer;

  std::shared_ptr<const WalkSystem<T>> system_;
  WalkSeries series_;
  Graph links_;
  std::vector<double> restarts_;
  SharedArray<double> strength_;
  std::vector<bool> wanted_;
};

}  // namespace tiecast
