#include "tiecast/studies/first/hypotheses.hpp"

#include <algorithm>

#include "tests/evaluate/fixtures.hpp"
#include "tiecast/base/random.hpp"

namespace tiecast::test {
namespace {

// Pairs with one or three joint papers, which come back with the given chances.
Study study_of_pairs(double once, double thrice) {
  Random random(1);
  std::vector<TestPaper> early;
  std::vector<Link> late;
  for (NodeId u = 0; u < 240; u += 2) {
    const bool strong = u % 4 == 0;
    early.insert(early.end(), strong ? 3 : 1, {2000, {u, u + 1}});
    if (random.chance(strong ? thrice : once)) late.push_back({u, u + 1});
    late.push_back({u + 1, (u + 2) % 240});
  }
  const auto make = [&](std::size_t, const Context&) {
    return two_periods(papers_of(240, early), network_of(240, late));
  };
  return run_study({.names = {"test"}, .make = make}, false, {.threads = 1});
}

TEST(Hypotheses, VerdictsFollowWhatWasPlanted) {
  const Study supported = study_of_pairs(0.2, 0.9);
  EXPECT_EQ(verdict_of(supported.verdicts[0].difference[0]), Verdict::supported);
  EXPECT_EQ(verdict_of(supported.verdicts[0].difference[1]), Verdict::untested);
  // Every team has two authors, so their size tells nothing.
  EXPECT_EQ(verdict_of(supported.verdicts[1].difference[0]), Verdict::undecided);
  EXPECT_EQ(verdict_of(study_of_pairs(0.9, 0.2).verdicts[0].difference[0]), Verdict::contradicted);
}

TEST(Hypotheses, MetricsThatDisagreeDecideNothing) {
  EXPECT_EQ(verdict_of({{0.2, 0.1, 0.3}, {-0.2, -0.3, -0.1}}), Verdict::undecided);
  EXPECT_EQ(verdict_of({{0.2}, {0.2}}), Verdict::undecided);
}

TEST(Hypotheses, KatzIsComparedAtEqualReach) {
  const StudyDesign design = study_design(true, true, false);
  const auto contrast =
      std::ranges::find(design.contrasts, "katz-reach-5", &StudyContrast::predictor);
  ASSERT_NE(contrast, design.contrasts.end());
  EXPECT_EQ(design.settings[contrast->matches[0].expected_better].method,
            "katz:view=bipartite,beta=0.316228,steps=10");
  EXPECT_EQ(design.settings[contrast->matches[0].baseline].method, "katz:view=unweighted,beta=0.1");
}

TEST(Hypotheses, TwoNetworksRunWhatTheySupport) {
  TIECAST_NEEDS_SHARED();
  const std::string early = shared_path("data/networks/inf1990-2004.net");
  const std::string late = shared_path("data/networks/inf2005-2009.net");
  const auto output = json_of({"hypotheses", early, "--exact-names", "--test", late});
  EXPECT_NEAR(output["split"]["recurring_share"], 0.629, 1e-3);
  EXPECT_NEAR(output["results"][0]["fmax"], 0.612022, 1e-5);
  // Both protocols come from one pass, and must equal what evaluate gives for each.
  const auto fresh = json_of({"evaluate", early, "--exact-names", "--test", late, "--authors",
                              "active", "-m", output["results"].back()["method"]});
  EXPECT_NEAR(output["results"].back()["new_fmax"], fresh["results"][0]["fmax"], 1e-6);
  EXPECT_THAT(output["remarks"].dump(), HasSubstr("H1b and H2b"));
  EXPECT_NE(output["verdicts"][2]["verdict"], "untested");
  EXPECT_EQ(output["verdicts"][3]["verdict"], "untested");
  EXPECT_THAT(run_tiecast({"hypotheses", early}).err, HasSubstr("needs two periods"));
}

}  // namespace
}  // namespace tiecast::test
