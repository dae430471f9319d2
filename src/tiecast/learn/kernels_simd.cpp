#include <algorithm>

#include "tiecast/learn/kernels.hpp"

// The tiles below are arrays of vectors, which SVE does not have.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tiecast/learn/kernels_simd.cpp"
#include <hwy/foreach_target.h>
// These must follow foreach_target.h.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tiecast::learn::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, kRowBlock>;
using Vector = hn::Vec<Tag>;
constexpr Tag kTag;
constexpr std::size_t kLanes = hn::MaxLanes(kTag);
// So many vectors divide any padded row.
constexpr std::size_t kPair = kLanes == kRowBlock ? 1 : 2;

HWY_INLINE Vector load(const float* from) {
  return hn::LoadU(kTag, from);
}
HWY_INLINE void store(Vector vector, float* to) {
  hn::StoreU(vector, kTag, to);
}
HWY_INLINE Vector all(float value) {
  return hn::Set(kTag, value);
}

#if HWY_TARGET != HWY_SCALAR
// Adds up the vector's blocks of four.
template <class D>
HWY_INLINE void store_folded(D d, hn::Vec<D> vector, float* out) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    hn::StoreU(vector, d, out);
  } else {
    const hn::Half<D> half;
    store_folded(half, hn::Add(hn::LowerHalf(half, vector), hn::UpperHalf(half, vector)), out);
  }
}
#endif

// Writes the sum of each vector's lanes, at a fraction of the cost of four separate sums.
HWY_INLINE void store_sums(Vector a, Vector b, Vector c, Vector d, float* out) {
#if HWY_TARGET == HWY_SCALAR
  for (const Vector vector : {a, b, c, d}) *out++ = hn::GetLane(vector);
#else
  const hn::Repartition<std::uint64_t, Tag> wide;
  const auto ab = BitCast(wide, Add(InterleaveLower(kTag, a, b), InterleaveUpper(kTag, a, b)));
  const auto cd = BitCast(wide, Add(InterleaveLower(kTag, c, d), InterleaveUpper(kTag, c, d)));
  const Vector sums = Add(BitCast(kTag, InterleaveLower(wide, ab, cd)),
                          BitCast(kTag, InterleaveUpper(wide, ab, cd)));
  store_folded(kTag, sums, out);
#endif
}

// out[i] (+)= Σ a[i * row_step + k * inner_step] · b[k], so that `a` may be read transposed.
struct Product {
  const float* a;
  std::size_t row_step;
  std::size_t inner_step;
  std::size_t inner;
  const float* b;
  float* out;
  std::size_t stride;
  bool add;
};

template <std::size_t kRows, std::size_t kVectors>
HWY_INLINE void product_tile(const Product& p, std::size_t first, std::size_t column) {
  float* out = p.out + first * p.stride + column;
  Vector sums[kRows][kVectors];
  for (std::size_t i = 0; i < kRows; ++i) {
    for (std::size_t j = 0; j < kVectors; ++j)
      sums[i][j] = p.add ? load(out + i * p.stride + j * kLanes) : all(0);
  }
  const float* a = p.a + first * p.row_step;
  for (std::size_t k = 0; k < p.inner; ++k) {
    Vector b[kVectors];
    for (std::size_t j = 0; j < kVectors; ++j)
      b[j] = load(p.b + k * p.stride + column + j * kLanes);
    for (std::size_t i = 0; i < kRows; ++i) {
      const Vector factor = all(a[i * p.row_step + k * p.inner_step]);
      for (std::size_t j = 0; j < kVectors; ++j) sums[i][j] = MulAdd(factor, b[j], sums[i][j]);
    }
  }
  for (std::size_t i = 0; i < kRows; ++i) {
    for (std::size_t j = 0; j < kVectors; ++j) store(sums[i][j], out + i * p.stride + j * kLanes);
  }
}

template <std::size_t kRows>
HWY_INLINE void product_rows(const Product& p, std::size_t first) {
  // AVX-512 has twice the registers.
  constexpr std::size_t kWidest = kLanes == kRowBlock ? 4 : 2;
  std::size_t j = 0;
  for (; j + kWidest * kLanes <= p.stride; j += kWidest * kLanes)
    product_tile<kRows, kWidest>(p, first, j);
  for (; j < p.stride; j += kPair * kLanes) product_tile<kRows, kPair>(p, first, j);
}

