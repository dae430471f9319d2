#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "tiecast/rank/model.hpp"

namespace tiecast {

/// A score rounded to 18 significant bits, as an integer with the same order.
using ScoreKey = std::int32_t;

inline constexpr int kKeyFractionBits = 17;
inline constexpr int kKeyDroppedBits = 52 - kKeyFractionBits;
inline constexpr ScoreKey kZeroKey = 1 << 28;

/// Rounds as round_to_bits(score, 18) does: a carry out of the fraction raises the exponent.
constexpr ScoreKey score_key(double score) {
  const auto bits = std::bit_cast<std::uint64_t>(score);
  const std::uint64_t size = bits << 1 >> 1;
  const std::uint64_t half_to_even =
      (std::uint64_t{1} << (kKeyDroppedBits - 1)) - 1 + (size >> kKeyDroppedBits & 1);
  const auto rounded = static_cast<ScoreKey>((size + half_to_even) >> kKeyDroppedBits);
  const ScoreKey sign = -static_cast<ScoreKey>(bits >> 63);
  return kZeroKey + ((rounded ^ sign) - sign);
}

constexpr double key_score(ScoreKey key) {
  const std::uint64_t size = key < kZeroKey ? kZeroKey - key : key - kZeroKey;
  const auto score = std::bit_cast<double>(size << kKeyDroppedBits);
  return key < kZeroKey ? -score : score;
}

inline constexpr ScoreKey kUnscoredKey = score_key(kUnscored);

/// The key of each score. Returns false if one is NaN or plus infinity.
bool score_keys(std::span<const double> scores, ScoreKey* keys);

/// Places a key among given levels without a search: the levels are bits in a table, and each word
/// knows how many lie below it. Only powers of two that hold a level take up room.
class KeyLevels {
 public:
  struct Word {
    std::uint32_t levels;
    std::uint32_t below;

    [[nodiscard, gnu::always_inline]] std::uint32_t bucket(ScoreKey key) const {
      const int bit = key & 31;
      // std::popcount is a library call on baseline x86-64, and most vector units lack it.
      std::uint32_t x = levels & ((1U << bit) - 1);
      x -= x >> 1 & 0x55555555;
      x = (x & 0x33333333) + (x >> 2 & 0x33333333);
      x = ((x + (x >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
      return 2 * (below + x) + (levels >> bit & 1);
    }
  };

  /// In any order, with repeats. kUnscoredKey is always added.
  explicit KeyLevels(std::vector<ScoreKey> keys);

  /// 2i + 1 for level i, counted from the lowest, and 2i for the gap below it. Not for NaN.
  [[nodiscard]] std::uint32_t bucket(ScoreKey key) const { return word_of(key).bucket(key); }
  /// The same for up to kBatch keys.
  void find_buckets(std::span<const ScoreKey> keys, std::uint32_t* buckets) const;
  static constexpr std::size_t kBatch = 256;

  [[nodiscard]] std::size_t bucket_count() const { return 2 * keys_.size() + 1; }
  /// The lowest score in a bucket above 0.
  [[nodiscard]] double floor(std::size_t bucket) const {
    return key_score(keys_[(bucket - 1) / 2] + (bucket % 2 == 0 ? 1 : 0));
  }

 private:
  struct Octave {
    std::uint32_t first_word;
    std::uint32_t word_mask;
  };

  [[nodiscard]] Word word_of(ScoreKey key) const {
    const Octave octave = octaves_[key >> kKeyFractionBits];
    return words_[octave.first_word + (key >> 5 & octave.word_mask)];
  }

  std::vector<ScoreKey> keys_;
  std::vector<Octave> octaves_;
  std::vector<Word> words_;
};

}  // namespace tiecast
