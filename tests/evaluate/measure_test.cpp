#include <algorithm>
#include <cmath>
#include <map>

#include "tests/evaluate/fixtures.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/evaluate/score_key.hpp"
#include "tiecast/evaluate/uncertainty.hpp"

namespace tiecast::test {
namespace {

// The plain twin: every pair in one list, and each metric from its definition.
struct PlainRanking {
  void add(double score, bool link) {
    const double rounded = round_to_bits(score, 18);
    (link ? links : non_links).push_back(rounded);
    all.insert(std::ranges::upper_bound(all, rounded, std::greater()), rounded);
  }
  static double count(const std::vector<double>& scores, double level, auto compare) {
    return std::ranges::count_if(scores, [&](double score) { return compare(score, level); });
  }
  [[nodiscard]] double in_first(double k) const {
    double sum = 0;
    for (const double s : links) {
      sum +=
          std::clamp((k - count(all, s, std::greater())) / count(all, s, std::equal_to()), 0., 1.);
    }
    return sum;
  }
  [[nodiscard]] double reciprocal_rank() const {
    const double best = std::ranges::max(links);
    const double tied = count(all, best, std::equal_to());
    const double hits = count(links, best, std::equal_to());
    const auto choose = [](double n, double k) {
      return std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1);
    };
    const double ahead = count(all, best, std::greater());
    double mean = 0;
    for (int place = 1; place <= tied - hits + 1; ++place) {
      mean += std::exp(choose(tied - place, hits - 1) - choose(tied, hits)) / (ahead + place);
    }
    return mean;
  }
  [[nodiscard]] std::vector<double> metrics(const MetricSet& set) const {
    std::vector<double> values(3);
    const double total = links.size();
    for (const double s : links) {
      const double found = count(links, s, std::greater_equal());
      const double listed = count(all, s, std::greater_equal());
      values[0] += (count(non_links, s, std::less()) + count(non_links, s, std::equal_to()) / 2) /
                   total / non_links.size();
      values[1] += found / listed / total;
      values[2] = std::max(values[2], 2 * found / (listed + total));
    }
    for (const auto k : set.precision_at) values.push_back(in_first(k) / std::min(k, all.size()));
    std::vector<double> sorted = non_links;
    std::ranges::sort(sorted, std::greater());
    for (const auto k : set.hits_at) {
      values.push_back(k > sorted.size() ? kUndefined
                                         : count(links, sorted[k - 1], std::greater()) / total);
    }
    return values;
  }

