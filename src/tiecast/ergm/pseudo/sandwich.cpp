#include "tiecast/ergm/pseudo/sandwich.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "tiecast/base/parallel.hpp"

namespace tiecast::ergm {
namespace {

/// Below 1, since all that is known of a coefficient may come from one author.
constexpr double kMostLeverage = 0.9;

/// Sums over some pairs.
struct ScoreSums {
  explicit ScoreSums(std::size_t size) : score(size), squares(size), information(size) {}

  void add(const Terms& terms, const Vector& coefficients, const Dyad& dyad, double count) {
    std::array<double, kMaxStatistics> changes;
    terms.change(dyad, changes.data());
    const double chance = 1 / (1 + std::exp(-dot(coefficients, changes)));
    const double residual = (dyad.linked ? 1 : 0) - chance;
    add_scaled(score, changes, count * residual);
    squares.add_outer(changes.data(), count * residual * residual);
    information.add_outer(changes.data(), count * chance * (1 - chance));
  }

  Vector score;
  Matrix squares;
  Matrix information;
};

// In a small dense network, pairs without a common author matter to each other too. A pair's part
// of the score has mean 0 given all other pairs, so V is the mean of a sum over links: each one's
// own part times what the whole score loses without it. That takes one pass for each link.
Vector variances_by_link(const Survey& survey, const PseudoFit& fit, const Matrix& inverse,
                         const Context& context) {
  const Vector coefficients = survey.terms.with_offsets(fit.coefficients);
  const std::vector<Link> links = survey.graph.links();
  std::vector<Vector> parts(links.size());
  Context alone = context.silent();
  alone.threads = 1;
  parallel_for(context, links.size(), 1, [&](auto i, auto /*end*/, auto /*worker*/) {
    ScoreSums own(inverse.size());
    own.add(survey.terms, coefficients, Scanner(survey).dyad(links[i].u, links[i].v), 1);
    std::vector<Link> others = links;
    others.erase(others.begin() + i);
    const Survey without(Graph::from_links(survey.graph.node_count(), others), survey.terms, alone);
    // With the link, the score is 0.
    const Vector left = inverse * pseudo_score(without, fit.coefficients, alone);
    parts[i] = inverse * own.score;
    for (std::size_t k = 0; k < left.size(); ++k) parts[i][k] *= -left[k];
  });
  Vector variances(inverse.size());
  for (const Vector& part : parts) add_scaled(variances, part);
  return variances;
}

}  // namespace

Matrix sandwich_covariance(const Survey& survey, const PseudoFit& fit, const Context& context) {
  const std::size_t size = survey.terms.size();
  const Vector coefficients = survey.terms.with_offsets(fit.coefficients);
  const Matrix inverse = Spectrum(fit.information).inverse();
  // In the order of their classes, so that the sums over distant pairs serve many authors.
  const std::span<const NodeId> authors = survey.classes.items();
  const bool small = authors.size() * size * size * size < 100'000'000;
  const std::size_t grain = std::max<std::size_t>(64, authors.size() / 256);
  std::vector<Matrix> parts(authors.size() / grain + 1, Matrix(size));
  std::vector<std::unique_ptr<Scanner>> scanners(worker_count(context));
  Progress progress(context, "Finding standard errors", authors.size());
  parallel_for(context, authors.size(), grain, [&](auto begin, auto end, auto worker) {
    if (!scanners[worker]) scanners[worker] = std::make_unique<Scanner>(survey);
    ScoreSums distant(size);
    Matrix squares(size);
    std::vector<std::uint32_t> visits(survey.classes.size());
    std::vector<std::uint32_t> visited;
    for (std::size_t i = begin; i < end; ++i) {
      const NodeId u = authors[i];
      if (i == begin || survey.class_of[u] != survey.class_of[authors[i - 1]]) {
        distant = ScoreSums(size);
        for (std::uint32_t c = 0; c < survey.classes.size(); ++c) {
          const double others = survey.classes.size_of(c) - (c == survey.class_of[u] ? 1.0 : 0.0);
          distant.add(survey.terms, coefficients, survey.distant(u, c), others);
        }
      }
      ScoreSums own = distant;
      scanners[worker]->scan(u, 0, [&](const Dyad& dyad) {
        own.add(survey.terms, coefficients, dyad, 1);
        if (visits[survey.class_of[dyad.v]]++ == 0) visited.push_back(survey.class_of[dyad.v]);
      });
      for (const std::uint32_t c : std::exchange(visited, {})) {
        own.add(survey.terms, coefficients, survey.distant(u, c),
                -1.0 * std::exchange(visits[c], 0));
      }
      // How far the estimate would move without this author. The fit has bent towards their pairs,
      // so a small network's errors would be too small with the whole information here.
      Matrix rest = fit.information;
      rest.add(own.information, -kMostLeverage);
      const Vector step = (small ? Spectrum(rest).inverse() : inverse) * own.score;
      parts[begin / grain].add_outer(step.data(), 1);
      squares.add(own.squares);
    }
    // Each pair's own square was counted at both of its ends.
    parts[begin / grain].add(inverse.around(squares), -0.5);
    progress.advance(end - begin);
  });
  Matrix covariance(size);
  for (const Matrix& part : parts) covariance.add(part);
  const bool quick = (survey.work() + authors.size()) * survey.graph.link_count() * size < 1e7;
  const Vector by_link = quick ? variances_by_link(survey, fit, inverse, context) : Vector(size);
  for (std::size_t k = 0; k < size; ++k) {
    covariance(k, k) = std::max({covariance(k, k), by_link[k], inverse(k, k)});
  }
  return covariance;
}

}  // namespace tiecast::ergm
