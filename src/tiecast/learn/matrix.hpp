#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tiecast/base/aligned.hpp"
#include "tiecast/base/random.hpp"

namespace tiecast::learn {

/// Rows are padded to a multiple of this many floats, so that each starts a cache line.
inline constexpr std::size_t kRowBlock = kAlignment / sizeof(float);

constexpr std::size_t padded(std::size_t count) {
  return (count + kRowBlock - 1) / kRowBlock * kRowBlock;
}

/// Dense and row-major. The padding is zero, so kernels run over whole vectors without a remainder.
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns) { reshape(rows, columns); }

  /// Uniform on [-bound, bound).
  static Matrix uniform(std::size_t rows, std::size_t columns, double bound, Random random);

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] std::size_t stride() const { return padded(columns_); }
  [[nodiscard]] bool empty() const { return items_.empty(); }

  float* operator[](std::size_t i) { return items_.data() + i * stride(); }
  const float* operator[](std::size_t i) const { return items_.data() + i * stride(); }
  std::span<float> row(std::size_t i) { return {(*this)[i], columns_}; }
  [[nodiscard]] std::span<const float> row(std::size_t i) const { return {(*this)[i], columns_}; }

  [[gnu::always_inline]] void prefetch(std::size_t i) const {
    for (const float* line = (*this)[i]; line < (*this)[i + 1]; line += kRowBlock)
      __builtin_prefetch(line);
  }

  /// Another shape is all zeros; the same shape keeps its values.
  void reshape(std::size_t rows, std::size_t columns);

  [[nodiscard]] Matrix transposed() const;
  /// Whether every value is a number of at most this size.
  [[nodiscard]] bool bounded(float limit) const;

  bool operator==(const Matrix&) const = default;

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  AlignedVector<float> items_;
};

/// Compressed sparse rows.
struct SparseMatrix {
  std::vector<std::uint64_t> offsets{0};
  std::vector<std::uint32_t> columns;
  std::vector<float> values;

  [[nodiscard]] std::size_t rows() const { return offsets.size() - 1; }
  [[nodiscard]] SparseMatrix transposed(std::size_t column_count) const;
};

}  // namespace tiecast::learn
