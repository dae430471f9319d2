#pragma once

#include <cstring>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>

#include "tiecast/base/error.hpp"

// Tasks and results as bytes, on their way between processes of the same version.
namespace tiecast {

struct Packer {
  template <class T>
  void operator()(const T& value) {
    if constexpr (std::ranges::range<T>) {
      (*this)(value.size());
      for (const auto& item : value) (*this)(item);
    } else {
      static_assert(std::is_trivially_copyable_v<T>);
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
  }

  std::string bytes;
};

struct Unpacker {
  template <class T>
  void operator()(T& value) {
    if constexpr (std::ranges::range<T>) {
      std::size_t size = 0;
      (*this)(size);
      expect(size);
      value.resize(size);
      for (auto& item : value) (*this)(item);
    } else {
      expect(sizeof value);
      std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
      bytes.remove_prefix(sizeof value);
    }
  }

  void expect(std::size_t size) const {
    if (size > bytes.size()) throw InputError("a worker sent a result that is cut short.");
  }

  std::string_view bytes;
};

/// `members` is a tuple of references, as from std::tie.
std::string packed(const auto& members) {
  Packer packer;
  std::apply([&](const auto&... member) { (packer(member), ...); }, members);
  return std::move(packer.bytes);
}

void unpack(std::string_view bytes, const auto& members) {
  Unpacker unpacker{bytes};
  std::apply([&](auto&... member) { (unpacker(member), ...); }, members);
}

}  // namespace tiecast