HWY_INLINE void product(const Product& p, std::size_t rows) {
  std::size_t i = 0;
  for (; i + 4 <= rows; i += 4) product_rows<4>(p, i);
  for (; i < rows; ++i) product_rows<1>(p, i);
}

void multiply_rows(const Matrix& a, const Matrix& b, std::size_t begin, std::size_t end,
                   Matrix& out) {
  product({a[begin], a.stride(), 1, a.columns(), b[0], out[begin], b.stride(), false}, end - begin);
}

void add_outer_products(const Matrix& a, const Matrix& b, std::size_t begin, std::size_t end,
                        Matrix& out) {
  constexpr std::size_t kCachedRows = 48;
  for (std::size_t i = begin; i < end; i += kCachedRows) {
    const std::size_t rows = std::min(kCachedRows, end - i);
    product({a[i], 1, a.stride(), rows, b[i], out[0], b.stride(), true}, a.columns());
  }
}

// With `ahead`, it asks for the rows of ids[i + ahead], which lie past the end of the span.
template <std::size_t kVectors>
HWY_INLINE void weighted_columns(const float* first, std::size_t stride, RowIds ids,
                                 std::size_t ahead, const float* weights, float* out) {
  Vector sums[kVectors];
  for (Vector& sum : sums) sum = all(0);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (ahead > 0) {
      const float* later = first + *(ids.data() + i + ahead) * stride;
      for (std::size_t j = 0; j < kVectors * kLanes; j += kRowBlock) __builtin_prefetch(later + j);
    }
    const float* row = first + ids[i] * stride;
    const Vector weight = all(weights[i]);
    for (std::size_t j = 0; j < kVectors; ++j) {
      sums[j] = MulAdd(weight, load(row + j * kLanes), sums[j]);
    }
  }
  for (std::size_t j = 0; j < kVectors; ++j) store(sums[j], out + j * kLanes);
}

HWY_INLINE void weighted_row(const Matrix& matrix, RowIds ids, std::size_t ahead,
                             const float* weights, float* out) {
  constexpr std::size_t kWidest = kLanes == kRowBlock ? 4 : 8;
  const std::size_t stride = matrix.stride();
  std::size_t j = 0;
  for (; j + kWidest * kLanes <= stride; j += kWidest * kLanes)
    weighted_columns<kWidest>(matrix[0] + j, stride, ids, ahead, weights, out + j);
  for (; j < stride; j += kPair * kLanes)
    weighted_columns<kPair>(matrix[0] + j, stride, ids, ahead, weights, out + j);
}

void weighted_sum(const Matrix& matrix, RowIds ids, const float* weights, float* out) {
  weighted_row(matrix, ids, 0, weights, out);
}

void multiply_sparse_rows(const SparseMatrix& a, const Matrix& b, std::size_t begin,
                          std::size_t end, Matrix& out) {
  constexpr std::size_t kAhead = 12;
  for (std::size_t i = begin; i < end; ++i) {
    const std::uint64_t first = a.offsets[i];
    const std::uint64_t last = a.offsets[i + 1];
    out.prefetch(std::min(i + 2, end - 1));
    weighted_row(b, RowIds(a.columns).subspan(first, last - first),
                 std::min<std::size_t>(kAhead, a.columns.size() - last), a.values.data() + first,
                 out[i]);
  }
}

// The products of kRows rows with four others, lane by lane.
template <std::size_t kRows>
HWY_INLINE void dot_tile(const Matrix& matrix, const std::uint32_t* left,
                         const float* const (&right)[4], float* out, std::size_t out_stride) {
  const std::size_t stride = matrix.stride();
  const float* rows[kRows];
  Vector sums[kRows][4];
  for (std::size_t i = 0; i < kRows; ++i) {
    rows[i] = matrix[left[i]];
    for (Vector& sum : sums[i]) sum = all(0);
  }
  std::size_t k = 0;
  do {
    for (std::size_t j = 0; j < 4; ++j) {
      const Vector other = load(right[j] + k);
      for (std::size_t i = 0; i < kRows; ++i) {
        sums[i][j] = MulAdd(load(rows[i] + k), other, sums[i][j]);
      }
    }
  } while ((k += kLanes) < stride);
  for (std::size_t i = 0; i < kRows; ++i) {
    store_sums(sums[i][0], sums[i][1], sums[i][2], sums[i][3], out + i * out_stride);
  }
}

