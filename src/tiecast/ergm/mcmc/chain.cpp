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

double Taper::penalty(const Vector& statistics) const {
  double sum = 0;
  for (std::size_t k = 0; k < weights.size(); ++k) {
    sum += weights[k] * (statistics[k] - centre[k]) * (statistics[k] - centre[k]);
  }
  return sum;
}

Chain::Chain(const Terms& terms, const Graph& graph, const Context& context)
    : terms_(&terms), network_(graph.node_count(), terms.reach()) {
  for (const Statistic& statistic : terms.statistics()) statistics_.push_back(statistic.empty);
  Vector changes(terms.width());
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
  if (!strata_) strata_ = std::make_shared<const Strata>(*terms_, network_.author_count());
  const Strata& strata = *strata_;
  const std::size_t size = statistics_.size();
  // On the stack, where no other chain shares their cache lines.
  std::array<double, kMaxStatistics> weights;
  std::array<double, kMaxStatistics> changes;
  std::array<double, kMaxStatistics> further;
  std::array<double, kMaxStatistics> now;
  std::ranges::copy(terms_->offsets(), weights.data() + terms_->size());
  std::ranges::copy(coefficients, weights.begin());
  std::ranges::copy(statistics_, now.begin());
  Random random = random_;

  // Inlined for each kind of move, which keeps the move in registers and gives its branches a
  // history of their own.
  const auto attempt = [&](const std::optional<Move> move) __attribute__((always_inline)) {
    if (!move) return false;
    const Dyad& dyad = network_.look(move->pair.u, move->pair.v);
    const double sign = dyad.linked ? -1 : 1;
    const double ratio = dyad.linked ? move->if_removing : move->if_adding;
    if (ratio == 0) return false;
    strata.change(dyad, changes.data());
    if (move->also != kNoNode) {
      network_.toggle();
      strata.change(network_.look(move->pair.u, move->also), further.data());
      for (std::size_t k = 0; k < size; ++k) changes[k] += further[k];
    }
    double gain = 0;
    for (std::size_t k = 0; k < size; ++k) gain += weights[k] * changes[k];
    gain *= sign;
    for (std::size_t k = 0; k < taper.weights.size(); ++k) {
      gain -= taper.weights[k] * changes[k] * (2 * sign * (now[k] - taper.centre[k]) + changes[k]);
    }
    if (!random.chance(ratio * std::exp(static_cast<float>(std::clamp(gain, -80.0, 80.0))))) {
      if (move->also != kNoNode) {
        network_.look(move->pair.u, move->pair.v);
        network_.toggle();
      }
      return false;
    }
    network_.toggle();
    for (std::size_t k = 0; k < size; ++k) now[k] += sign * changes[k];
    if (movement != nullptr) movement->add_outer(changes.data(), 1);
    return true;
  };

  // A chain goes on adding, or removing, until it is refused. That keeps the model's distribution
  // as a coin toss would, and wanders less.
  for (std::uint64_t i = 0; i < proposals; ++i) {
    ++turn_;
    if (proposal == Proposal::tie_no_tie) {
      attempt(tie_no_tie(network_, strata, random));
    } else if (turn_ % 2 == 0) {
      adding_ = adding_ ? attempt(add_link(network_, strata, random))
                        : !attempt(drop_link(network_, strata, random));
    } else if (proposal == Proposal::triadic || turn_ % 4 == 1) {
      attempt(open_or_close(network_, random));
    } else {
      joining_ = joining_ ? attempt(join_link(network_, strata, random))
                          : !attempt(leave_link(network_, strata, random));
    }
  }
  random_ = random;
  std::copy_n(now.begin(), size, statistics_.begin());
}

}  // namespace tiecast::ergm
