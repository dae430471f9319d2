#include <igraph_attributes.h>
#include <igraph_random.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tests/support/support.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/graph/statistics/communities.hpp"
#include "tiecast/learn/tsne_forces.hpp"

namespace tiecast::test {
namespace {

using learn::PlanePoint;

/// Row i belongs to cluster i % 5.
learn::Matrix clustered_rows(std::size_t count) {
  learn::Matrix rows = learn::Matrix::uniform(count, 10, 1, Random(1));
  for (std::size_t i = 0; i < count; ++i) rows[i][i % 5] += 4;
  return rows;
}

std::vector<PlanePoint> scattered_points(std::size_t count) {
  Random random(2);
  std::vector<PlanePoint> points(count);
  for (PlanePoint& point : points) {
    point = {static_cast<float>(8 * random.normal()), static_cast<float>(3 * random.normal())};
  }
  return points;
}

double plane_kernel(PlanePoint a, PlanePoint b) {
  return 1 / (1 + std::pow(a.x - b.x, 2) + std::pow(a.y - b.y, 2));
}

TEST(Tsne, TheTreeAgreesWithAllPairs) {
  const std::vector<PlanePoint> points = scattered_points(700);
  for (const bool regroup : {false, true}) {
    learn::RepulsionTree tree(points.size());
    tree.update(points, regroup, {});
    std::vector<learn::Repulsion> found(points.size());
    tree.repel(found, {});
    double error = 0;
    double size = 0;
    for (std::size_t i = 0; i < points.size(); i += 7) {
      double x = 0;
      double y = 0;
      double total = 0;
      for (const PlanePoint other : points) {
        const double q = plane_kernel(points[i], other);
        x += q * q * (points[i].x - other.x);
        y += q * q * (points[i].y - other.y);
        total += q;
      }
      EXPECT_NEAR(found[i].total / total, 1, 0.03);
      error += std::hypot(found[i].force.x - x, found[i].force.y - y);
      size += std::hypot(x, y);
    }
    EXPECT_LT(error, 0.02 * size);
  }
}

TEST(Tsne, AffinitiesAndAttractionAgreeWithPlainLoops) {
  constexpr std::size_t kCount = 300;
  const learn::Matrix rows = clustered_rows(kCount);
  const learn::SparseMatrix affinities = learn::tsne_affinities(rows, 5, {});
  EXPECT_NEAR(std::accumulate(affinities.values.begin(), affinities.values.end(), 0.0), 1, 1e-5);
  const std::vector<PlanePoint> points = scattered_points(kCount);
  for (std::size_t i = 0; i < kCount; i += 11) {
    std::vector<double> affinity(kCount);
    for (auto k = affinities.offsets[i]; k < affinities.offsets[i + 1]; ++k) {
      affinity[affinities.columns[k]] += affinities.values[k];
    }
    std::vector<std::pair<double, std::size_t>> by_distance(kCount);
    double x = 0;
    double y = 0;
    for (std::size_t j = 0; j < kCount; ++j) {
      by_distance[j].second = j;
      for (std::size_t k = 0; k < rows.columns(); ++k)
        by_distance[j].first += std::pow(rows[i][k] - rows[j][k], 2);
      x += affinity[j] * plane_kernel(points[i], points[j]) * (points[i].x - points[j].x);
      y += affinity[j] * plane_kernel(points[i], points[j]) * (points[i].y - points[j].y);
    }
    std::ranges::sort(by_distance);
    EXPECT_EQ(affinity[i], 0);
    for (std::size_t rank = 1; rank <= 5; ++rank) EXPECT_GT(affinity[by_distance[rank].second], 0);
    const PlanePoint pull = learn::tsne_attraction(affinities, points, i);
    EXPECT_NEAR(pull.x, x, 1e-8);
    EXPECT_NEAR(pull.y, y, 1e-8);
  }
}

TEST(Tsne, KeepsClustersApartWithAnyThreadCount) {
  const learn::Matrix rows = clustered_rows(420);
  const learn::TsneOptions options{.perplexity = 10, .iterations = 90};
  const std::vector<PlanePoint> points = learn::tsne(rows, options, {.threads = 1});
  for (std::size_t i = 0; i < points.size(); i += 3) {
    std::size_t nearest = i + 1;
    for (std::size_t j = 0; j < points.size(); ++j) {
      if (j != i && plane_kernel(points[i], points[j]) > plane_kernel(points[i], points[nearest]))
        nearest = j;
    }
    EXPECT_EQ(nearest % 5, i % 5);
  }
  EXPECT_EQ(learn::tsne(rows, options, {.threads = 3}), points);
  EXPECT_NE(learn::tsne(rows, options, {.seed = 2, .threads = 1}), points);
}

TEST(Tsne, TakesFewAndEqualRows) {
  for (const std::size_t count : {0, 1, 2, 3, 30}) {
    for (const learn::Matrix& rows : {clustered_rows(count), learn::Matrix(count, 1)}) {
      const std::vector<PlanePoint> points = learn::tsne(rows, {}, {});
      EXPECT_EQ(points.size(), count);
      for (const auto [x, y] : points) EXPECT_TRUE(std::isfinite(x + y));
    }
  }
}

TEST(Infomap, FindsCliquesAndNumbersThemBySize) {
  std::vector<Link> links{{0, 4}};
  for (NodeId u = 0; u < 10; ++u) {
    for (NodeId v = u + 1; v < (u < 4 ? 4U : 10U); ++v) links.push_back({u, v});
  }
  const Graph graph = Graph::from_links(11, links);
  EXPECT_THAT(best_connected(graph, 2), testing::ElementsAre(4, 5));
  const std::vector<NodeId> nodes = best_connected(graph, 50);
  ASSERT_EQ(nodes.size(), 10);
  const std::vector<std::uint32_t> communities = infomap_communities(graph, nodes, {});
  for (std::size_t i = 0; i < nodes.size(); ++i) EXPECT_EQ(communities[i], nodes[i] < 4 ? 1 : 0);
  EXPECT_THAT(infomap_communities(graph, std::vector<NodeId>{1, 9}, {}),
              testing::ElementsAre(0, 1));

  const std::atomic<bool> stop{true};
  EXPECT_THROW(infomap_communities(graph, nodes, {.stop = &stop}), Cancelled);
}

TEST(Infomap, LeavesAnotherUserOfIgraphAlone) {
  const Graph graph = Graph::from_links(4, std::vector<Link>{{0, 1}, {2, 3}});
  const std::vector<NodeId> nodes{0, 1, 2, 3};
  int pauses = 0;
  const Context context{.run_alone = [&](FunctionRef<void()> work) {
    ++pauses;
    work();
  }};
  const std::vector<std::uint32_t> expected = infomap_communities(graph, nodes, context);
  EXPECT_EQ(pauses, 0);

  igraph_rng_seed(igraph_rng_default(), 7);
  const double draw = igraph_rng_get_unif01(igraph_rng_default());
  igraph_rng_seed(igraph_rng_default(), 7);
  // Its handlers are null, so a call to any would crash.
  const igraph_attribute_table_t theirs{};
  igraph_set_attribute_table(&theirs);
  EXPECT_EQ(infomap_communities(graph, nodes, context), expected);
  EXPECT_EQ(igraph_set_attribute_table(nullptr), &theirs);
  EXPECT_EQ(igraph_rng_get_unif01(igraph_rng_default()), draw);
  EXPECT_EQ(pauses, 1);
}

}  // namespace
}  // namespace tiecast::test
