#pragma once

#include <cstdint>
#include <span>

// Kernels on columns of features. An item's result does not depend on its place in the column.
namespace tiecast::columns {

/// A column has room up to the next multiple of this, and the kernels may write there.
inline constexpr std::size_t kPadding = 16;
inline constexpr std::size_t kVectorWidth = 32;

/// x becomes log(1 + x / scale): 0 at 0, and a logarithm well above `scale`. No x is negative.
void soft_log(std::span<float> column, float scale);
/// Log-odds become chances.
void inverse_logit(std::span<float> column);
void add_scaled(std::span<float> column, const float* other, float factor);
/// The dot product of `own` with each of these rows of `vectors`. All are kVectorWidth long.
void dots(const float* own, const float* vectors, std::span<const std::uint32_t> rows,
          float* column);

}  // namespace tiecast::columns
