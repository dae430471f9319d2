// The vector kernels, chosen for the processor at run time. Each runs on the calling thread.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "tiecast/learn/matrix.hpp"

namespace tiecast::learn {

using RowIds = std::span<const std::uint32_t>;

/// Rows [begin, end) of a · b, into the same rows of `out`.
void multiply_rows(const Matrix& a, const Matrix& b, std::size_t begin, std::size_t end,
                   Matrix& out);
void multiply_rows(const SparseMatrix& a, const Matrix& b, std::size_t begin, std::size_t end,
                   Matrix& out);

/// Adds the outer products of rows [begin, end) of `a` and `b` to `out`: a part of aᵀ · b.
void add_outer_products(const Matrix& a, const Matrix& b, std::size_t begin, std::size_t end,
                        Matrix& out);

/// out = Σ weights[i] · matrix[ids[i]], where `out` is a row of a matrix as wide.
void weighted_sum(const Matrix& matrix, RowIds ids, const float* weights, float* out);

/// out[i * right.size() + j] = matrix[left[i]] · matrix[right[j]]. To the last bit, a product
/// depends neither on the other rows in the call nor on which side a row is.
void dot_products(const Matrix& matrix, RowIds left, RowIds right, float* out);

/// Binary cross-entropy of `count` logits, of which the first `positives` have the label 1; the
/// others count `negative_weight` each. Returns the sum, and replaces each logit by the sum's
/// derivative. `logits` has room for padded(count).
double cross_entropy(float* logits, std::size_t count, std::size_t positives,
                     float negative_weight);

/// Scales the gradient of ReLUs whose output is positive, and clears the rest. Both are whole rows.
void through_relu(std::span<float> gradient, const float* output, float scale);

struct AdamStep {
  static constexpr float kMeanDecay = 0.9F;
  static constexpr float kSquareDecay = 0.999F;
  /// Both include the corrections for the moments' bias.
  float rate;
  float epsilon;
};

/// `count` is a multiple of kRowBlock.
void adam_update(const AdamStep& step, std::size_t count, const float* gradient, float* mean,
                 float* square, float* value);

/// A perceptron with one hidden layer of ReLUs and one output.
struct Perceptron {
  /// One row per hidden unit, a multiple of four: its weights, its bias and its output weight.
  Matrix units;
  float bias = 0;
};

/// Applies it to the first `count` columns of `inputs`, which has a row per input.
/// `out` has room for padded(count).
void apply_to_columns(const Perceptron& perceptron, const Matrix& inputs, std::size_t count,
                      float* out);

/// The words of one window, and the words that they are trained against.
struct SkipGramStep {
  static constexpr std::size_t kMostInputs = 32;
  static constexpr std::size_t kOutputs = 6;

  std::size_t input_count;
  /// Distinct rows, and the learning rate of each.
  std::array<float*, kMostInputs> inputs;
  std::array<float, kMostInputs> rates;
  std::array<float*, kOutputs> outputs;
  /// One bit per output. The others are left as they are, but must be rows all the same.
  unsigned used;
  /// Whether the first output is the window's centre. All others are noise.
  bool centre_first;
};

/// One step of gradient descent on the cross-entropy of every pair of an input and an output.
void skip_gram_step(const SkipGramStep& step, std::size_t stride);

}  // namespace tiecast::learn
