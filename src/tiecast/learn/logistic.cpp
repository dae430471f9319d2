#include "tiecast/learn/logistic.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include "tiecast/base/parallel.hpp"

namespace tiecast {
namespace {

/// The loss around a point, to second order.
struct LocalLoss {
  double value = 0;
  Eigen::VectorXd descent;
  Eigen::MatrixXd curvature;
};

/// By the slopes and then the chunk's level. The curvature only steers the steps, so single
/// precision will do, at twice the speed.
LocalLoss loss_of_chunk(const LabelledCases& cases, std::size_t begin, std::size_t end,
                        const Eigen::VectorXf& slopes, double level) {
  const Eigen::Index width = slopes.size();
  LocalLoss loss{0, Eigen::VectorXd::Zero(width + 1), {}};
  Eigen::MatrixXf scaled(width + 1, end - begin);
  for (std::size_t i = begin; i < end; ++i) {
    const Eigen::Map<const Eigen::VectorXf> row(cases.row(i).data(), width);
    const double margin = cases.offsets[i] + level + slopes.dot(row);
    const double chance = inverse_logit(margin);
    const double against = cases.labels[i] > 0 ? -margin : margin;
    loss.value +=
        cases.weights[i] * (std::max(against, 0.0) + std::log1p(std::exp(-std::abs(against))));
    const double error = cases.weights[i] * (cases.labels[i] - chance);
    loss.descent.head(width) += error * row.cast<double>();
    loss.descent[width] += error;
    const auto deviation = static_cast<float>(std::sqrt(cases.weights[i] * chance * (1 - chance)));
    scaled.col(i - begin).head(width) = deviation * row;
    scaled(width, i - begin) = deviation;
  }
  Eigen::MatrixXf curvature = Eigen::MatrixXf::Zero(width + 1, width + 1);
  curvature.selfadjointView<Eigen::Lower>().rankUpdate(scaled);
  loss.curvature = curvature.cast<double>();
  return loss;
}

/// The point holds the slopes, the intercept and the levels. Only the lower triangle is filled.
LocalLoss loss_around(std::span<const LabelledCases> groups, const Eigen::VectorXd& point,
                      const Eigen::VectorXd& precision, const Context& context) {
  constexpr std::size_t kChunk = 1024;
  const Eigen::Index width = point.size() - 1 - groups.size();
  const Eigen::VectorXf slopes = point.head(width).cast<float>();
  const Eigen::VectorXd pull = precision.cwiseProduct(point);
  LocalLoss loss{pull.dot(point) / 2, -pull, precision.asDiagonal()};
  for (Eigen::Index level = width + 1; const LabelledCases& cases : groups) {
    std::vector<LocalLoss> chunks((cases.size() + kChunk - 1) / kChunk);
    parallel_for(context, cases.size(), kChunk, [&](auto begin, auto end, unsigned) {
      chunks[begin / kChunk] =
          loss_of_chunk(cases, begin, end, slopes, point[width] + point[level]);
    });
    for (const LocalLoss& chunk : chunks) {
      loss.value += chunk.value;
      loss.descent.head(width + 1) += chunk.descent;
      loss.descent[level] += chunk.descent[width];
      loss.curvature.topLeftCorner(width + 1, width + 1) += chunk.curvature;
      loss.curvature.row(level).head(width + 1) += chunk.curvature.row(width);
      loss.curvature(level, level) += chunk.curvature(width, width);
    }
    ++level;
  }
  return loss;
}

}  // namespace

void LabelledCases::add(std::span<const float> row, bool label, float weight, float offset) {
  features.insert(features.end(), row.begin(), row.begin() + width);
  labels.push_back(label ? 1 : 0);
  weights.push_back(weight);
  offsets.push_back(offset);
}

void LabelledCases::append(const LabelledCases& others) {
  for (std::size_t i = 0; i < others.size(); ++i) {
    add(others.row(i), others.labels[i] > 0, others.weights[i], others.offsets[i]);
  }
}

double LabelledCases::positives() const {
  double sum = 0;
  for (std::size_t i = 0; i < size(); ++i) sum += weights[i] * labels[i];
  return sum;
}

LogisticFit fit_logistic(std::span<const LabelledCases> groups, const LogisticPrior& prior,
                         const Context& context) {
  std::vector<double> deviations = prior.slopes;
  const std::size_t width = deviations.size();
  deviations.push_back(prior.intercept);
  deviations.insert(deviations.end(), groups.size(), prior.level);
  const Eigen::VectorXd precision =
      Eigen::Map<Eigen::VectorXd>(deviations.data(), deviations.size()).array().square().inverse();

  Eigen::VectorXd point = Eigen::VectorXd::Zero(deviations.size());
  LocalLoss loss = loss_around(groups, point, precision, context);
  double length = 1;
  for (int iteration = 0; iteration < 100; ++iteration) {
    const Eigen::VectorXd step = loss.curvature.ldlt().solve(loss.descent);
    // About twice the log-likelihood that is left to gain.
    if (length * std::abs(step.dot(loss.descent)) < 0.02) break;
    LocalLoss trial = loss_around(groups, point + length * step, precision, context);
    const bool better = trial.value < loss.value;
    if (better) {
      point += length * step;
      loss = std::move(trial);
    }
    length = better ? std::min(1.0, 3 * length) : length / 3;
  }
  return {point[width],
          {point.begin() + width + 1, point.end()},
          {point.begin(), point.begin() + width}};
}

}  // namespace tiecast
