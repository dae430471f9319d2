#pragma once

#include <bitset>
#include <string>
#include <vector>

#include "tiecast/methods/auto/evidence.hpp"

namespace tiecast::forecaster {

/// Each has a model of its own. `near` pairs are strangers whom some evidence retrieves, and all
/// other strangers are `distant`.
enum PairKind : std::uint8_t { near, distant, repeat };
inline constexpr std::array kPairKinds{near, distant, repeat};
template <class T>
using ByPairKind = std::array<T, kPairKinds.size()>;

/// By position among the kinds of evidence.
using EvidenceSet = std::bitset<16>;

/// All features, in one order: those of authors, the quick ones, the others of pairs, and products.
struct FeatureList {
  /// Where a kind's features begin. The second and third count from the first quick one.
  struct Starts {
    std::size_t author;
    std::size_t quick;
    std::size_t pair;
  };
  /// Two features of pairs, counted in the same way.
  struct Product {
    std::size_t one;
    std::size_t other;
  };

  std::vector<EvidenceKind> kinds;
  std::vector<Starts> starts;
  std::vector<Product> products;
  std::vector<std::string> names;
  /// Beside `names`. A product belongs to the kind of its first feature.
  std::vector<std::size_t> kind_of;
  std::size_t author_count = 0;
  std::size_t quick_count = 0;

  /// How many of the first features a kind of pair has.
  [[nodiscard]] std::size_t width(PairKind kind) const {
    return kind == distant ? author_count + quick_count : names.size();
  }
  /// Each gives the count of names or of kinds where there is none of that name.
  [[nodiscard]] std::size_t feature(std::string_view name) const;
  [[nodiscard]] std::size_t kind(std::string_view name) const;
};

const FeatureList& feature_list();

}  // namespace tiecast::forecaster
