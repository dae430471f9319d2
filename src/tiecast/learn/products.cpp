#include "tiecast/learn/products.hpp"

#include <algorithm>
#include <functional>

#include "tiecast/base/parallel.hpp"
#include "tiecast/learn/kernels.hpp"

namespace tiecast::learn {
namespace {

// Adds up what add_part(begin, end, part) gives for each chunk of [0, count).
Matrix sum_of_chunks(Matrix zero, std::size_t count, const Context& context,
                     FunctionRef<void(std::size_t, std::size_t, Matrix&)> add_part) {
  constexpr std::size_t kMostParts = 64;
  const std::size_t grain = std::max(4 * kRowGrain, count / kMostParts + 1);
  std::vector<Matrix> parts((count + grain - 1) / grain, zero);
  parallel_for(context, count, grain,
               [&](auto begin, auto end, unsigned) { add_part(begin, end, parts[begin / grain]); });
  for (const Matrix& part : parts) add_to(zero, part, context);
  return zero;
}

}  // namespace

void multiply(const Matrix& a, const Matrix& b, Matrix& out, const Context& context) {
  out.reshape(a.rows(), b.columns());
  parallel_for(context, a.rows(), kRowGrain,
               [&](auto begin, auto end, unsigned) { multiply_rows(a, b, begin, end, out); });
}

void multiply(const SparseMatrix& a, const Matrix& b, Matrix& out, const Context& context) {
  out.reshape(a.rows(), b.columns());
  parallel_for(context, a.rows(), kRowGrain,
               [&](auto begin, auto end, unsigned) { multiply_rows(a, b, begin, end, out); });
}

Matrix transposed_product(const Matrix& a, const Matrix& b, const Context& context) {
  return sum_of_chunks(
      Matrix(a.columns(), b.columns()), a.rows(), context,
      [&](auto begin, auto end, Matrix& part) { add_outer_products(a, b, begin, end, part); });
}

Matrix column_sums(const Matrix& matrix, const Context& context) {
  return sum_of_chunks(Matrix(1, matrix.columns()), matrix.rows(), context,
                       [&](auto begin, auto end, Matrix& part) {
                         for (auto i = begin; i < end; ++i) {
                           std::transform(part[0], part[1], matrix[i], part[0], std::plus());
                         }
                       });
}

void add_to(Matrix& to, const Matrix& from, const Context& context) {
  parallel_for(context, to.rows(), kRowGrain, [&](auto begin, auto end, unsigned) {
    std::transform(to[begin], to[end], from[begin], to[begin], std::plus());
  });
}

}  // namespace tiecast::learn