void dot_products(const Matrix& matrix, RowIds left, RowIds right, float* out) {
  const std::size_t count = right.size();
  std::size_t j = 0;
  for (; j + 4 <= count; j += 4) {
    const float* const rows[4] = {matrix[right[j]], matrix[right[j + 1]], matrix[right[j + 2]],
                                  matrix[right[j + 3]]};
    std::size_t i = 0;
    for (; i + 3 <= left.size(); i += 3) {
      dot_tile<3>(matrix, &left[i], rows, out + i * count + j, count);
    }
    for (; i < left.size(); ++i) dot_tile<1>(matrix, &left[i], rows, out + i * count + j, count);
  }
  if (j == count) return;
  const float* const last = matrix[right.back()];
  const float* const rows[4] = {matrix[right[j]], matrix[right[std::min(j + 1, count - 1)]], last,
                                last};
  for (std::size_t i = 0; i < left.size(); ++i) {
    float sums[4];
    dot_tile<1>(matrix, &left[i], rows, sums, 0);
    for (std::size_t k = 0; k < 3; ++k) {
      if (j + k < count) out[i * count + j + k] = sums[k];
    }
  }
}

double cross_entropy(float* logits, std::size_t count, std::size_t positives,
                     float negative_weight) {
  Vector losses = all(0);
  for (std::size_t i = 0; i < count; i += kLanes) {
    const auto used = FirstN(kTag, std::min(count - i, kLanes));
    const auto positive = FirstN(kTag, std::clamp(positives, i, i + kLanes) - i);
    const Vector logit = IfThenElseZero(used, load(logits + i));
    const Vector weight = IfThenElseZero(used, IfThenElse(positive, all(1), all(negative_weight)));
    // With the sign turned so that large is wrong, the loss is softplus and its slope the sigmoid.
    const Vector wrong = IfThenElse(positive, Neg(logit), logit);
    // The bound keeps slopes clear of the subnormal numbers, which are slow.
    const Vector tail = hn::Exp(kTag, Max(Neg(Abs(wrong)), all(-25)));
    const Vector hinge = Mul(all(0.5F), Add(wrong, Abs(wrong)));  // Unlike Max, it keeps a NaN.
    losses = MulAdd(weight, Add(hinge, hn::Log(kTag, Add(all(1), tail))), losses);
    const Vector slope = Div(IfThenElse(Gt(wrong, all(0)), all(1), tail), Add(all(1), tail));
    store(Mul(weight, IfThenElse(positive, Neg(slope), slope)), logits + i);
  }
  return GetLane(SumOfLanes(kTag, losses));
}

void through_relu(std::span<float> gradient, const float* output, float scale) {
  for (std::size_t i = 0; i < gradient.size(); i += kLanes) {
    const Vector passed = Mul(load(&gradient[i]), all(scale));
    store(IfThenElseZero(Gt(load(output + i), all(0)), passed), &gradient[i]);
  }
}

void adam_update(const AdamStep& step, std::size_t count, const float* gradient, float* mean,
                 float* square, float* value) {
  const Vector rate = all(step.rate);
  const Vector epsilon = all(step.epsilon);
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Vector g = load(gradient + i);
    const Vector m = MulAdd(all(AdamStep::kMeanDecay), Sub(load(mean + i), g), g);
    const Vector s = MulAdd(all(AdamStep::kSquareDecay), load(square + i),
                            Mul(all(1 - AdamStep::kSquareDecay), Mul(g, g)));
    store(m, mean + i);
    store(s, square + i);
    store(NegMulAdd(rate, Div(m, Add(Sqrt(s), epsilon)), load(value + i)), value + i);
  }
}

