#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "tiecast/base/function_ref.hpp"
#include "tiecast/base/lists.hpp"

namespace tiecast {

/// Numbers distinct strings in the order they come, and keeps them packed.
class Interner {
 public:
  static constexpr std::uint32_t kAbsent = ~std::uint32_t{0};

  std::uint32_t intern(std::string_view text);
  /// The same for text(i) into each ids[i], with their cache misses overlapped.
  void intern_all(FunctionRef<std::string_view(std::size_t)> text, std::span<std::uint32_t> ids);
  /// Spares the table its growth up to `count` strings.
  void reserve(std::size_t count);
  [[nodiscard]] std::uint32_t find(std::string_view text) const;

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(strings_.size()); }
  std::string_view operator[](std::size_t id) const { return strings_[id]; }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t id = kAbsent;
  };

  [[nodiscard]] std::size_t locate(std::string_view text, std::uint32_t hash) const;
  std::uint32_t insert(std::string_view text, std::uint32_t hash);

  Strings::Builder strings_;
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace tiecast
