#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tiecast/ergm/pseudo/survey.hpp"

namespace tiecast::ergm {

/// Pairs with equal change statistics, counted together.
class PairGroups {
 public:
  struct Counts {
    double linked = 0;
    double unlinked = 0;
    /// Of `unlinked`, where that is estimated from a sample.
    double variance = 0;
  };

  static Counts one(bool linked) { return linked ? Counts{1, 0} : Counts{0, 1}; }

  explicit PairGroups(std::size_t width) : width_(width), slots_(64) {}

  void add(const double* changes, Counts counts);
  void add(const PairGroups& other);

  [[nodiscard]] std::size_t size() const { return counts_.size(); }
  [[nodiscard]] std::span<const double> changes(std::size_t group) const {
    return {changes_.data() + group * width_, width_};
  }
  [[nodiscard]] Counts counts(std::size_t group) const { return counts_[group]; }
  /// The linked pairs of all groups.
  [[nodiscard]] double linked() const;

 private:
  /// Open addressing. A group is stored as its index plus one.
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t group = 0;
  };
  void grow();

  std::size_t width_;
  std::vector<double> changes_;
  std::vector<Counts> counts_;
  std::vector<Slot> slots_;
};

/// Hands over all pairs in batches of rows, until `take` returns false. The order is random, so the
/// first batches are a fair sample, and does not depend on the threads. Returns whether all came.
bool for_each_batch(const Survey& survey, const Context& context,
                    FunctionRef<bool(const PairGroups&)> take);
/// Adds all pairs to `groups`, and returns false if it stops because those are more than `most`.
bool collect_groups(const Survey& survey, std::size_t most, PairGroups& groups,
                    const Context& context);

}  // namespace tiecast::ergm
