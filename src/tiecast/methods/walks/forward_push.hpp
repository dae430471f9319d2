#pragma once

#include <memory>

#include "tiecast/methods/view_method.hpp"

namespace tiecast {

/// Rooted PageRank near each root, at a cost that does not depend on the size of the graph. The
/// walk spreads until no node holds more than `tolerance` per link.
class LocalPageRank final : public Model {
 public:
  LocalPageRank(ViewedNetwork network, double alpha, double tolerance);

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& context) const override;

  /// The mean number of links that the rows of these authors visit.
  [[nodiscard]] double visits_per_row(std::span<const NodeId> sources) const;

 private:
  class ForwardPush;

  ViewedNetwork network_;
  double alpha_;
  double tolerance_;
  std::vector<double> strength_;
  double volume_;
};

}  // namespace tiecast
