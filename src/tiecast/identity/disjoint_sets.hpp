#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace tiecast {

/// Union-find with path halving.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parent_(count) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  std::uint32_t find(std::uint32_t item) {
    while (parent_[item] != item) item = parent_[item] = parent_[parent_[item]];
    return item;
  }
  /// The set of `into` keeps its root, which is returned.
  std::uint32_t unite(std::uint32_t item, std::uint32_t into) {
    const std::uint32_t root = find(into);
    return parent_[find(item)] = root;
  }

 private:
  std::vector<std::uint32_t> parent_;
};

}  // namespace tiecast
