// All the words of a window are trained against its centre and the same noise words. The expected
// gradient is word2vec's, but the work is a few small matrix products on rows that stay in cache.
//
// Threads need no locks, and change no result. The vocabulary is dealt into stripes, and a round
// trains one batch for each stripe. A batch draws its noise from its stripe, whose output rows it
// alone may change. Of all other rows it changes copies, and the changes are added up in a fixed
// order when the round ends.
#include "tiecast/learn/skip_gram.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <memory>
#include <optional>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/parallel.hpp"
#include "tiecast/learn/alias.hpp"
#include "tiecast/learn/kernels.hpp"

namespace tiecast::learn {
namespace {

std::vector<double> count_words(const Sentences& sentences, const Context& context) {
  std::vector<std::vector<double>> counts(worker_count(context));
  Progress progress(context, "Counting visits", sentences.batches);
  parallel_for(context, sentences.batches, 16, [&](auto begin, auto end, unsigned worker) {
    counts[worker].resize(sentences.vocabulary);
    std::vector<std::uint32_t> words;
    for (std::uint64_t batch = begin; batch < end; ++batch) {
      sentences.fill(batch, words);
      for (const std::uint32_t word : words) ++counts[worker][word];
    }
    progress.advance(end - begin);
  });
  std::vector<double> total(sentences.vocabulary);
  for (const std::vector<double>& part : counts) {
    for (std::size_t word = 0; word < part.size(); ++word) total[word] += part[word];
  }
  return total;
}

struct WordVectors {
  Matrix input;
  Matrix output;
};

/// Words with about the same share of the noise in each.
struct Stripes {
  explicit Stripes(std::span<const double> counts) : of_word(counts.size()) {
    constexpr std::size_t kMost = 32;
    std::vector<std::uint32_t> order;
    for (std::uint32_t word = 0; word < counts.size(); ++word) {
      if (counts[word] > 0) order.push_back(word);
    }
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t w) { return counts[w]; });
    // A round then meets a usual word less than once, so its batches seldom work on the same rows.
    words.resize(
        std::bit_floor(std::clamp<std::size_t>(order.size() / (2 * kBatchWords), 1, kMost)));
    for (std::size_t i = 0; i < order.size(); ++i) {
      const std::size_t turn = i % (2 * words.size());
      of_word[order[i]] = std::min(turn, 2 * words.size() - 1 - turn);
      words[of_word[order[i]]].push_back(order[i]);
    }
    for (const std::vector<std::uint32_t>& own : words) {
      std::vector<double> weights(own.size());
      for (std::size_t i = 0; i < own.size(); ++i) weights[i] = std::pow(counts[own[i]], 0.75);
      noise.push_back(alias_table(std::move(weights)));
    }
  }

  std::vector<std::uint8_t> of_word;
  std::vector<std::vector<std::uint32_t>> words;
  std::vector<std::vector<AliasSlot>> noise;
};

/// One stripe's batch of a round. Its words are numbered in the order in which they come.
class alignas(kAlignment) BatchTrainer {
 public:
  BatchTrainer(WordVectors& vectors, const Stripes& stripes, std::size_t stripe,
               const SkipGramOptions& options)
      : vectors_(vectors),
        stripes_(stripes),
        stripe_(stripe),
        options_(options),
        stride_(vectors.input.stride()),
        spare_(1, options.dim),
        window_(2 * options.window + 1) {}

  /// Copies the rows that it will change. `numbers` is by word, and is 0 before and after.
  void take(const Sentences& sentences, std::optional<std::uint64_t> batch,
            std::vector<std::uint32_t>& numbers) {
    text_.clear();
    words_.clear();
    if (batch) sentences.fill(*batch, text_);
    for (std::uint32_t& word : text_) {
      if (numbers[word] == 0) {
        words_.push_back(word);
        numbers[word] = words_.size();
        prefetch(vectors_.output[word]);
        prefetch(vectors_.input[word]);
      }
      word = numbers[word] - 1;
    }
    copies_.resize(std::max(copies_.size(), kCopies * words_.size() * stride_));
    repeats_.resize(std::max(repeats_.size(), words_.size()));
    for (std::uint32_t i = 0; i < words_.size(); ++i) {
      numbers[words_[i]] = 0;
      copy_row(vectors_.input[words_[i]], copy(i, kInput));
      copy_row(vectors_.output[words_[i]], copy(i, kOutput));
      copy_row(vectors_.output[words_[i]], copy(i, kOldOutput));
    }
  }

