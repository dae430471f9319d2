#pragma once

#include <vector>

#include "tiecast/rank/ranking.hpp"

namespace tiecast {

/// Some authors with a link who may have a list, spread evenly over the ids.
std::vector<NodeId> sample_of_authors(const Graph& links, const Selection& filters);

/// The exact heads of some authors' lists of new links, to check approximations against.
class HeadCheck {
 public:
  HeadCheck(const Model& exact, Graph links, Selection filters, std::vector<NodeId> sources,
            const Context& context);

  /// The share of those heads that the model's own lack. Whoever ties with a head's last counts.
  [[nodiscard]] double missed_by(const Model& model, const Context& context) const;

 private:
  /// By source.
  [[nodiscard]] std::vector<std::vector<NodeId>> heads_of(const Model& model, bool with_ties,
                                                          const Context& context) const;

  Graph links_;
  Selection filters_;
  std::vector<NodeId> sources_;
  std::vector<std::vector<NodeId>> exact_;
};

}  // namespace tiecast
