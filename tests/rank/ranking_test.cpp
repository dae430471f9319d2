#include "tiecast/rank/ranking.hpp"

#include <algorithm>
#include <numeric>

#include "tests/methods/classical/plain.hpp"
#include "tests/support/support.hpp"
#include "tiecast/methods/table.hpp"

namespace tiecast::test {
namespace {

constexpr std::size_t kEverything = 1000000;

// Teams of five are too large here, so that some pairs who shared a paper are new.
Dataset papers_with_large_teams(std::uint64_t seed) {
  const Dataset data = random_papers(70, 70, seed);
  return Dataset::from_papers(data.names, *data.corpus, seed % 2 == 0 ? 4 : 5, {});
}

std::vector<std::vector<Prediction>> all_lists(const Ranking& ranking, NodeId authors,
                                               std::size_t count) {
  std::vector<NodeId> sources(authors);
  std::iota(sources.begin(), sources.end(), 0);
  std::vector<std::vector<Prediction>> lists;
  ranking.own_lists(sources, count, [&](const auto& list) { lists.push_back(list.predictions); });
  return lists;
}

bool worked_together(const Dataset& data, NodeId u, NodeId v) {
  for (PaperId paper = 0; paper < data.corpus->paper_count(); ++paper) {
    const auto team = data.corpus->teams[paper];
    if (team.size() > data.max_team) continue;
    if (std::ranges::count(team, u) + std::ranges::count(team, v) == 2) return true;
  }
  return false;
}

std::vector<double> scores_in(const std::vector<Prediction>& list) {
  std::vector<double> scores;
  scores.reserve(list.size());
  for (const Prediction& prediction : list) scores.push_back(prediction.score);
  return scores;
}

std::vector<Prediction> head(std::vector<Prediction> list, std::size_t count) {
  list.resize(std::min(count, list.size()));
  return list;
}

class RankingBy : public ::testing::TestWithParam<std::string> {};

TEST_P(RankingBy, PrunedListsEqualTheFullSort) {
  for (const std::uint64_t seed : {1, 2}) {
    const Dataset data = papers_with_large_teams(seed);
    const Context context{.threads = 3};
    const auto model = make_method(GetParam())->fit(data, {}, context);
    const DenseScores rows = row_scores(data, GetParam());
    for (const Links links : {Links::fresh, Links::repeat, Links::all}) {
      std::vector<double> sorted;
      for (NodeId u = 0; u < data.author_count(); ++u) {
        for (NodeId v = u + 1; v < data.author_count(); ++v) {
          if (links != Links::all && worked_together(data, u, v) != (links == Links::repeat)) {
            continue;
          }
          if (rows[u][v] > 0) sorted.push_back(round_to_bits(rows[u][v], 24));
        }
      }
      std::ranges::sort(sorted, std::greater());
      const Ranking ranking(*model, data, {.links = links}, context);
      const auto full = ranking.top_pairs(kEverything);
      ASSERT_EQ(scores_in(full), sorted);
      const auto full_lists = all_lists(ranking, data.author_count(), kEverything);
      for (const std::size_t count : {1, 4, 30}) {
        EXPECT_EQ(ranking.top_pairs(count), head(full, count));
        const auto lists = all_lists(ranking, data.author_count(), count);
        for (NodeId u = 0; u < data.author_count(); ++u) {
          ASSERT_EQ(lists[u], head(full_lists[u], count));
        }
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(
    Methods, RankingBy,
    ::testing::Values("adamic-adar", "common-neighbors:view=weighted,form=mean", "jaccard",
                      "resource-allocation:view=fractional,decay=0.8", "degree-product",
                      "graph-distance", "graph-distance:view=fractional", "katz:beta=0.1",
                      "katz:view=bipartite,decay=0.5", "rooted-pagerank",
                      "rooted-pagerank:mode=local,tolerance=1e-3", "pearson", "simrank",
                      "community", "within-inter-cluster", "common-neighbor-centrality", "random"));

TEST(Ranking, AListAloneEqualsItselfAmongAll) {
  const Dataset data = random_network(200, 0.03, 1);
  const Context context;
  const auto model = make_method("common-neighbors")->fit(data, {}, context);
  const Ranking ranking(*model, data, {}, context);
  const auto alone = all_lists(ranking, 1, 10);
  ASSERT_EQ(alone[0].size(), 10U);
  EXPECT_EQ(alone[0], all_lists(ranking, 200, 10)[0]);
}

TEST(Ranking, TiesGoByTheSeedAndTheNames) {
  const auto targets_for = [](std::uint64_t seed, bool reversed) {
    Strings::Builder names;
    std::vector<Link> star;
    for (NodeId v = 0; v < 21; ++v) {
      names.add(std::to_string(reversed ? 20 - v : v));
      star.push_back({10, v});
    }
    const Dataset data =
        Dataset::from_network(std::move(names).build(), Graph::from_links(21, star));
    const Context context{.seed = seed};
    const auto model = make_method("common-neighbors")->fit(data, {}, context);
    const auto lists = all_lists(Ranking(*model, data, {}, context), 21, 5);
    std::string joined;
    for (const Prediction& pair : lists[reversed ? 20 : 0]) joined += data.names[pair.target];
    return joined;
  };
  EXPECT_EQ(targets_for(1, false), targets_for(1, true));
  EXPECT_NE(targets_for(1, false), targets_for(2, false));
}

}  // namespace
}  // namespace tiecast::test
