#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

#include "tiecast/base/lists.hpp"
#include "tiecast/base/parallel.hpp"
#include "tiecast/base/prefetch.hpp"

namespace tiecast {

/// make(0) to make(count - 1), made on all threads.
template <class Make>
auto tabulate(std::size_t count, const Make& make, const Context& context) {
  std::vector<decltype(make(0))> values(count);
  parallel_for(context, count, 1 << 14, [&](std::size_t begin, std::size_t end, unsigned) {
    for (std::size_t i = begin; i < end; ++i) values[i] = make(i);
  });
  return values;
}

/// Packs the lists item(0) to item(count - 1), without the slack of a growing array.
template <class Item>
auto pack_lists(std::size_t count, const Item& item, const Context& context) {
  using List = decltype(item(0));
  using Value = List::value_type;
  const auto size = [&](std::size_t i) -> std::uint64_t { return i == 0 ? 0 : item(i - 1).size(); };
  std::vector<std::uint64_t> offsets = tabulate(count + 1, size, context);
  std::inclusive_scan(offsets.begin(), offsets.end(), offsets.begin());
  std::vector<Value> values(offsets.back());
  parallel_for(context, count, 1 << 14, [&](std::size_t begin, std::size_t end, unsigned) {
    // The lists lie anywhere, so a batch of them is fetched before any is copied.
    std::array<List, 64> batch;
    for (std::size_t first = begin; first < end; first += batch.size()) {
      const std::size_t held = std::min(batch.size(), end - first);
      for (std::size_t i = 0; i < held; ++i) {
        batch[i] = item(first + i);
        prefetch_items(batch[i]);
      }
      for (std::size_t i = 0; i < held; ++i) {
        std::ranges::copy(batch[i], values.data() + offsets[first + i]);
      }
    }
  });
  return Lists<Value, List>(std::move(offsets), std::move(values));
}

}  // namespace tiecast
