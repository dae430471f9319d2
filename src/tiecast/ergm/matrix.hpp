// The little linear algebra that the estimators need, on symmetric matrices of a few rows.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace tiecast::ergm {

using Vector = std::vector<double>;

class Matrix {
 public:
  explicit Matrix(std::size_t size = 0) : size_(size), cells_(size * size) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  double& operator()(std::size_t i, std::size_t j) { return cells_[i * size_ + j]; }
  double operator()(std::size_t i, std::size_t j) const { return cells_[i * size_ + j]; }

  /// Adds weight * x x'.
  void add_outer(const double* x, double weight) {
    for (std::size_t i = 0; i < size_; ++i) {
      if (x[i] == 0) continue;
      const double factor = weight * x[i];
      for (std::size_t j = 0; j < size_; ++j) cells_[i * size_ + j] += factor * x[j];
    }
  }
  void add(const Matrix& other, double weight = 1);
  Vector operator*(std::span<const double> x) const;
  /// This matrix times `middle` times this matrix.
  [[nodiscard]] Matrix around(const Matrix& middle) const;

 private:
  std::size_t size_;
  Vector cells_;
};

double dot(std::span<const double> a, std::span<const double> b);
/// to += weight * x
void add_scaled(Vector& to, std::span<const double> x, double weight = 1);

/// The eigenvectors of a covariance, after scaling it to a correlation so that units do not matter.
class Spectrum {
 public:
  explicit Spectrum(const Matrix& covariance);

  /// The variables in a combination that has no variance; none where the rank is full.
  [[nodiscard]] std::vector<std::size_t> dependent() const;
  /// Combinations without variance are left out.
  [[nodiscard]] Matrix inverse() const;
  /// The weights of uncorrelated combinations of the variables.
  [[nodiscard]] const std::vector<Vector>& axes() const { return axes_; }

 private:
  Vector scales_;
  /// Rising.
  Vector variances_;
  std::vector<Vector> axes_;
};

}  // namespace tiecast::ergm