  std::vector<double> links;
  std::vector<double> non_links;
  std::vector<double> all;
};

// Few levels, some of them negative, some a rounding error apart, and many pairs unscored.
PairScore tied_scores(std::uint64_t seed, double unscored) {
  return [=](NodeId u, NodeId v) {
    Random random(mix(seed, u), "score", v);
    if (random.chance(unscored)) return kUnscored;
    const double level = static_cast<double>(random.below(2 + seed % 40)) - 3;
    return std::pow(level, seed % 3 == 0 ? 9 : 1) * (1 + 1e-9 * random.normal()) / 7;
  };
}

void expect_same_metrics(const std::vector<double>& actual, const std::vector<double>& expected) {
  ASSERT_EQ(actual.size(), expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i) {
    EXPECT_THAT(actual[i], testing::NanSensitiveDoubleNear(expected[i], 1e-9)) << "metric " << i;
  }
}

TEST(Measure, StreamedMetricsEqualThePlainTwin) {
  MetricSet set;
  set.add_cutoff(3);
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    const NodeId n = 25 + seed % 20;
    const Dataset training = random_network(n, 0.12, seed);
    Selection filter;
    IdLists::Builder groups;
    for (NodeId u = 0; u < n; ++u) {
      groups.add(std::vector<std::uint32_t>{u % 7, 7 + u % 11});
      if (seed % 5 == 1) filter.targets.push_back(u % 3 != 0);
    }
    if (seed % 5 < 3) filter.groups = std::move(groups).build();
    const Dataset test = random_network(n, seed % 2 == 0 ? 0.1 : 0.3, seed + 1000);
    const auto links = static_cast<Links>(seed / 3 % 3);
    const auto who = static_cast<Authors>(seed / 9 % 2);
    const PairScore score = tied_scores(seed, 0.3 * (seed % 4));
    const PairScore own = tied_scores(seed + 1, 0);

    const auto eligible = [&](NodeId u) {
      return training.graph.degree(u) > 0 && (who == Authors::known || test.graph.degree(u) > 0);
    };

    PlainRanking whole;
    std::map<NodeId, PlainRanking> lists;
    for (NodeId u = 0; u < n; ++u) {
      for (NodeId v = u + 1; v < n; ++v) {
        if (!eligible(u) || !eligible(v)) continue;
        if (links != Links::all && training.graph.linked(u, v) != (links == Links::repeat))
          continue;
        if (!filter.allows(u, v) && !filter.allows(v, u)) continue;
        const bool link = test.graph.linked(u, v);
        const bool scored = score(u, v) != kUnscored;
        whole.add(score(u, v), link);
        lists[u].add(scored ? own(u, v) : kUnscored, link);
        lists[v].add(scored ? own(v, u) : kUnscored, link);
      }
    }
    std::erase_if(lists, [](const auto& list) { return list.second.links.empty(); });
    if (lists.empty()) continue;
    std::vector<double> expected = whole.metrics(set);
    expected.resize(expected.size() + 3);
    for (const auto& [author, list] : lists) {
      expected.end()[-3] += list.in_first(3) / list.links.size() / lists.size();
      expected.end()[-2] += list.in_first(10) / list.links.size() / lists.size();
      expected.end()[-1] += list.reciprocal_rank() / lists.size();
    }

    const Candidates candidates(two_periods(training, test), links, who, filter);
    ASSERT_EQ(candidates.count, whole.all.size());
    const Measurement measured =
        measure_all(FormulaModel(n, score, own), candidates, {set, 0, 1, 1.0 / 7}, {.threads = 1});
    expect_same_metrics(measured.metrics, expected);
    EXPECT_EQ(measured.unscored_links, std::ranges::count(whole.links, kUnscored));
    const double cut = round_to_bits(1.0 / 7, 18);
    EXPECT_EQ(measured.confusion->true_positives,
              PlainRanking::count(whole.links, cut, std::greater_equal()));
    EXPECT_EQ(measured.confusion->true_negatives,
              PlainRanking::count(whole.non_links, cut, std::less()));
    for (const Confusion& point : curve_points(measured.steps)) {
      EXPECT_EQ(point.predicted(),
                PlainRanking::count(whole.all, point.threshold, std::greater_equal()));
    }
  }
}

TEST(Measure, SampledMetricsEqualThePlainTwinAndHaveNoOwnLists) {
  const Candidates candidates(holdout_split(random_network(80, 0.2, 1), 0.2, 1), Links::fresh,
                              Authors::known);
  const std::vector<Pair> sample = sample_negatives(candidates, Negatives::random, {});
  const PairScore score = tied_scores(17, 0.3);
  PlainRanking plain;
  for (const Pair pair : sample) plain.add(score(pair.u, pair.v), false);
  for (const Pair pair : candidates.test_links) plain.add(score(pair.u, pair.v), true);
  std::vector<double> expected = plain.metrics({});
  expected.insert(expected.end(), 2, kUndefined);
  expect_same_metrics(
      measure_sample(FormulaModel(80, score), candidates, sample, {}, {})[0].metrics, expected);
}

TEST(Measure, ReciprocalRankOfALargeTieMatchesItsDefinition) {
  for (const int ahead : {0, 7, 90, 2000}) {
    for (const int links : {1, 2, 11, 150}) {
      PlainRanking plain;
      for (int i = 0; i < ahead + 1200; ++i) plain.add(i < ahead ? 1 : 0, false);
      for (int i = 0; i < links; ++i) plain.add(0, true);
      std::vector<double> sums(2);
      add_own_list_metrics(std::vector<Step>{{1, 0, 1.0 * ahead}, {0, 1.0 * links, 1200}}, links,
                           {}, sums);
      EXPECT_NEAR(sums[1], plain.reciprocal_rank(), 1e-8) << ahead << ' ' << links;
    }
  }
}

TEST(Measure, KeysRoundAsTheDefinitionDoes) {
  Random random(1);
  for (int i = 0; i < 20000; ++i) {
    // Whole numbers of 19 bits put every second score exactly between two keys.
    const double digits = i % 2 == 0 ? random.normal() : random.below(1 << 20) - 0x1p19;
    const double score = std::ldexp(digits, static_cast<int>(random.below(400)) - 200);
    ASSERT_EQ(key_score(score_key(score)), round_to_bits(score, 18)) << score;
  }
  EXPECT_EQ(score_key(-0.0), score_key(0.0));
  EXPECT_EQ(key_score(kUnscoredKey), kUnscored);
}

