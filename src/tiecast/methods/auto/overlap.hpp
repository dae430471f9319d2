#pragma once

#include "tiecast/methods/auto/pair_table.hpp"
#include "tiecast/methods/auto/profiles.hpp"

namespace tiecast::forecaster {

/// Sums over the items that two authors share, of the product of their weights.
///
/// An item that thousands have would make millions of pairs. So each item has a few leaders, the
/// authors with the largest weight times prominence, and it counts for a pair only if one of the
/// two leads it. The rule is the same from both sides, and both add the items in the same order, so
/// the sum is too. All rows together cost at most twice the leaders for each entry of a profile.
class Overlap {
 public:
  Overlap() = default;
  /// `second` may give other weights for the same entries.
  Overlap(const Profiles& profiles, std::size_t items, std::uint32_t leaders,
          std::span<const float> prominence, const Profiles& second = {});

  /// Adds everyone whose sum with u is not 0.
  void retrieve(NodeId u, Shortlist& shortlist) const;
  /// Adds the sums to a column of an indexed table.
  void add_to(PairTable& table, std::size_t column) const;
  /// Also the sums of the second weights and the counts of items, to the two columns after it.
  void add_all_to(PairTable& table, std::size_t column) const;

  /// Adds u's sums by author.
  void add_to(NodeId u, SparseRow& sums) const;

  [[nodiscard]] const Profiles& profiles() const { return of_author_; }

  static void fields(auto& self, const auto& file) {
    file.field("of_author", self.of_author_);
    file.field("of_item", self.of_item_);
    file.field("leads", self.leads_);
    file.field("second_of_author", self.second_of_author_);
    file.field("second_of_item", self.second_of_item_);
    file.field("leaders", self.leaders_);
  }

 private:
  /// Calls visit(entry, own weight, first, authors), with positions among all entries.
  void for_each_item(NodeId u, auto visit) const;

  Profiles of_author_;
  /// The leaders first.
  Profiles of_item_;
  /// Beside the entries of one or the other.
  SharedArray<std::uint8_t> leads_;
  SharedArray<float> second_of_author_;
  SharedArray<float> second_of_item_;
  std::uint32_t leaders_ = 0;
};

}  // namespace tiecast::forecaster
