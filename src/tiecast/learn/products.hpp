// Threaded products. Their sums are taken in an order that does not depend on the thread count.
#pragma once

#include "tiecast/base/context.hpp"
#include "tiecast/learn/matrix.hpp"

namespace tiecast::learn {

/// Rows to a chunk of parallel work.
inline constexpr std::size_t kRowGrain = 256;

/// out = a · b
void multiply(const Matrix& a, const Matrix& b, Matrix& out, const Context& context);
void multiply(const SparseMatrix& a, const Matrix& b, Matrix& out, const Context& context);

/// aᵀ · b, for matrices of many rows.
Matrix transposed_product(const Matrix& a, const Matrix& b, const Context& context);

/// One row.
Matrix column_sums(const Matrix& matrix, const Context& context);

/// to += from
void add_to(Matrix& to, const Matrix& from, const Context& context);

}  // namespace tiecast::learn
