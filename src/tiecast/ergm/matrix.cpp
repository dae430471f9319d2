#include "tiecast/ergm/matrix.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

namespace tiecast::ergm {

void Matrix::add(const Matrix& other, double weight) {
  add_scaled(cells_, other.cells_, weight);
}

Vector Matrix::operator*(std::span<const double> x) const {
  Vector product(size_);
  for (std::size_t i = 0; i < size_; ++i) product[i] = dot({&cells_[i * size_], size_}, x);
  return product;
}

Matrix Matrix::around(const Matrix& middle) const {
  Matrix product(size_);
  for (std::size_t i = 0; i < size_; ++i) {
    const Vector row = *this * (middle * std::span(&cells_[i * size_], size_));
    std::ranges::copy(row, &product(i, 0));
  }
  return product;
}

double dot(std::span<const double> a, std::span<const double> b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
  return sum;
}

void add_scaled(Vector& to, std::span<const double> x, double weight) {
  for (std::size_t i = 0; i < to.size(); ++i) to[i] += weight * x[i];
}

Spectrum::Spectrum(const Matrix& covariance) : scales_(covariance.size()) {
  const int size = static_cast<int>(covariance.size());
  for (int i = 0; i < size; ++i) {
    scales_[i] = covariance(i, i) > 0 ? std::sqrt(covariance(i, i)) : 1;
  }
  Eigen::MatrixXd correlation(size, size);
  for (int i = 0; i < size; ++i) {
    for (int j = 0; j < size; ++j) correlation(i, j) = covariance(i, j) / scales_[i] / scales_[j];
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(correlation);
  for (int k = 0; k < size; ++k) {
    variances_.push_back(solver.eigenvalues()(k));
    Vector& axis = axes_.emplace_back(size);
    for (int i = 0; i < size; ++i) axis[i] = solver.eigenvectors()(i, k) / scales_[i];
  }
}

std::vector<std::size_t> Spectrum::dependent() const {
  std::vector<std::size_t> variables;
  if (variances_[0] > 1e-11) return variables;
  for (std::size_t i = 0; i < scales_.size(); ++i) {
    if (std::abs(axes_[0][i]) * scales_[i] > 1e-4) variables.push_back(i);
  }
  return variables;
}

Matrix Spectrum::inverse() const {
  Matrix sum(scales_.size());
  for (std::size_t k = 0; k < axes_.size(); ++k) {
    if (variances_[k] > 1e-15) sum.add_outer(axes_[k].data(), 1 / variances_[k]);
  }
  return sum;
}

}  // namespace tiecast::ergm
