#include <Eigen/Eigenvalues>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/methods/auto/profiles.hpp"

namespace tiecast::forecaster {
namespace {

constexpr int kWidth = columns::kVectorWidth;
using Vector = Eigen::Matrix<float, kWidth, 1>;

Eigen::Map<Vector> vector_at(std::vector<float>& rows, std::size_t row) {
  return Eigen::Map<Vector>(rows.data() + row * kWidth);
}

Vectors unit_vectors(std::vector<float> rows) {
  for (std::size_t row = 0; row < rows.size() / kWidth; ++row) vector_at(rows, row).normalize();
  return rows;
}

/// Makes the dimensions orthonormal. Those that depend on the others become 0.
void whiten(std::vector<float>& rows) {
  Eigen::Map<Eigen::MatrixXf> all(rows.data(), kWidth, rows.size() / kWidth);
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> axes(all * all.transpose());
  const Eigen::ArrayXf spread = axes.eigenvalues();
  const Eigen::VectorXf scales =
      (spread > 1e-5F * spread.maxCoeff()).select(spread.abs().rsqrt(), 0);
  const Eigen::MatrixXf turn = scales.asDiagonal() * axes.eigenvectors().transpose();
  all = (turn * all).eval();
}

}  // namespace

Vectors random_vectors(const Strings& names, const Context& context) {
  std::vector<float> rows(names.size() * kWidth);
  for (NodeId u = 0; u < names.size(); ++u) {
    Random random(context.seed, "auto vectors", hash_text(names[u]));
    for (float& value : vector_at(rows, u)) value = static_cast<float>(random.uniform() - 0.5);
  }
  return unit_vectors(std::move(rows));
}

// Subspace iteration on the matrix of authors by terms. More rounds than three changed no list
// much.
Vectors topic_vectors(const Profiles& profiles, std::size_t terms, const Context& context) {
  std::vector<float> rows(profiles.size() * kWidth);
  // Few terms are among anyone's strongest, so those are numbered anew.
  std::vector<std::uint32_t> place(terms, kNoNode);
  std::uint32_t used = 0;
  for (const WeightedId term : profiles.items()) {
    if (place[term.id] == kNoNode) place[term.id] = used++;
  }
  if (used == 0) return rows;
  std::vector<float> basis(std::size_t{used} * kWidth);
  Random random(context.seed, "topic space");
  for (float& value : basis) value = static_cast<float>(random.uniform() - 0.5);
  for (int round = 0;; ++round) {
    parallel_for(context, profiles.size(), 1024, [&](auto begin, auto end, unsigned) {
      for (NodeId u = begin; u < end; ++u) {
        Vector sum = Vector::Zero();
        for (const auto [term, weight] : profiles[u]) sum += weight * vector_at(basis, place[term]);
        vector_at(rows, u) = sum;
      }
    });
    if (round == 3) return unit_vectors(std::move(rows));
    std::ranges::fill(basis, 0.0F);
    for (NodeId u = 0; u < profiles.size(); ++u) {
      const Vector own = vector_at(rows, u);
      for (const auto [term, weight] : profiles[u]) vector_at(basis, place[term]) += weight * own;
    }
    whiten(basis);
  }
}

Vectors smoothed(const Vectors& vectors, const Graph& graph, const Context& context) {
  std::vector<float> rows(vectors.begin(), vectors.end());
  const float* own = vectors.data();
  parallel_for(context, graph.node_count(), 256, [&](auto begin, auto end, unsigned) {
    for (NodeId u = begin; u < end; ++u) {
      if (graph.degree(u) == 0) continue;
      Vector sum = Vector::Zero();
      graph.for_each_neighbor(u, [&](std::size_t z, float weight) {
        sum += weight * Eigen::Map<const Vector>(own + z * kWidth);
      });
      vector_at(rows, u) += sum * static_cast<float>(2 / graph.strength(u));
    }
  });
  return unit_vectors(std::move(rows));
}

}  // namespace tiecast::forecaster
