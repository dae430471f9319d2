#include "tiecast/ergm/mcmc/chain.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace tiecast::ergm {

Taper Taper::around(const Vector& observed, double width) {
  Taper taper{.centre = observed};
  for (const double value : observed) {
    taper.weights.push_back(1 / (width * width * std::max(std::abs(value), 1.0)));
  }
  return taper;
}

Chain::Chain(const Terms& terms, const Graph& graph, const Context& context)
    : terms_(&terms), network_(graph.node_count(), terms.reach()) {
  for (const Statistic& statistic : terms.statistics()) statistics_.push_back(statistic.empty);
  Vector changes(terms.size());
  for (NodeId u = 0; u < graph.node_count(); ++u) {
    context.check_cancelled();
    for (const NodeId v : graph.neighbors(u)) {
      if (v > u) break;
      terms.change(network_.look({u, v}), changes.data());
      network_.toggle();
      add_scaled(statistics_, changes);
    }
  }
}

void Chain::run(const Vector& coefficients, const Taper& taper, Proposal proposal,
                std::uint64_t proposals, Matrix* movement) {
  const std::size_t size = statistics_.size();
  // On the stack, where no other chain shares their cache lines.
  std::array<double, kMaxStatistics> changes;
  std::array<double, kMaxStatistics> further;
  std::array<double, kMaxStatistics> now;
  std::ranges::copy(statistics_, now.begin());
  Random random = random_;
  for (std::uint64_t i = 0; i < proposals; ++i) {
    const std::optional<Move> move = propose(proposal, network_, random);
    if (!move) continue;
    const Dyad& dyad = network_.look(move->pair);
    terms_->change(dyad, changes.data());
    const double sign = dyad.linked ? -1 : 1;
    const double ratio = dyad.linked ? move->if_removing : move->if_adding;
    if (move->also) {
      network_.toggle();
      terms_->change(network_.look(*move->also), further.data());
      for (std::size_t k = 0; k < size; ++k) changes[k] += further[k];
    }
    double gain = 0;
    for (std::size_t k = 0; k < size; ++k) gain += coefficients[k] * changes[k];
    gain *= sign;
    for (std::size_t k = 0; k < taper.weights.size(); ++k) {
      gain -= taper.weights[k] * changes[k] * (2 * sign * (now[k] - taper.centre[k]) + changes[k]);
    }
    if (!random.chance(ratio * std::exp(std::clamp(gain, -100.0, 100.0)))) {
      if (move->also) {
        network_.look(move->pair);
        network_.toggle();
      }
      continue;
    }
    network_.toggle();
    for (std::size_t k = 0; k < size; ++k) now[k] += sign * changes[k];
    if (movement != nullptr) movement->add_outer(changes.data(), 1);
  }
  random_ = random;
  std::copy_n(now.begin(), size, statistics_.begin());
}

}  // namespace tiecast::ergm
