#include "tiecast/learn/tsne.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tiecast/base/parallel.hpp"
#include "tiecast/learn/products.hpp"
#include "tiecast/learn/tsne_forces.hpp"

namespace tiecast::learn {
namespace {

/// Centred, and scaled into [-1, 1] so that no squared distance overflows.
Matrix centered_rows(const Matrix& rows, const Context& context) {
  const Matrix sums = column_sums(rows, context);
  Matrix centered = rows;
  float largest = 0;
  for (std::size_t i = 0; i < rows.rows(); ++i) {
    for (std::size_t j = 0; j < rows.columns(); ++j) {
      centered[i][j] -= sums[0][j] / rows.rows();
      largest = std::max(largest, std::abs(centered[i][j]));
    }
  }
  for (std::size_t i = 0; i < rows.rows() && largest > 0; ++i) {
    for (float& value : centered.row(i)) value /= largest;
  }
  return centered;
}

/// The main direction at right angles to `before`, by power iteration.
std::vector<double> principal_axis(const Matrix& covariance, const std::vector<double>& before,
                                   Random& random) {
  std::vector<double> axis(covariance.rows());
  for (double& value : axis) value = random.normal();
  for (int step = 0; step < 100; ++step) {
    std::vector<double> next(axis.size());
    for (std::size_t i = 0; i < axis.size(); ++i) {
      next[i] = std::inner_product(axis.begin(), axis.end(), covariance[i], 0.0);
    }
    const double along = std::inner_product(before.begin(), before.end(), next.begin(), 0.0);
    for (std::size_t i = 0; i < before.size(); ++i) next[i] -= along * before[i];
    const double length =
        std::sqrt(std::inner_product(next.begin(), next.end(), next.begin(), 0.0));
    for (std::size_t i = 0; i < axis.size(); ++i) axis[i] = length > 0 ? next[i] / length : 0;
  }
  return axis;
}

/// Two principal components keep the large-scale layout. A little noise parts equal rows.
std::vector<PlanePoint> starting_points(const Matrix& rows, const Context& context) {
  Random random(context.seed, "tsne");
  const Matrix covariance = transposed_product(rows, rows, context);
  const std::vector<double> first = principal_axis(covariance, {}, random);
  const std::vector<double> second = principal_axis(covariance, first, random);
  std::vector<PlanePoint> points(rows.rows());
  double variance = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i].x = std::inner_product(first.begin(), first.end(), rows[i], 0.0);
    points[i].y = std::inner_product(second.begin(), second.end(), rows[i], 0.0);
    variance += points[i].x * points[i].x / points.size();
  }
  const double scale = variance > 0 ? 1e-4 / std::sqrt(variance) : 0;
  for (PlanePoint& point : points) {
    point.x = scale * point.x + 1e-6 * random.normal();
    point.y = scale * point.y + 1e-6 * random.normal();
  }
  return points;
}

/// One coordinate's descent, with momentum and a gain that grows while the direction holds.
struct Descent {
  float step(float gradient, float rate) {
    constexpr float kMomentum = 0.8F;
    constexpr float kLongestStep = 5;
    gain = std::max(0.01F, gradient * velocity < 0 ? gain + 0.2F : gain * 0.8F);
    velocity =
        std::clamp(kMomentum * velocity - rate * gain * gradient, -kLongestStep, kLongestStep);
    return velocity;
  }

  float velocity = 0;
  float gain = 1;
};

/// The first third of the steps are exaggerated, and the others by `late_exaggeration`.
std::vector<PlanePoint> descend(const SparseMatrix& affinities, std::vector<PlanePoint> points,
                                std::size_t iterations, float late_exaggeration,
                                const Context& context) {
  const std::size_t n = points.size();
  std::vector<PlanePoint> moved(n);
  std::vector<Descent> descents(2 * n);
  std::vector<Repulsion> repulsions(n);
  RepulsionTree tree(n);

  Progress progress(context, "Laying out the map", iterations);
  for (std::size_t iteration = 0; iteration < iterations; ++iteration) {
    // Exaggeration would draw a small map into a single point.
    const float exaggeration =
        iteration < iterations / 3 ? std::clamp(n / 100.0F, 1.0F, 12.0F) : late_exaggeration;
    tree.update(points, iteration % 4 == 0, context);
    tree.repel(repulsions, context);
    double total = 0;
    for (const Repulsion& repulsion : repulsions) total += repulsion.total - 1;
    const auto share = static_cast<float>(1 / std::max(total, 1e-6));
    // Affinities sum to 1, so the gradient shrinks as the points grow in number.
    const float rate = n / exaggeration;
    parallel_for(context, n, kRowGrain, [&](std::size_t begin, std::size_t end, unsigned) {
      for (std::size_t i = begin; i < end; ++i) {
        const PlanePoint pull = tsne_attraction(affinities, points, i);
        const PlanePoint push = repulsions[i].force;
        moved[i] = {
            points[i].x + descents[2 * i].step(exaggeration * pull.x - share * push.x, rate),
            points[i].y + descents[2 * i + 1].step(exaggeration * pull.y - share * push.y, rate)};
      }
    });
    points.swap(moved);
    progress.advance();
  }
  return points;
}

}  // namespace

std::vector<PlanePoint> tsne(const Matrix& rows, const TsneOptions& options,
                             const Context& context) {
  if (rows.rows() < 2) return std::vector<PlanePoint>(rows.rows());
  const Matrix centered = centered_rows(rows, context);
  return descend(tsne_affinities(centered, options.perplexity, context),
                 starting_points(centered, context), options.iterations, 1, context);
}

std::vector<PlanePoint> tsne_of_links(const SparseMatrix& links, std::vector<PlanePoint> start,
                                      const Context& context) {
  if (start.size() < 2) return start;
  // Chosen by eye, on real fields. A weak pull leaves room between the authors of one paper.
  constexpr std::size_t kSteps = 450;
  constexpr float kLatePull = 0.35F;
  return descend(link_affinities(links), std::move(start), kSteps, kLatePull, context);
}

}  // namespace tiecast::learn
