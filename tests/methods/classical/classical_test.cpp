#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "tests/methods/classical/plain.hpp"
#include "tests/support/support.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/input/input.hpp"
#include "tiecast/methods/table.hpp"

namespace tiecast::test {
namespace {

double score_of(const Dataset& data, const std::string& method, Pair pair) {
  return score_pairs(*make_method(method)->fit(data, {}, {}), {&pair, 1}, {})[0];
}

void expect_plain_scores(const Dataset& data, const std::string& method) {
  const double absolute = method.starts_with("rooted")                                     ? 1e-6
                          : method.starts_with("simrank") || method.starts_with("pearson") ? 2e-7
                                                                                           : 1e-15;
  const DenseScores plain = plain_scores(data, method);
  const DenseScores rows = row_scores(data, method);
  std::vector<Pair> pairs;
  for (NodeId u = 0; u < data.author_count(); ++u) {
    for (NodeId v = 0; v < data.author_count(); ++v) {
      if (u != v) pairs.push_back({u, v});
    }
  }
  const auto direct = score_pairs(*make_method(method)->fit(data, {}, {}), pairs, {});
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto [u, v] = pairs[i];
    ASSERT_NEAR(rows[u][v], plain[u][v], absolute + 2e-6 * plain[u][v]) << method;
    const double canonical = rows[std::min(u, v)][std::max(u, v)];
    ASSERT_EQ(direct[i], canonical > 0 ? canonical : kUnscored) << method;
  }
}

class ClassicalMethod : public ::testing::TestWithParam<std::string> {};

TEST_P(ClassicalMethod, EqualsItsPlainTwinOnEveryView) {
  const std::string method = GetParam() + (GetParam().find(':') == std::string::npos ? ":" : ",");
  for (const std::uint64_t seed : {1, 2}) {
    // Sparse enough for isolates and several components, and larger than a block of roots.
    const Dataset papers = random_papers(40, 15 * seed, seed);
    for (const std::string view : {"unweighted", "weighted", "fractional", "fractional,decay=0.7",
                                   "bipartite", "bipartite,decay=0.7"}) {
      if (GetParam() == "recurrence" && view.starts_with("bipartite")) continue;
      expect_plain_scores(papers, std::string(method).append("view=").append(view));
    }
    if (GetParam() == "team-size") continue;
    expect_plain_scores(random_network(50, 0.03 * seed, seed, 4), method + "view=weighted");
  }
}

INSTANTIATE_TEST_SUITE_P(
    All, ClassicalMethod,
    ::testing::Values("common-neighbors", "common-neighbors:form=mean", "cosine", "jaccard",
                      "association-strength", "min-overlap", "max-overlap", "n-measure", "pearson",
                      "simrank", "simrank:c=0.6,iterations=1", "adamic-adar", "resource-allocation",
                      "degree-product", "graph-distance", "graph-distance:alpha=0.3", "katz",
                      "katz:beta=0.4,steps=3", "katz:beta=0.03,steps=inf", "rooted-pagerank",
                      "rooted-pagerank:alpha=0.3", "rooted-pagerank:mode=local,tolerance=1e-9",
                      "recurrence", "team-size"));

TEST(NeighborCentrality, EqualsItsPlainTwin) {
  for (const std::string alpha : {"0", "0.8", "1"}) {
    expect_plain_scores(random_network(50, 0.05, 1, 4),
                        "common-neighbor-centrality:alpha=" + alpha);
  }
}

// The two levels are not nested, as a user's columns need not be.
TEST(Communities, ScoresEqualTheirPlainTwins) {
  Dataset data = random_papers(40, 40, 3);
  for (const auto& [name, count] : {std::pair{"fine", 7}, {"coarse", 2}}) {
    Strings::Builder labels;
    for (NodeId u = 0; u < 40; ++u) labels.add(std::to_string(u % count));
    data.attributes.columns.push_back({name, std::move(labels).build()});
  }
  for (const std::string method : {"community", "cn-soundarajan-hopcroft",
                                   "ra-soundarajan-hopcroft", "within-inter-cluster"}) {
    for (const char* view : {"unweighted", "fractional"}) {
      expect_plain_scores(data, method + ":communities=fine+coarse,view=" + view);
    }
  }
  EXPECT_ERROR(score_of(data, "community:communities=corse", {0, 1}), InputError, "coarse");
}

TEST(Communities, LouvainFindsCliquesBeforeItJoinsThem) {
  // So many triangles in a ring that modularity gains by joining neighbours.
  std::vector<Link> links;
  for (NodeId u = 0; u < 120; u += 3) {
    links.insert(links.end(),
                 {{u, u + 1, 2}, {u, u + 2, 2}, {u + 1, u + 2, 2}, {u + 2, (u + 3) % 120}});
  }
  const DenseScores scores = row_scores(network_of(121, links), "community:view=weighted");
  std::size_t joined = 0;
  for (NodeId u = 0; u < 120; u += 3) {
    EXPECT_GT(scores[u][u + 2], scores[u + 2][(u + 3) % 120]);
    EXPECT_EQ(scores[u][(u + 60) % 120] + scores[u][120], 0);
    joined += scores[u + 2][(u + 3) % 120] > 0 ? 1 : 0;
  }
  EXPECT_GT(joined, 10);
}

TEST(SimRank, RefusesANetworkThatWouldTakeHours) {
  std::vector<Link> ring(200000);
  for (NodeId v = 0; v < ring.size(); ++v) ring[v] = {v, (v + 1) % 200000};
  EXPECT_ERROR(score_of(network_of(200000, ring), "simrank", {0, 2}), FitError, "rooted-pagerank");
}

TEST(Neighbors, AModelForOneRowScoresAsOneForAll) {
  const Dataset data = random_network(30, 0.3, 1, 4);
  const auto method = make_method("cosine:view=weighted");
  const std::vector<Pair> pairs{{0, 1}, {0, 2}, {0, 29}};
  const std::vector<double> scores = score_pairs(*method->fit(data, {}, {}), pairs, {});
  EXPECT_GT(std::ranges::max(scores), 0);
  EXPECT_EQ(score_pairs(*method->fit(data, {.rows = 1}, {}), pairs, {}), scores);
}

TEST(BlockSweep, IsRightOnEveryInstructionSet) {
  const std::int64_t supported = hwy::SupportedTargets();
  for (std::int64_t rest = supported; rest != 0; rest &= rest - 1) {
    hwy::SetSupportedTargetsForTest(rest);
    for (const char* method : {"rooted-pagerank", "katz:view=weighted", "simrank:iterations=3",
                               "graph-distance:view=weighted"}) {
      expect_plain_scores(random_network(36, 0.1, 3, 4), method);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(WorkedExample, MeanAndProductRankDifferently) {
  const Dataset data = network_of(6, {{0, 1, 1}, {1, 2, 6}, {3, 4, 3}, {4, 5, 3}});
  EXPECT_EQ(score_of(data, "common-neighbors:view=weighted,form=mean", {0, 2}), 3.5);
  EXPECT_EQ(score_of(data, "common-neighbors:view=weighted,form=mean", {3, 5}), 3);
  EXPECT_EQ(score_of(data, "common-neighbors:view=weighted", {0, 2}), 6);
  EXPECT_EQ(score_of(data, "common-neighbors:view=weighted", {3, 5}), 9);
}

TEST(WorkedExample, AlphaDecidesBetweenHeavyAndShortPaths) {
  std::vector<Link> links{{0, 2, 2}, {2, 1, 2}};
  const std::string half = "graph-distance:view=weighted,alpha=0.5";
  EXPECT_NEAR(1 / score_of(network_of(4, links), half, {0, 1}), 1.41, 0.005);
  links.insert(links.end(), {{0, 3, 2}, {3, 1, 3}});
  EXPECT_NEAR(1 / score_of(network_of(4, links), half, {0, 1}), 1.28, 0.005);
  links.push_back({0, 1, 1});
  EXPECT_DOUBLE_EQ(1 / score_of(network_of(4, links), half, {0, 1}), 1);
  EXPECT_DOUBLE_EQ(1 / score_of(network_of(4, links), "graph-distance:view=weighted", {0, 1}),
                   5.0 / 6);
}

TEST(WorkedExample, LargerTeamsLowerPageRankButNotKatz) {
  std::vector<TestPaper> papers{{2000, {0, 2}}, {2000, {2, 1}}, {2000, {0, 3}}, {2000, {3, 1}}};
  const Dataset small = papers_of(4, papers);
  for (NodeId i = 0; i < 4; ++i) papers[i].authors.push_back(4 + i);
  const Dataset large = papers_of(8, papers);
  const std::string katz = "katz:view=bipartite,steps=4,beta=0.1";
  EXPECT_DOUBLE_EQ(score_of(small, katz, {0, 1}), 2e-4);
  EXPECT_DOUBLE_EQ(score_of(large, katz, {0, 1}), 2e-4);
  const std::string pagerank = "rooted-pagerank:view=bipartite";
  EXPECT_LT(score_of(large, pagerank, {0, 1}), score_of(small, pagerank, {0, 1}));
}

TEST(RootedPageRank, OwnListsUseOneDirection) {
  const Dataset data = random_network(30, 0.2, 5);
  const DenseScores own = row_scores(data, "rooted-pagerank", true);
  const DenseScores plain = plain_scores(data, "rooted-pagerank");
  for (NodeId v = 1; v < 30; ++v) {
    EXPECT_NEAR(own[0][v] + own[v][0], plain[0][v], 1e-6);
    EXPECT_NEAR(own[0][v] * data.graph.degree(0), own[v][0] * data.graph.degree(v), 1e-6);
  }
}

TEST(RootedPageRank, SaysWhenItApproximates) {
  std::vector<Link> ring;
  ring.reserve(100000);
  for (NodeId v = 0; v < 100000; ++v) ring.push_back({v, (v + 1) % 100000});
  const Dataset data = network_of(100000, ring);
  std::string notes;
  const Context context{.on_note = [&](std::string_view note) { notes += note; }};
  (void)make_method("rooted-pagerank")->fit(data, {.rows = 1, .head_only = true}, context);
  EXPECT_EQ(notes, "");
  (void)make_method("rooted-pagerank")->fit(data, {.head_only = true}, context);
  EXPECT_THAT(notes, HasSubstr("approximated"));
}

TEST(Katz, NamesTheBoundWhereItDiverges) {
  const Dataset triangle = network_of(3, {{0, 1}, {1, 2}, {0, 2}});
  EXPECT_ERROR(score_of(triangle, "katz:beta=0.5,steps=inf", {0, 1}), FitError, "below 0.5,");
  EXPECT_NEAR(score_of(triangle, "katz:beta=0.49,steps=inf", {0, 1}), 0.49 / (0.02 * 1.49), 1e-9);
  EXPECT_ERROR(score_of(triangle, "katz:beta=100,steps=500", {0, 1}), FitError, "too large");
}

TEST(MethodTable, ExplainsWrongCalls) {
  EXPECT_ERROR(make_method("adamic-adr"), UsageError, "Did you mean \"adamic-adar\"");
  EXPECT_ERROR(make_method("katz:bta=1"), UsageError, "Did you mean \"beta\"");
  EXPECT_ERROR(make_method("katz:beta=-1"), UsageError, "beta must be a number");
  EXPECT_ERROR(make_method("katz:beta=1,beta=2"), UsageError, "twice");
  EXPECT_ERROR(make_method("katz:decay=0.8"), UsageError, "takes no decay");
  for (const char* method : {"recurrence", "team-size", "cosine:view=bipartite"}) {
    EXPECT_ERROR(make_method(method, Links::fresh), UsageError, "--links repeat");
  }
  EXPECT_EQ(MethodSpec::parse("ergm:terms=gwesp(0.5,fixed=TRUE),x=1").options.size(), 2U);
}

TEST(Reference, EveryScoreMatches) {
  TIECAST_NEEDS_SHARED();
  std::map<std::string, std::map<std::string, std::vector<std::vector<std::string>>>> cases;
  for (const auto& row : read_tsv(shared_path("reference/scores.tsv"))) {
    cases[row[0]][row[1]].push_back(row);
  }
  ASSERT_FALSE(cases.empty());
  for (const auto& [input, methods] : cases) {
    InputOptions options{.files = {shared_path("data/" + input.substr(0, input.find(' ')))}};
    options.keep_duplicates = options.exact_names = true;
    if (input.find("--until") != std::string::npos) {
      options.until = std::stoi(input.substr(input.rfind(' ')));
    }
    const Dataset data = Input::read(options, {}).dataset({});
    const AuthorIndex index(data);
    for (const auto& [method, rows] : methods) {
      for (const auto& row : rows) {
        const double expected = std::stod(row[4]);
        const double score = score_of(data, method, {index.require(row[2]), index.require(row[3])});
        EXPECT_NEAR(std::max(score, 0.0), expected,
                    method.starts_with("rooted") ? 2e-6 : 1e-4 * expected)
            << method << ": " << row[2] << " and " << row[3];
      }
    }
  }
}

}  // namespace
}  // namespace tiecast::test
