#include "tiecast/learn/cell_index.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "tests/support/support.hpp"

namespace tiecast::learn {
namespace {

/// Normal noise around centres that are `spread` apart in each dimension.
Matrix clustered_points(std::size_t dimensions, double spread) {
  constexpr std::size_t kClusters = 150;
  Random random(1);
  const Matrix centers = Matrix::uniform(kClusters, dimensions, spread, Random(2));
  Matrix points(kLeastIndexedRows, dimensions);
  for (std::size_t i = 0; i < points.rows(); ++i) {
    for (std::size_t k = 0; k < dimensions; ++k)
      points[i][k] = centers[i % kClusters][k] + static_cast<float>(random.normal());
  }
  return points;
}

struct DotProducts {
  const Matrix& points;

  void operator()(std::uint32_t row, RowIds targets, float* scores, unsigned /*worker*/) const {
    dot_products(points, {&row, 1}, targets, scores);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (targets[i] == row) scores[i] = -std::numeric_limits<float>::infinity();
    }
  }
};

std::vector<std::uint32_t> all_rows() {
  std::vector<std::uint32_t> rows(kLeastIndexedRows);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

TEST(CellIndex, FindsNearlyAllOfTheBestTenAmongFewRows) {
  const Matrix points = clustered_points(16, 3);
  const std::vector<std::uint32_t> rows = all_rows();
  const DotProducts exact{points};
  const auto index = CellIndex::build(points, rows, {}, exact, {});
  ASSERT_TRUE(index.has_value());

  double scored = 0;
  const auto counting = [&](std::uint32_t row, RowIds targets, float* scores, unsigned worker) {
    scored += static_cast<double>(targets.size());
    exact(row, targets, scores, worker);
  };
  CellIndex::Search search(*index, 0);
  std::vector<float> scores(rows.size());
  double queries = 0;
  double found = 0;
  // These rows are not those by which the index measured itself.
  for (std::uint32_t row = 7; row < rows.size(); row += 20, ++queries) {
    exact(row, rows, scores.data(), 0);
    std::ranges::nth_element(scores, scores.begin() + 9, std::greater());
    for (const auto& find : search.best(row, 10, counting))
      found += find.first >= scores[9] ? 1 : 0;
  }
  EXPECT_GE(found / queries, 9.9);
  EXPECT_LT(scored / queries, rows.size() / 4);
}

TEST(CellIndex, IsNotBuiltForVectorsWithoutStructure) {
  const Matrix points = clustered_points(48, 0);
  EXPECT_FALSE(CellIndex::build(points, all_rows(), {}, DotProducts{points}, {}).has_value());
}

}  // namespace
}  // namespace tiecast::learn