  /// Leaves the changes in place of the copies.
  void train(std::size_t length, float rate, Random random) {
    for (std::size_t first = 0; first < text_.size(); first += length)
      train_sentence(std::span(text_).subspan(first, length), rate, random);
    for (std::uint32_t i = 0; i < words_.size(); ++i) {
      add_row(-1, vectors_.input[words_[i]], copy(i, kInput));
      add_row(-1, copy(i, kOldOutput), copy(i, kOutput));
    }
  }

  [[nodiscard]] std::span<const std::uint32_t> words() const { return words_; }

  void hand_in(std::uint32_t number, float share) {
    add_row(share, copy(number, kInput), vectors_.input[words_[number]]);
    add_row(share, copy(number, kOutput), vectors_.output[words_[number]]);
  }

 private:
  enum Copy : std::uint8_t { kInput, kOutput, kOldOutput, kCopies };

  float* copy(std::size_t number, Copy which) {
    return copies_.data() + (number * kCopies + which) * stride_;
  }

  // Whole blocks, which the compiler turns into vector code.
  void copy_row(const float* from, float* to) const {
    for (std::size_t k = 0; k < stride_; k += kRowBlock)
      std::memcpy(to + k, from + k, kRowBlock * sizeof(float));
  }
  void add_row(float share, const float* __restrict from, float* __restrict to) const {
    for (std::size_t k = 0; k < stride_; k += kRowBlock) {
      for (std::size_t j = 0; j < kRowBlock; ++j) to[k + j] += share * from[k + j];
    }
  }

  void prefetch(const float* row) const {
    for (std::size_t k = 0; k < stride_; k += kRowBlock) __builtin_prefetch(row + k);
  }

  void train_sentence(std::span<const std::uint32_t> words, float rate, Random& random) {
    const std::size_t per_word = 1 + options_.negatives;
    draw_outputs(words, random);
    const std::span<float* const> outputs(outputs_);
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (i + 1 < words.size()) {
        for (const float* row : outputs.subspan((i + 1) * per_word + 1, per_word - 1))
          prefetch(row);
      }
      const auto window = gather_window(words, i, 1 + random.below(options_.window));
      for (std::size_t done = 0; done < window.size(); done += step_.input_count) {
        step_.input_count = std::min(SkipGramStep::kMostInputs, window.size() - done);
        for (std::size_t k = 0; k < step_.input_count; ++k) {
          const std::uint32_t word = window[done + k];
          step_.inputs[k] = copy(word, kInput);
          step_.rates[k] = rate * static_cast<float>(std::exchange(repeats_[word], 0));
        }
        train_against(outputs.subspan(i * per_word, per_word));
      }
    }
  }

  // Each word's own output row, followed by its noise.
  void draw_outputs(std::span<const std::uint32_t> numbers, Random& shared) {
    Random random(shared.next());
    const std::span<const std::uint32_t> own = stripes_.words[stripe_];
    const std::span<const AliasSlot> noise = stripes_.noise[stripe_];
    outputs_.resize(numbers.size() * (1 + options_.negatives));
    float** next = outputs_.data();
    for (const std::uint32_t number : numbers) {
      const std::uint32_t word = words_[number];
      *next++ = stripes_.of_word[word] == stripe_ ? vectors_.output[word] : copy(number, kOutput);
      for (std::size_t j = 0; j < options_.negatives; ++j)
        *next++ = vectors_.output[own[draw(noise, random.next())]];
    }
  }

  // Walks often turn back, so each word is taken once, with its count left in repeats_.
  std::span<const std::uint32_t> gather_window(std::span<const std::uint32_t> words,
                                               std::size_t centre, std::size_t reach) {
    const std::size_t first = centre - std::min(centre, reach);
    const std::size_t last = std::min(words.size() - 1, centre + reach);
    std::size_t count = 0;
    for (std::size_t i = first; i < last; ++i) {
      const std::uint32_t word = words[i + static_cast<std::size_t>(i >= centre)];
      window_[count] = word;
      count += static_cast<std::size_t>(repeats_[word]++ == 0);
    }
    return {window_.data(), count};
  }

  // The first output is the centre. As in word2vec, noise that equals it is skipped.
  void train_against(std::span<float* const> outputs) {
    for (std::size_t done = 0; done < outputs.size(); done += SkipGramStep::kOutputs) {
      unsigned used = 0;
      for (std::size_t j = 0; j < SkipGramStep::kOutputs; ++j) {
        const std::size_t at = done + j;
        step_.outputs[j] = at < outputs.size() ? outputs[at] : spare_[0];
        used |= unsigned{at == 0 || (at < outputs.size() && outputs[at] != outputs[0])} << j;
      }
      step_.used = used;
      step_.centre_first = done == 0;
      skip_gram_step(step_, spare_.stride());
    }
  }

  WordVectors& vectors_;
  const Stripes& stripes_;
  std::size_t stripe_;
  const SkipGramOptions& options_;
  std::size_t stride_;
  Matrix spare_;
  /// The sentences in numbers, and the word of each number.
  std::vector<std::uint32_t> text_;
  std::vector<std::uint32_t> words_;
  AlignedVector<float> copies_;
  std::vector<std::uint16_t> repeats_;
  std::vector<std::uint32_t> window_;
  std::vector<float*> outputs_;
  SkipGramStep step_{};
};