void apply_to_columns(const Perceptron& perceptron, const Matrix& inputs, std::size_t count,
                      float* out) {
  const Matrix& units = perceptron.units;
  const std::size_t width = inputs.rows();
  for (std::size_t j = 0; j < count; j += kPair * kLanes) {
    Vector totals[kPair];
    for (Vector& total : totals) total = all(perceptron.bias);
    for (std::size_t h = 0; h < units.rows(); h += 4) {
      const float* unit[4];
      Vector sums[4][kPair];
      for (std::size_t i = 0; i < 4; ++i) {
        unit[i] = units[h + i];
        for (Vector& sum : sums[i]) sum = all(unit[i][width]);
      }
      for (std::size_t k = 0; k < width; ++k) {
        for (std::size_t part = 0; part < kPair; ++part) {
          const Vector input = load(inputs[k] + j + part * kLanes);
          for (std::size_t i = 0; i < 4; ++i)
            sums[i][part] = MulAdd(all(unit[i][k]), input, sums[i][part]);
        }
      }
      for (std::size_t i = 0; i < 4; ++i) {
        for (std::size_t part = 0; part < kPair; ++part)
          totals[part] = MulAdd(all(unit[i][width + 1]), Max(sums[i][part], all(0)), totals[part]);
      }
    }
    for (std::size_t part = 0; part < kPair; ++part) store(totals[part], out + j + part * kLanes);
  }
}

// A Padé approximant of tanh gives the sigmoid to within 0.0007. It is cut where it reaches 0
// and 1.
HWY_INLINE Vector rough_sigmoid(Vector logit) {
  const Vector x = Min(Max(logit, all(-7.2934F)), all(7.2934F));
  const Vector square = Mul(x, x);
  const Vector above = MulAdd(Add(square, all(420)), square, all(15120));
  const Vector below = MulAdd(MulAdd(square, all(60), all(6720)), square, all(60480));
  return MulAdd(x, Div(above, below), all(0.5F));
}

// Lane j of row i belongs to input i and output j.
using PairTable = float[SkipGramStep::kMostInputs][8];
constexpr std::size_t kOutputs = SkipGramStep::kOutputs;

HWY_INLINE void pair_logits(const SkipGramStep& step, std::size_t stride, PairTable& logits) {
  const std::array<float*, kOutputs> outputs = step.outputs;
  for (std::size_t i = 0; i < step.input_count; ++i) {
    const float* input = step.inputs[i];
    Vector sums[kOutputs];
    for (Vector& sum : sums) sum = all(0);
    std::size_t k = 0;
    do {
      for (std::size_t at = k; at < k + kPair * kLanes; at += kLanes) {
        const Vector x = load(input + at);
        for (std::size_t j = 0; j < kOutputs; ++j) {
          sums[j] = MulAdd(x, load(outputs[j] + at), sums[j]);
        }
      }
    } while ((k += kPair * kLanes) < stride);
    store_sums(sums[0], sums[1], sums[2], sums[3], logits[i]);
    store_sums(sums[4], sums[5], sums[4], sums[5], logits[i] + 4);
  }
}

// A vector holds part of a row of the table, a row, or two.
HWY_INLINE void logits_to_moves(const SkipGramStep& step, PairTable& table) {
  constexpr std::size_t kRows = (kLanes + 7) / 8;
  const std::size_t count = step.input_count;
  if (count % kRows != 0) std::fill_n(table[count], 8, 0.0F);
  for (std::size_t j = 0; j < 8; j += kLanes) {
    const auto mask = [&](unsigned row_bits) HWY_ATTR {
      const auto byte = static_cast<std::uint8_t>(row_bits >> j);
      const std::uint8_t bits[8] = {byte, byte};
      return LoadMaskBits(kTag, bits);
    };
    const auto used = mask(step.used);
    const Vector label = IfThenElseZero(mask(step.centre_first ? 1 : 0), all(1));
    for (std::size_t i = 0; i < count; i += kRows) {
      const Vector rates =
          IfThenElse(FirstN(kTag, 8), all(step.rates[i]), all(step.rates[i + kRows - 1]));
      const Vector move =
          Mul(IfThenElseZero(used, rates), Sub(label, rough_sigmoid(load(table[i] + j))));
      store(move, table[i] + j);
    }
  }
}

