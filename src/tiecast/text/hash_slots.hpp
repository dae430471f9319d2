#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace tiecast {

/// Values by a 64-bit hash, which is taken for the key itself, so that a lookup reads one cache
/// line. A Value that is default-constructed has a `number` that no other has.
template <class Value>
class HashSlots {
 public:
  void prefetch(std::uint64_t hash) const {
    __builtin_prefetch(&slots_[hash & (slots_.size() - 1)]);
  }

  /// Keeps what `make` gives, if the hash is new.
  Value find_or(std::uint64_t hash, const auto& make) {
    Slot& slot = locate(hash);
    if (!slot.empty()) [[likely]]
      return slot.value;
    const Value value = make();
    slot = {hash, value};
    if (2 * ++used_ > slots_.size()) {
      for (const Slot& old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
        if (!old.empty()) locate(old.hash) = old;
      }
    }
    return value;
  }

 private:
  struct Slot {
    std::uint64_t hash = 0;
    Value value;

    [[nodiscard]] bool empty() const { return value.number == Value().number; }
  };

  Slot& locate(std::uint64_t hash) {
    for (std::size_t at = hash;; ++at) {
      Slot& slot = slots_[at & (slots_.size() - 1)];
      if (slot.hash == hash || slot.empty()) return slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(512);
  std::size_t used_ = 0;
};

}  // namespace tiecast
