#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "tests/latent/planted.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/rank/ranking.hpp"
#include "tiecast/workflow/latent.hpp"

namespace tiecast::test {
namespace {

class LatentFit : public testing::TestWithParam<LatentLikelihood> {};

TEST_P(LatentFit, RecoversWhatWasPlanted) {
  Planted planted(90, 1.2, 1);
  const LatentResult fit = fit_latent(planted.data,
                                      {.clusters = {1, 3},
                                       .covariates = "nodematch(parity)",
                                       .likelihood = GetParam(),
                                       .effective_size = 50},
                                      {});
  ASSERT_EQ(fit.failure.text(), "");
  ASSERT_EQ(fit.model.clusters, 3U);
  for (const std::size_t k : {0, 1}) {
    EXPECT_NEAR(fit.terms[k].estimate.mean, 1, 3 * fit.terms[k].estimate.sd);
    EXPECT_LT(fit.terms[k].estimate.sd, 0.35);
  }
  latent::align(planted.truth, fit.positions);
  int placed = 0;
  int grouped = 0;
  int sociable = 0;
  for (NodeId u = 0; u < 90; ++u) {
    const double error = std::hypot(planted.truth[u][0] - fit.positions[u][0],
                                    planted.truth[u][1] - fit.positions[u][1]);
    placed += error < fit.radii[u] && fit.radii[u] < 6 ? 1 : 0;
    grouped += fit.cluster_of(u) == fit.cluster_of(u % 3) &&
                       fit.cluster_of(u) != fit.cluster_of((u + 1) % 3)
                   ? 1
                   : 0;
    const float sociality = planted.truth.sociality(u);
    sociable += fit.socialities[u].low < sociality && sociality < fit.socialities[u].high ? 1 : 0;
  }
  EXPECT_GE(std::min({placed, grouped, sociable}), 78)
      << placed << " " << grouped << " " << sociable;

  double simulated_links = 0;
  for (const ergm::Envelope& row :
       latent::goodness_of_fit(fit.model, fit.posterior, fit.exact, {})) {
    if (row.measure == "shared_partners") simulated_links += row.mean;
  }
  EXPECT_NEAR(simulated_links / planted.data.graph.link_count(), 1, 0.03);
  if (!fit.exact) {
    EXPECT_NEAR(fit.candidates[1].waic / latent::pair_means(fit.model, fit.posterior, {}).waic, 1,
                0.02);
  }
}

TEST_P(LatentFit, IsTheSameOnAnyNumberOfThreads) {
  const Planted planted(24, 0.5, 2);
  const auto positions = [&](unsigned threads) {
    return fit_latent(planted.data, {.likelihood = GetParam(), .effective_size = 20},
                      {.threads = threads})
        .positions.rows;
  };
  const std::vector<float> alone = positions(1);
  ASSERT_EQ(alone.size(), 24U * 3);
  EXPECT_EQ(alone, positions(3));
}

INSTANTIATE_TEST_SUITE_P(Both, LatentFit,
                         testing::Values(LatentLikelihood::exact, LatentLikelihood::case_control));

TEST(LatentFitting, RefusesWhatCannotBeFitted) {
  const Dataset data = Planted(24, 0.5, 1).data;
  const auto with = [&](const char* formula) {
    return fit_latent(data, {.covariates = formula}, {});
  };
  EXPECT_ERROR(with("triangle"), UsageError, "do not depend on other links");
  EXPECT_ERROR(with("edges + nodematch(parity)"), InputError, "has an intercept");
  EXPECT_ERROR(with("nodematch(parity) + nodematch(parity, diff=TRUE)"), InputError, "told apart");
  EXPECT_ERROR(check_latent_options({.covariates = "offset(nodematch(a))"}), UsageError,
               "takes no offset");
  EXPECT_ERROR(with("nodematch(party)"), InputError, "parity");
  EXPECT_ERROR(check_latent_options({.covariates = "nodematch(a"}), UsageError, "^");
  EXPECT_ERROR(fit_latent(data, {.clusters = {13}}, {}), InputError, "too few for 13 clusters");
  EXPECT_ERROR(fit_latent(random_network(5, 1, 1), {}, {}), InputError, "every pair is linked");
  EXPECT_ERROR(fit_latent(network_of(2001, {{0, 1}}), {.likelihood = LatentLikelihood::exact}, {}),
               InputError, "up to 2,000");
}

// The figures are from 4,000 draws by ergmx 0.5, whose standard deviation is 0.3.
TEST(LatentCommand, AgreesWithErgmxOnTheTailorShop) {
  TIECAST_NEEDS_SHARED();
  const Outcome run = run_tiecast(
      {"latent", shared_path("data/ergm/kapferer.edges.csv"), "--no-sociality", "--json"});
  ASSERT_EQ(run.status, 0) << run.err;
  const Json fit = Json::parse(run.out);
  EXPECT_NEAR(fit["terms"][0]["estimate"].get<double>(), 1.812, 0.06);
  EXPECT_NEAR(fit["terms"][0]["high"].get<double>(), 2.419, 0.12);
  EXPECT_EQ(fit["positions"].size(), 39U);
}

// With this seed, the intercept has mixed while the chains still disagree on the clusters' spread.
TEST(LatentCommand, GoesOnUntilTheChainsAgreeOnTheVariancesToo) {
  TIECAST_NEEDS_SHARED();
  const auto fit_within = [](const char* iterations) {
    return Json::parse(
        run_tiecast({"latent", shared_path("data/ergm/kapferer.edges.csv"), "--clusters", "3",
                     "--likelihood", "case-control", "--effective-size", "20", "--seed", "6",
                     "--max-iterations", iterations, "--json"})
            .out);
  };
  const Json fit = fit_within("4000");
  ASSERT_EQ(fit["terms"].size(), 3U);
  for (const Json& term : fit["terms"]) EXPECT_LE(term["r_hat"].get<double>(), 1.1) << term["name"];
  // Other vector instructions give other draws, which may agree this early.
  for (const Json& term : Json(fit_within("200")["terms"]))
    EXPECT_LE(term["r_hat"].get<double>(), 1.1) << term["name"];
}

TEST(LatentCommand, WritesItsFilesOnlyIfTheChainsAgree) {
  const TempDir folder;
  std::string links = "source,target\n";
  for (const Link link : Planted(60, 2, 1).data.graph.links())
    links += fmt::format("a{},a{}\n", link.u, link.v);
  const std::string call =
      fmt::format("tiecast latent {} -o {} --figures {} --clusters 3 --likelihood case-control ",
                  folder.write("links.csv", links), folder.path("out.csv"), folder.path("figures"));
  const Outcome cut_short = run_shell(call + "--max-iterations 20 --effective-size 400");
  EXPECT_EQ(cut_short.status, 1);
  EXPECT_THAT(cut_short.err, HasSubstr("did not converge"));
  EXPECT_FALSE(std::filesystem::exists(folder.path("out.csv")));

  const Outcome run = run_shell(call);
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr("\nintercept,"));
  EXPECT_THAT(read_file(folder.path("out.csv")),
              testing::StartsWith(
                  "author,z1,z2,radius,sociality,sociality_low,sociality_high,cluster,chance1,"));
  for (const char* figure : {"map", "coefficients", "traces", "goodness-of-fit"}) {
    EXPECT_THAT(read_file(folder.path(fmt::format("figures/{}.svg", figure))), HasSubstr("<svg"));
  }
}

TEST(LatentSpaceMethod, ListsArePlantedNeighborsAndTheHeadsOfTheirRows) {
  const Planted planted(300, 2, 1);
  const auto fit = [&](unsigned threads) {
    return make_method("latent-space")->fit(planted.data, {}, {.threads = threads});
  };
  const auto model = fit(1);
  const Context context;
  const Ranking ranking(*model, planted.data, {}, context);
  const std::vector<Prediction> best = ranking.top_pairs(50);
  ASSERT_EQ(best.size(), 50U);
  EXPECT_EQ(best, Ranking(*fit(3), planted.data, {}, context).top_pairs(50));
  for (const Prediction& pair : best) EXPECT_EQ(pair.source % 3, pair.target % 3);

  const NodeId author = best[0].source;
  std::vector<Pair> pairs;
  for (NodeId v = 0; v < 300; ++v) {
    if (v != author && !planted.data.graph.linked(author, v)) pairs.push_back({author, v});
  }
  std::vector<double> scores = score_pairs(*model, pairs, context);
  std::ranges::sort(scores, std::greater());
  std::vector<Prediction> list;
  ranking.own_lists({&author, 1}, 3, [&](const auto& own) { list = own.predictions; });
  ASSERT_EQ(list.size(), 3U);
  for (std::size_t i = 0; i < 3; ++i) EXPECT_EQ(list[i].score, round_to_bits(scores[i], 24));
}

}  // namespace
}  // namespace tiecast::test
