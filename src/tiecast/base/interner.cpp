#include "tiecast/base/interner.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <utility>

namespace tiecast {
namespace {

std::uint32_t slot_hash(std::string_view text) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>()(text));
}

}  // namespace

std::size_t Interner::locate(std::string_view text, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot& slot = slots_[at];
    if (slot.id == kAbsent || (slot.hash == hash && strings_[slot.id] == text)) return at;
  }
}

std::uint32_t Interner::intern(std::string_view text) {
  return insert(text, slot_hash(text));
}

// A lookup misses three times: slot, offset and text. Each loop asks for one of them for all.
void Interner::intern_all(FunctionRef<std::string_view(std::size_t)> text,
                          std::span<std::uint32_t> ids) {
  constexpr std::size_t kBatch = 128;
  std::array<std::string_view, kBatch> texts;
  std::array<std::uint32_t, kBatch> hashes{};
  std::array<std::uint32_t, kBatch> known{};
  for (std::size_t first = 0; first < ids.size(); first += kBatch) {
    const std::size_t count = std::min(kBatch, ids.size() - first);
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t i = 0; i < count; ++i) {
      texts[i] = text(first + i);
      hashes[i] = slot_hash(texts[i]);
      __builtin_prefetch(&slots_[hashes[i] & mask]);
    }
    std::size_t known_count = 0;
    for (const std::uint32_t hash : std::span(hashes).first(count)) {
      std::size_t at = hash & mask;
      while (slots_[at].id != kAbsent && slots_[at].hash != hash) at = (at + 1) & mask;
      known[known_count] = slots_[at].id;
      known_count += slots_[at].id == kAbsent ? 0 : 1;
    }
    for (std::size_t i = 0; i < known_count; ++i) {
      // A short text often straddles two cache lines.
      const std::string_view seen = strings_[known[i]];
      __builtin_prefetch(seen.data());
      __builtin_prefetch(seen.data() + seen.size());
    }
    for (std::size_t i = 0; i < count; ++i) ids[first + i] = insert(texts[i], hashes[i]);
  }
}

std::uint32_t Interner::insert(std::string_view text, std::uint32_t hash) {
  Slot& slot = slots_[locate(text, hash)];
  if (slot.id != kAbsent) return slot.id;
  slot = {hash, size()};
  strings_.add(text);
  if (2 * strings_.size() > slots_.size()) reserve(size());
  return size() - 1;
}

std::uint32_t Interner::find(std::string_view text) const {
  return slots_[locate(text, slot_hash(text))].id;
}

void Interner::reserve(std::size_t count) {
  if (2 * count <= slots_.size()) return;
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(std::bit_ceil(2 * count)));
  const std::size_t mask = slots_.size() - 1;
  for (const Slot& slot : old) {
    if (slot.id == kAbsent) continue;
    std::size_t at = slot.hash & mask;
    while (slots_[at].id != kAbsent) at = (at + 1) & mask;
    slots_[at] = slot;
  }
}

}  // namespace tiecast
