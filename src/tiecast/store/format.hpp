// The layout of a model file, which docs/models.md describes.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace tiecast::model_format {

static_assert(std::endian::native == std::endian::little, "Model files are little-endian.");

inline constexpr std::array<char, 8> kMagic{'\x89', 'T', 'I', 'E', 'C', 'A', 'S', 'T'};
inline constexpr std::uint32_t kVersion = 2;
/// The body has one checksum per block, so that a part can be checked without reading the rest.
inline constexpr std::size_t kBlockSize = 4096;
inline constexpr std::size_t kFieldAlignment = 8;

/// The same in every version.
struct Header {
  std::array<char, 8> magic;
  std::uint32_t version;
  /// Of the two fields above, which tells a newer file from a damaged one.
  std::uint32_t checksum;
};

struct Trailer {
  std::uint64_t body_size;
  std::uint32_t directory_size;
  /// Of all that lies between the body and this field.
  std::uint32_t checksum;
};

/// CRC-32, continued from that of the bytes before.
std::uint32_t checksum_of(std::string_view bytes, std::uint32_t before = 0);

template <class T>
std::string_view bytes_of(const T* items, std::size_t count = 1) {
  return {reinterpret_cast<const char*>(items), count * sizeof(T)};
}

template <class Part>
std::string_view before_checksum(const Part& part) {
  return bytes_of(&part).substr(0, offsetof(Part, checksum));
}

}  // namespace tiecast::model_format
