#include <array>

#include "tiecast/evaluate/score_key.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tiecast/evaluate/score_key_simd.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tiecast::HWY_NAMESPACE {

// score_key() has no branch, so the compiler vectorises this for each instruction set.
bool keys_of_scores(const double* HWY_RESTRICT scores, std::size_t count,
                    ScoreKey* HWY_RESTRICT keys) {
  ScoreKey outside = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const ScoreKey key = score_key(scores[i]);
    keys[i] = key;
    outside |= (key - kUnscoredKey) | (2 * kZeroKey - kUnscoredKey - 1 - key);
  }
  return outside >= 0;
}

void buckets_in_words(const KeyLevels::Word* HWY_RESTRICT words, const ScoreKey* HWY_RESTRICT keys,
                      std::size_t count, std::uint32_t* HWY_RESTRICT buckets) {
  for (std::size_t i = 0; i < count; ++i) buckets[i] = words[i].bucket(keys[i]);
}

}  // namespace tiecast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tiecast {

HWY_EXPORT(keys_of_scores);
HWY_EXPORT(buckets_in_words);

void KeyLevels::find_buckets(std::span<const ScoreKey> keys, std::uint32_t* buckets) const {
  std::array<Word, kBatch> words;
  for (std::size_t i = 0; i < keys.size(); ++i) words[i] = word_of(keys[i]);
  HWY_DYNAMIC_DISPATCH(buckets_in_words)(words.data(), keys.data(), keys.size(), buckets);
}

bool score_keys(std::span<const double> scores, ScoreKey* keys) {
  return HWY_DYNAMIC_DISPATCH(keys_of_scores)(scores.data(), scores.size(), keys);
}

}  // namespace tiecast
#endif
