#pragma once

#include <cstdint>
#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/base/function_ref.hpp"
#include "tiecast/learn/matrix.hpp"

namespace tiecast::learn {

struct SkipGramOptions {
  std::size_t dim;
  /// Each word draws its reach from 1 to this.
  std::size_t window;
  /// Passes over the same sentences.
  std::size_t epochs;
  /// Noise words for each pair of words.
  std::size_t negatives;
  /// The first learning rate. It falls linearly to almost nothing.
  double rate;
};

inline constexpr std::size_t kBatchWords = 256;

/// A corpus that is never stored.
struct Sentences {
  /// Words are the numbers below this.
  std::size_t vocabulary;
  /// Words to a sentence.
  std::size_t length;
  /// The units of work, of about kBatchWords each.
  std::uint64_t batches;
  /// Gives a batch's sentences, end to end, and the same each time. Called from any thread.
  FunctionRef<void(std::uint64_t batch, std::vector<std::uint32_t>& words)> fill;
};

/// Skip-gram with negative sampling. Returns one row per word, zero for a word that never occurs.
/// The result does not depend on the threads. Throws FitError if it diverges.
Matrix train_skip_gram(const Sentences& sentences, const SkipGramOptions& options,
                       const Context& context);

}  // namespace tiecast::learn