/// Adds in the changes to the words of some stripes. `batches` is by word, and is 0 before and
/// after.
void add_changes(std::span<BatchTrainer> trainers, const Stripes& stripes, std::size_t begin,
                 std::size_t end, std::vector<std::uint32_t>& batches) {
  // The batches that met a frequent word have all moved it the same way, and their sum would
  // overshoot. So no more than this many count in full.
  constexpr float kMostInFull = 4;
  struct Change {
    BatchTrainer* trainer;
    std::uint32_t number;
    std::uint32_t word;
  };
  std::size_t count = 1;
  for (const BatchTrainer& trainer : trainers) count += trainer.words().size();
  const auto changes = std::make_unique_for_overwrite<Change[]>(count);
  count = 0;
  for (BatchTrainer& trainer : trainers) {
    for (std::uint32_t number = 0; const std::uint32_t word : trainer.words()) {
      changes[count] = {&trainer, number++, word};
      count += static_cast<std::size_t>(stripes.of_word[word] - begin < end - begin);
    }
  }
  const std::span own(changes.get(), count);
  for (const Change& change : own) ++batches[change.word];
  for (const auto& [trainer, number, word] : own)
    trainer->hand_in(number, std::min(1.0F, kMostInFull / static_cast<float>(batches[word])));
  for (const Change& change : own) batches[change.word] = 0;
}

}  // namespace

Matrix train_skip_gram(const Sentences& sentences, const SkipGramOptions& options,
                       const Context& context) {
  WordVectors vectors{
      Matrix::uniform(sentences.vocabulary, options.dim, 1 / static_cast<double>(options.dim),
                      Random(context.seed, "word vectors")),
      Matrix(sentences.vocabulary, options.dim)};
  const std::vector<double> counts = count_words(sentences, context);
  for (std::size_t word = 0; word < counts.size(); ++word) {
    if (counts[word] == 0) std::ranges::fill(vectors.input.row(word), 0.0F);
  }
  const Stripes stripes(counts);
  const std::size_t width = stripes.words.size();
  std::vector<BatchTrainer> trainers;
  trainers.reserve(width);
  for (std::size_t stripe = 0; stripe < width; ++stripe)
    trainers.emplace_back(vectors, stripes, stripe, options);
  // A thread keeps to the same stripes, whose rows then stay in its cache.
  const std::size_t grain = (width + worker_count(context) - 1) / worker_count(context);
  std::vector marks((width + grain - 1) / grain, std::vector<std::uint32_t>(sentences.vocabulary));

  constexpr double kLastRateShare = 0.004;
  const std::uint64_t total = sentences.batches * options.epochs;
  Progress progress(context, "Training skip-gram", total);
  for (std::uint64_t first = 0; first < total; first += width) {
    // No sentence should meet the same stripe in every epoch.
    const std::uint64_t turn = mix(context.seed, first) % width;
    const double done = static_cast<double>(first) / static_cast<double>(total);
    const auto rate = static_cast<float>(options.rate * (1 - done * (1 - kLastRateShare)));
    parallel_for(context, width, grain, [&](std::size_t begin, std::size_t end, unsigned) {
      for (std::size_t stripe = begin; stripe < end; ++stripe) {
        const std::uint64_t batch = first + (stripe + turn) % width;
        trainers[stripe].take(
            sentences, batch < total ? std::optional(batch % sentences.batches) : std::nullopt,
            marks[begin / grain]);
      }
    });
    parallel_for(context, width, grain, [&](std::size_t begin, std::size_t end, unsigned) {
      for (std::size_t stripe = begin; stripe < end; ++stripe)
        trainers[stripe].train(sentences.length, rate,
                               Random(context.seed, "skip-gram", first + stripe));
    });
    parallel_for(context, width, grain, [&](std::size_t begin, std::size_t end, unsigned) {
      add_changes(trainers, stripes, begin, end, marks[begin / grain]);
    });
    progress.advance(std::min<std::uint64_t>(width, total - first));
  }
  // Sound vectors have values near 1.
  if (!vectors.input.bounded(1e3F)) {
    throw FitError(fmt::format("skip-gram diverged. Try an lr below {:g}.", options.rate));
  }
  return std::move(vectors.input);
}

}  // namespace tiecast::learn
