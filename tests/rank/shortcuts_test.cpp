// What only large networks take: bounds, shared work and approximations.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tests/support/support.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/evaluate/trial.hpp"
#include "tiecast/graph/synthetic/field.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/rank/ranking.hpp"

namespace tiecast::test {
namespace {

using Lists = std::vector<std::vector<Prediction>>;

Dataset simulated(std::uint64_t paper_count) {
  std::vector<TestPaper> papers;
  NodeId authors = 0;
  simulate_field(paper_count, {}, [&](const SyntheticPaper& paper) {
    papers.push_back({paper.year, {paper.authors.begin(), paper.authors.end()}});
    authors = std::max(authors, std::ranges::max(paper.authors) + 1);
  });
  return papers_of(authors, papers);
}

/// Each newcomer joins two others, who are picked by their number of links.
Dataset with_hubs(NodeId authors) {
  Random random(1);
  std::vector<Link> links{{0, 1}};
  for (NodeId u = 2; u < authors; ++u) {
    const Link first = links[random.below(links.size())];
    const Link second = links[random.below(links.size())];
    links.insert(links.end(), {{u, first.u}, {u, second.v}});
  }
  return network_of(authors, links);
}

Lists lists_of(const Model& model, const Dataset& data, NodeId stride, std::size_t count,
               const Context& context = {}, const Selection& filters = {}) {
  std::vector<NodeId> sources;
  for (NodeId u = 1; u < data.author_count(); u += stride) sources.push_back(u);
  Lists lists;
  Ranking(model, data, filters, context).own_lists(sources, count, [&](const auto& list) {
    lists.push_back(list.predictions);
  });
  return lists;
}

/// The share of the exact top 10 that is listed. Whoever ties with the tenth is as right.
double recall_of(const Model& model, const Model& exact, const Dataset& data, NodeId stride,
                 const Selection& filters = {}) {
  const Lists lists = lists_of(model, data, stride, 10, {}, filters);
  const Lists deep = lists_of(exact, data, stride, 100, {}, filters);
  double wanted = 0;
  double found = 0;
  for (std::size_t i = 0; i < lists.size(); ++i) {
    const std::size_t head = std::min<std::size_t>(10, deep[i].size());
    wanted += static_cast<double>(head);
    for (const Prediction& pair : lists[i]) {
      const auto same = std::ranges::find(deep[i], pair.target, &Prediction::target);
      if (same == deep[i].end()) continue;
      const double last = deep[i][head - 1].score;
      found += same->score >= last - 1e-5 * std::abs(last) ? 1 : 0;
    }
  }
  return found / wanted;
}

void expect_same_scores(std::span<const Prediction> head, std::span<const Prediction> longer) {
  ASSERT_LE(head.size(), longer.size());
  for (std::size_t i = 0; i < head.size(); ++i)
    ASSERT_NEAR(head[i].score, longer[i].score, 3e-7 * longer[i].score);
}

class BoundedMethod : public ::testing::TestWithParam<const char*> {};

INSTANTIATE_TEST_SUITE_P(Each, BoundedMethod,
                         ::testing::Values("adamic-adar", "resource-allocation:view=weighted",
                                           "common-neighbors:view=weighted,form=mean", "katz",
                                           "katz:view=weighted,beta=0.02,steps=4",
                                           "degree-product"));

TEST_P(BoundedMethod, HeadsEqualThoseOfWholeRows) {
  for (const Dataset& data : {simulated(4500), with_hubs(1400)}) {
    const Context context;
    const auto model = make_method(GetParam())->fit(data, {}, context);
    std::vector<NodeId> everyone(data.author_count());
    std::iota(everyone.begin(), everyone.end(), 0);
    Lists whole(everyone.size());
    for_each_row(*model, everyone, {}, context, [&](const Row& row, unsigned) {
      std::vector<Prediction>& list = whole[row.source];
      for (std::size_t i = 0; i < row.targets.size(); ++i) {
        if (row.targets[i] != row.source && !data.graph.linked(row.source, row.targets[i]))
          list.push_back({row.source, row.targets[i], row.scores[i]});
      }
      std::ranges::sort(list, std::greater(), &Prediction::score);
    });
    std::vector<Prediction> pairs;
    for (const auto& list : whole) {
      std::ranges::copy_if(list, std::back_inserter(pairs),
                           [](const Prediction& pair) { return pair.source < pair.target; });
    }
    std::ranges::partial_sort(pairs, pairs.begin() + 100, std::greater(), &Prediction::score);
    for (const std::size_t count : {1, 100}) {
      const auto top = Ranking(*model, data, {}, context).top_pairs(count);
      ASSERT_EQ(top.size(), count);
      expect_same_scores(top, pairs);
    }
    for (NodeId u = 1; const auto& list : lists_of(*model, data, 1, 10)) {
      ASSERT_EQ(list.size(), std::min<std::size_t>(10, whole[u].size()));
      expect_same_scores(list, whole[u++]);
    }
  }
}

TEST(SharedWork, GivesEachSettingItsOwnScores) {
  const std::vector<std::string> names{"katz:beta=0.001",
                                       "rooted-pagerank:alpha=0.2",
                                       "jaccard",
                                       "katz:beta=0.3,steps=3",
                                       "rooted-pagerank:alpha=0.9",
                                       "pearson",
                                       "common-neighbors",
                                       "katz:beta=0.02,steps=inf",
                                       "katz:beta=0.001,steps=inf",
                                       "katz:view=bipartite",
                                       "adamic-adar"};
  std::vector<std::unique_ptr<Method>> owned;
  std::vector<const Method*> methods;
  methods.reserve(names.size());
  for (const std::string& name : names)
    methods.push_back(owned.emplace_back(make_method(name)).get());
  const auto groups = sharing_groups(methods);
  ASSERT_EQ(groups, (decltype(groups){{0, 3}, {1, 4}, {2, 5, 6}, {7, 8}, {9}, {10}}));

  const Dataset data = random_papers(60, 50, 1);
  std::vector<Pair> pairs;
  for (NodeId u = 0; u < 60; ++u) {
    for (NodeId v = u + 1; v < 60; ++v) pairs.push_back({u, v});
  }
  for (const std::vector<std::size_t>& group : groups) {
    std::vector<const Method*> members(group.size());
    std::ranges::transform(group, members.begin(), [&](std::size_t i) { return methods[i]; });
    const auto together = score_pairs(*members[0]->fit_together(members, data, {}, {}), pairs, {});
    for (std::size_t k = 0; k < group.size(); ++k) {
      const auto own = std::span(together).subspan(k * pairs.size(), pairs.size());
      EXPECT_THAT(score_pairs(*members[k]->fit(data, {}, {}), pairs, {}),
                  ::testing::ElementsAreArray(own))
          << names[group[k]];
    }
  }
}

TEST(FastPageRank, KeepsNearlyAllOfEachTopTen) {
  for (const Dataset& data : {simulated(6000), with_hubs(3000), random_network(1500, 0.01, 1)}) {
    const auto fit = [&](const char* name) { return make_method(name)->fit(data, {}, {}); };
    EXPECT_GE(
        recall_of(*fit("rooted-pagerank:mode=fast"), *fit("rooted-pagerank:mode=exact"), data, 3),
        0.99);
  }
}

TEST(FastPageRank, KeepsNearlyAllOfAFilteredTopTen) {
  // A ring, where the few who may be suggested are mostly many steps away.
  constexpr NodeId kAuthors = 10'000;
  std::vector<Link> links;
  Selection filters{.targets = std::vector<bool>(kAuthors)};
  for (NodeId u = 0; u < kAuthors; ++u) {
    for (const NodeId step : {1, 2, 17}) links.push_back({u, (u + step) % kAuthors});
    filters.targets[u] = u % 31 == 0;
  }
  const Dataset data = network_of(kAuthors, links);
  const Task task{.head_only = true, .filters = std::make_shared<Selection>(filters)};
  const auto fast = make_method("rooted-pagerank:mode=fast");
  const auto exact = make_method("rooted-pagerank:mode=exact")->fit(data, task, {});
  EXPECT_GE(recall_of(*fast->fit(data, task, {}), *exact, data, 101, filters), 0.99);
  EXPECT_LT(recall_of(*fast->fit(data, {}, {}), *exact, data, 101, filters), 0.9);
}

TEST(IndexedVectors, KeepNearlyAllOfEachTopTenAndSaySo) {
  const Dataset data = simulated(30'000);
  std::string notes;
  const Context context{.on_note = [&](std::string_view note) { notes += note; }};
  const Task task{.head_only = true};
  const auto exact = make_method("deepwalk:walks=4,dim=16")->fit(data, task, {});
  EXPECT_EQ(exact->shortcut({.rows = 1, .head_only = true}, context), nullptr);
  const auto indexed = exact->shortcut(task, context);
  ASSERT_NE(indexed, nullptr);
  EXPECT_THAT(notes, HasSubstr("99%"));
  EXPECT_GE(recall_of(*indexed, *exact, data, 17), 0.99);
  EXPECT_EQ(lists_of(*indexed, data, 17, 10, {.threads = 1}),
            lists_of(*indexed, data, 17, 10, {.threads = 3}));
  const auto named_exact = make_method("deepwalk:walks=1,dim=16,mode=exact")->fit(data, task, {});
  EXPECT_EQ(named_exact->shortcut(task, context), nullptr);
}

TEST(RoundToBits, EqualsRoundingTheFraction) {
  Random random(1);
  for (int i = 0; i < 10'000; ++i) {
    // Few bits, so that many lie halfway.
    const double score =
        std::ldexp(static_cast<double>(random.below(1 << 26)) - (1 << 25), i % 90 - 60);
    int exponent = 0;
    const double fraction = std::frexp(score, &exponent);
    ASSERT_EQ(round_to_bits(score, 24),
              std::ldexp(std::nearbyint(std::ldexp(fraction, 24)), exponent - 24));
  }
}

}  // namespace
}  // namespace tiecast::test
