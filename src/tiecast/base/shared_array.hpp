#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace tiecast {

/// Vouches for the bytes of an array in a file, as they are first read.
class ReadGuard {
 public:
  virtual ~ReadGuard() = default;
  /// Throws unless the bytes from `from` to `to` exist and are sound. Safe from any thread.
  [[gnu::cold]] virtual void check(std::size_t from, std::size_t to) const = 0;
};

/// An immutable array whose copies share one buffer, so types built on it are cheap values.
/// Under a guard, indexing and slicing check what they touch, and a raw pointer checks it all.
template <class T>
class SharedArray {
 public:
  using value_type = T;

  SharedArray() = default;
  template <class Allocator = std::allocator<T>>
  SharedArray(std::vector<T, Allocator> items) {
    auto owner = std::make_shared<const std::vector<T, Allocator>>(std::move(items));
    items_ = *owner;
    owner_ = std::move(owner);
  }
  /// `owner` keeps the items and the guard alive.
  SharedArray(std::span<const T> items, std::shared_ptr<const void> owner,
              const ReadGuard* guard = nullptr)
      : owner_(std::move(owner)), items_(items), guard_(guard) {}

  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] bool empty() const { return items_.empty(); }
  [[nodiscard]] const T* data() const { return slice(0, size()).data(); }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return items_.data() + items_.size(); }
  const T& operator[](std::size_t i) const {
    check(i, i + 1);
    return items_[i];
  }
  [[nodiscard, gnu::always_inline]] std::span<const T> slice(std::size_t from,
                                                             std::size_t to) const {
    check(from, to);
    return items_.subspan(from, to - from);
  }

 private:
  [[gnu::always_inline]] void check(std::size_t from, std::size_t to) const {
    if (guard_ != nullptr) [[unlikely]] {
      guard_->check(from * sizeof(T), to * sizeof(T));
    }
  }

  std::shared_ptr<const void> owner_;
  std::span<const T> items_;
  const ReadGuard* guard_ = nullptr;
};

}  // namespace tiecast