// Both sides move in one pass over the window, with the outputs held in registers.
HWY_INLINE void move_pairs(const SkipGramStep& step, std::size_t stride, const PairTable& moves) {
  const std::array<float*, kOutputs> outputs = step.outputs;
  const std::size_t count = step.input_count;
  for (std::size_t k = 0; k < stride; k += kLanes) {
    Vector before[kOutputs];
    Vector change[kOutputs];
    for (std::size_t j = 0; j < kOutputs; ++j) {
      before[j] = load(outputs[j] + k);
      change[j] = all(0);
    }
    for (std::size_t i = 0; i < count; ++i) {
      float* input = step.inputs[i] + k;
      const Vector x = load(input);
      Vector moved = x;
      for (std::size_t j = 0; j < kOutputs; ++j) {
        const Vector move = all(moves[i][j]);
        moved = MulAdd(move, before[j], moved);
        change[j] = MulAdd(move, x, change[j]);
      }
      store(moved, input);
    }
    // Read again, because a word may be among the outputs twice.
    for (std::size_t j = 0; j < kOutputs; ++j) {
      store(Add(load(outputs[j] + k), change[j]), outputs[j] + k);
    }
  }
}

void skip_gram_step(const SkipGramStep& step, std::size_t stride) {
  HWY_ALIGN PairTable table;
  pair_logits(step, stride, table);
  logits_to_moves(step, table);
  move_pairs(step, stride, table);
}

}  // namespace tiecast::learn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tiecast::learn {

HWY_EXPORT(multiply_rows);
HWY_EXPORT(add_outer_products);
HWY_EXPORT(weighted_sum);
HWY_EXPORT(multiply_sparse_rows);
HWY_EXPORT(dot_products);
HWY_EXPORT(cross_entropy);
HWY_EXPORT(through_relu);
HWY_EXPORT(adam_update);
HWY_EXPORT(apply_to_columns);
HWY_EXPORT(skip_gram_step);

void multiply_rows(const Matrix& a, const Matrix& b, std::size_t begin, std::size_t end,
                   Matrix& out) {
  HWY_DYNAMIC_DISPATCH(multiply_rows)(a, b, begin, end, out);
}

void add_outer_products(const Matrix& a, const Matrix& b, std::size_t begin, std::size_t end,
                        Matrix& out) {
  HWY_DYNAMIC_DISPATCH(add_outer_products)(a, b, begin, end, out);
}

void weighted_sum(const Matrix& matrix, RowIds ids, const float* weights, float* out) {
  HWY_DYNAMIC_DISPATCH(weighted_sum)(matrix, ids, weights, out);
}

void multiply_rows(const SparseMatrix& a, const Matrix& b, std::size_t begin, std::size_t end,
                   Matrix& out) {
  HWY_DYNAMIC_DISPATCH(multiply_sparse_rows)(a, b, begin, end, out);
}

void dot_products(const Matrix& matrix, RowIds left, RowIds right, float* out) {
  HWY_DYNAMIC_DISPATCH(dot_products)(matrix, left, right, out);
}

double cross_entropy(float* logits, std::size_t count, std::size_t positives,
                     float negative_weight) {
  return HWY_DYNAMIC_DISPATCH(cross_entropy)(logits, count, positives, negative_weight);
}

void through_relu(std::span<float> gradient, const float* output, float scale) {
  HWY_DYNAMIC_DISPATCH(through_relu)(gradient, output, scale);
}

void adam_update(const AdamStep& step, std::size_t count, const float* gradient, float* mean,
                 float* square, float* value) {
  HWY_DYNAMIC_DISPATCH(adam_update)(step, count, gradient, mean, square, value);
}

void apply_to_columns(const Perceptron& perceptron, const Matrix& inputs, std::size_t count,
                      float* out) {
  HWY_DYNAMIC_DISPATCH(apply_to_columns)(perceptron, inputs, count, out);
}

void skip_gram_step(const SkipGramStep& step, std::size_t stride) {
  HWY_DYNAMIC_DISPATCH(skip_gram_step)(step, stride);
}

}  // namespace tiecast::learn
#endif
