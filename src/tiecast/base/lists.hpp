#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "tiecast/base/shared_array.hpp"

namespace tiecast {

/// Immutable lists of varying length, packed into one array.
template <class T, class View = std::span<const T>>
class Lists {
 public:
  class Builder {
   public:
    void add(View list) {
      items_.insert(items_.end(), list.begin(), list.end());
      offsets_.push_back(items_.size());
    }
    [[nodiscard]] std::size_t size() const { return offsets_.size() - 1; }
    View operator[](std::size_t i) const {
      return View(items_.data() + offsets_[i], offsets_[i + 1] - offsets_[i]);
    }
    void clear() {
      items_.clear();
      offsets_.resize(1);
    }
    Lists build() && { return {std::move(offsets_), std::move(items_)}; }

   private:
    std::vector<std::uint64_t> offsets_{0};
    std::vector<T> items_;
  };

  Lists() = default;
  Lists(SharedArray<std::uint64_t> offsets, SharedArray<T> items)
      : offsets_(std::move(offsets)), items_(std::move(items)) {}

  [[nodiscard]] std::size_t size() const { return offsets_.empty() ? 0 : offsets_.size() - 1; }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[gnu::always_inline]] View operator[](std::size_t i) const {
    const auto bounds = offsets_.slice(i, i + 2);
    const auto list = items_.slice(bounds[0], bounds[1]);
    return View(list.data(), list.size());
  }
  [[nodiscard]] std::size_t size_of(std::size_t i) const {
    const auto bounds = offsets_.slice(i, i + 2);
    return bounds[1] - bounds[0];
  }
  [[nodiscard]] const SharedArray<std::uint64_t>& offsets() const { return offsets_; }
  [[nodiscard]] const SharedArray<T>& items() const { return items_; }

 private:
  SharedArray<std::uint64_t> offsets_;
  SharedArray<T> items_;
};

using Strings = Lists<char, std::string_view>;
using IdLists = Lists<std::uint32_t>;

/// For each id below `id_count`, the lists that hold it, in rising order.
IdLists transpose(const IdLists& lists, std::size_t id_count);

}  // namespace tiecast
