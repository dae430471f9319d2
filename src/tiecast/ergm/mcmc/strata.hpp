// Attribute terms can make some pairs a hundred times as likely as others. Proposing pairs in
// that proportion saves most rejections, and tabulating those terms saves computing them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tiecast/base/random.hpp"
#include "tiecast/ergm/matrix.hpp"
#include "tiecast/ergm/terms/terms.hpp"
#include "tiecast/learn/alias.hpp"

namespace tiecast::ergm {

/// Pairs by the change statistics that follow from their authors' traits. If the traits tell too
/// many authors apart, there is one stratum.
class Strata {
 public:
  /// Pairs are drawn by their odds under the width() coefficients of `guide`, or evenly without.
  Strata(const Terms& terms, NodeId author_count, const Vector& guide = {});

  /// Writes all change statistics.
  void change(const Dyad& dyad, double* out) const {
    const double* known = &changes_[stratum_of(dyad.u, dyad.v) * width_];
    // A loop, since a call to memcpy would cost more than these few numbers.
    for (std::size_t k = 0; k < width_; ++k) out[k] = known[k] + 0.0;
    untabulated_.change(dyad, out);
  }

  /// Both may be the same author.
  Pair draw(Random& random) const {
    const NodeId u = learn::draw(first_, random.next());
    return {u, draw_partner(u, random)};
  }
  NodeId draw_partner(NodeId u, Random& random) const {
    const std::size_t count = totals_.size();
    const std::uint32_t c = learn::draw({&second_[class_of_[u] * count], count}, random.next());
    return members_[starts_[c] + random.below(starts_[c + 1] - starts_[c])];
  }
  /// The chances that draw() gives the pair, in either order, and that draw_partner(u) gives v.
  [[nodiscard]] double chance(Pair pair) const { return chances_[stratum_of(pair.u, pair.v)]; }
  [[nodiscard]] double partner_chance(NodeId u, NodeId v) const {
    return chance({u, v}) / totals_[class_of_[u]];
  }

 private:
  [[nodiscard]] std::size_t stratum_of(NodeId u, NodeId v) const {
    return strata_[class_of_[u] * totals_.size() + class_of_[v]];
  }
  void classify(const Terms& tabulated, NodeId author_count);
  void weigh(const Vector& guide);

  std::size_t width_;
  Terms untabulated_;
  std::vector<std::uint8_t> class_of_;
  /// Authors by class.
  std::vector<NodeId> members_;
  std::vector<std::uint32_t> starts_;
  /// By pair of classes.
  std::vector<std::uint16_t> strata_;
  /// By stratum.
  std::vector<double> changes_;
  std::vector<double> chances_;
  /// By class: the sum of chance() over a member's pairs.
  std::vector<double> totals_;
  std::vector<learn::AliasSlot> first_;
  std::vector<learn::AliasSlot> second_;
};

}  // namespace tiecast::ergm