TEST(Measure, ThreadsChangeNothing) {
  const Candidates candidates(holdout_split(random_network(200, 0.1, 2), 0.3, 1), Links::fresh,
                              Authors::known);
  const FormulaModel model(200, tied_scores(38, 0.5));
  const Measurement one = measure_all(model, candidates, {.draws = 120}, {.threads = 1});
  const Measurement three = measure_all(model, candidates, {.draws = 120}, {.threads = 3});
  EXPECT_EQ(one.metrics, three.metrics);
  EXPECT_EQ(one.draws, three.draws);
}

TEST(Measure, ChanceIsWhatGuessesScoreOnAverage) {
  const Candidates candidates(holdout_split(random_network(40, 0.3, 3), 0.3, 1), Links::fresh,
                              Authors::known);
  const std::vector<double> chance = chance_metrics(candidates, false, {});
  std::vector<double> mean(chance.size());
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const FormulaModel noise(
        40, [&](NodeId u, NodeId v) { return Random(mix(seed, u), "", v).uniform(); });
    const Measurement measured = measure_all(noise, candidates, {.draws = 0}, {.threads = 1});
    for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += measured.metrics[i] / 100;
  }
  EXPECT_THAT(chance, testing::Pointwise(testing::DoubleNear(0.025), mean));
}

TEST(Measure, IntervalsOverAuthorsCoverTheTruth) {
  int covered = 0;
  double width = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Candidates candidates(holdout_split(random_network(120, 0.1, seed), 0.3, seed),
                                Links::fresh, Authors::known);
    const FormulaModel model(120, [&](NodeId u, NodeId v) {
      return Random(mix(seed, u), "noise", v).normal() + (candidates.test.linked(u, v) ? 1 : 0);
    });
    const Trial trial{measure_all(model, candidates, {.draws = 200}, {.threads = 1})};
    const Estimate auc = Series::of({&trial, 1}, 0).estimate(Spread::authors);
    const double truth = 0.5 * std::erfc(-0.5);
    covered += auc.low <= truth && truth <= auc.high ? 1 : 0;
    width += (auc.high - auc.low) / 60;
  }
  EXPECT_GE(covered, 52);
  EXPECT_LT(width, 0.08);
}

TEST(Measure, LeavingOutOwnListsChangesNoOtherMetric) {
  const Candidates candidates(holdout_split(random_network(80, 0.03, 1), 0.3, 1), Links::fresh,
                              Authors::known);
  const FormulaModel model(80, [](NodeId u, NodeId v) { return (u * v) % 7; });
  std::vector<double> expected = measure_all(model, candidates, {.draws = 0}, {}).metrics;
  expected.end()[-1] = expected.end()[-2] = kUndefined;
  EXPECT_THAT(measure_all(model, candidates, {.draws = 0, .own_lists = false}, {}).metrics,
              testing::Pointwise(testing::NanSensitiveDoubleEq(), expected));
}

TEST(Measure, IntervalsOverSplitsAreStudents) {
  const Estimate estimate = Series{{1, 2, 3, 4, 5}}.estimate(Spread::splits);
  EXPECT_DOUBLE_EQ(estimate.value, 3);
  EXPECT_NEAR(estimate.high, 4.963, 1e-3);
}

TEST(Measure, CalibrationSetsChancesBesideOutcomes) {
  const Candidates candidates(two_periods(network_of(4, {{0, 1}, {2, 3}}), network_of(4, {{0, 2}})),
                              Links::fresh, Authors::known);
  const PairScore chance = [](NodeId u, NodeId v) { return u == 0 ? 0.04 * v : kUnscored; };
  EXPECT_FALSE(measure_all(FormulaModel(4, chance), candidates, {}, {}).calibration);
  const auto bins =
      measure_all(FormulaModel(4, chance, {}, true), candidates, {}, {}).calibration->bins();
  ASSERT_EQ(bins.size(), 2);
  EXPECT_EQ(bins[0].pairs, 2);
  EXPECT_EQ(bins[1].from, 0.07);
  EXPECT_NEAR(bins[1].mean_chance, 0.1, 1e-6);
  EXPECT_EQ(bins[1].share_true, 0.5);
}

TEST(Measure, AScoreThatIsNoNumberIsAnError) {
  const Candidates candidates(holdout_split(random_network(30, 0.3, 1), 0.2, 1), Links::fresh,
                              Authors::known);
  const FormulaModel model(
      30, [&](NodeId u, NodeId v) { return candidates.test.linked(u, v) ? 1 : kUndefined; });
  EXPECT_ERROR(measure_all(model, candidates, {}, {}), FitError, "not a finite number");
}

}  // namespace
}  // namespace tiecast::test
