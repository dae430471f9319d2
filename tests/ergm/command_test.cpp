#include <cmath>
#include <nlohmann/json.hpp>

#include "tests/support/support.hpp"
#include "tiecast/ergm/terms/stable_formula.hpp"
#include "tiecast/workflow/ergm.hpp"

namespace tiecast::test {
namespace {

class ErgmCommand : public ::testing::Test {
 protected:
  Outcome fit(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"ergm", links_});
    return run_tiecast(arguments);
  }

  TempDir folder_;
  std::string links_ = folder_.write(
      "links.csv", "source,target\na,b\nb,c\na,c\nc,d\nb,d\nd,e\ne,f\nf,g\ng,h\nf,h\nh,i\na,j\n");
};

TEST_F(ErgmCommand, PrintsCoefficientsWithAReading) {
  const Outcome run = fit({"--terms", "edges"});
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr("name,observed,estimate,se,low,high,odds_ratio,p,reading\n"
                                 "edges,12,-1.011601,0.3370999,"));
  EXPECT_THAT(run.out, HasSubstr("Every pair is linked with probability 0.267"));
  EXPECT_THAT(run.err, HasSubstr("exact maximum likelihood"));
}

TEST_F(ErgmCommand, SaysWhichModelAndEstimatorWereUsed) {
  const Json chosen =
      Json::parse(fit({"--terms", "edges+gwesp(0.5)", "--taper", "2", "--json"}).out);
  EXPECT_EQ(chosen["model"], "tapered");
  EXPECT_EQ(chosen["estimator"], "mle");
  EXPECT_GT(chosen["terms"][1]["se"].get<double>(), 0);
  const Json pseudo =
      Json::parse(fit({"--terms", "edges+gwesp(0.5)", "--estimator", "mple", "--json"}).out);
  EXPECT_EQ(pseudo["model"], "plain");
  EXPECT_GT(pseudo["terms"][1]["se"].get<double>(), 0);
  EXPECT_TRUE(pseudo["aic"].is_null());
}

TEST_F(ErgmCommand, GivesTheSameFitAndNetworksOnAnyThreads) {
  const auto output = [&](const char* threads) {
    const std::string path = folder_.path("simulated.csv");
    const Outcome run =
        fit({"--terms", "edges+gwesp(0.5)", "--simulate", "6", "-o", path, "--threads", threads});
    return run.out + read_file(path);
  };
  EXPECT_THAT(output("1"), HasSubstr("network,source,target\n1,"));
  EXPECT_EQ(output("1"), output("3"));
}

TEST_F(ErgmCommand, GoodnessOfFitCoversTheModelAndThreeMeasures) {
  const Json result = Json::parse(fit({"--terms", "edges", "--gof", "--json"}).out);
  std::map<std::string, double> observed;
  std::map<std::string, double> simulated;
  for (const Json& row : result["gof"]) {
    observed[row["measure"].get<std::string>()] += row["observed"].get<double>();
    simulated[row["measure"].get<std::string>()] += row["mean"].get<double>();
  }
  EXPECT_EQ(observed,
            (std::map<std::string, double>{
                {"model", 12}, {"degree", 10}, {"shared_partners", 12}, {"distance", 45}}));
  EXPECT_NEAR(simulated["model"], 12, 1);
  EXPECT_NEAR(simulated["shared_partners"], simulated["model"], 1e-9);
  EXPECT_NEAR(simulated["distance"], 45, 1e-9);
}

TEST_F(ErgmCommand, FitsASubnetwork) {
  const Json best = Json::parse(fit({"--terms", "edges", "--best-connected", "4", "--json"}).out);
  EXPECT_EQ(best["authors"], 4);
  EXPECT_EQ(best["links"], 5);
  // Only the authors who are kept need a value.
  const std::string nodes = folder_.write("nodes.csv", "id,age\nd,1\ne,5\nf,2\ng,3\n");
  const std::string only = folder_.write("only.txt", "d\ne\nf\ng\ne\n");
  const Outcome listed =
      fit({"--terms", "nodecov(age)", "--nodes", nodes, "--only", only, "--json"});
  ASSERT_EQ(listed.status, 0) << listed.err;
  EXPECT_EQ(Json::parse(listed.out)["terms"][0]["observed"], 18);
  EXPECT_THAT(fit({"--terms", "nodecov(age)", "--nodes", nodes}).err,
              HasSubstr("gives no \"age\""));
}

TEST_F(ErgmCommand, AnUnconvergedFitShowsNoCoefficientsAndWritesNoFile) {
  const std::string path = folder_.path("simulated.csv");
  const Outcome run =
      fit({"--terms", "edges+triangle", "--max-proposals", "5000", "--simulate", "2", "-o", path});
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.out, "");
  EXPECT_THAT(run.err, HasSubstr("within 5,000 proposals. These work on this network: the same "
                                 "call without --max-proposals or"));
  EXPECT_FALSE(std::filesystem::exists(path));
}

TEST_F(ErgmCommand, WrongCallsExitWithTwo) {
  EXPECT_EQ(fit({}).status, 2);
  EXPECT_EQ(fit({"--terms", "edges + stars"}).status, 2);
  EXPECT_EQ(fit({"--terms", "edges", "--estimator", "best"}).status, 2);
  EXPECT_EQ(fit({"--terms", "edges", "--estimator", "mple", "--taper", "2"}).status, 2);
  EXPECT_EQ(fit({"--terms", "edges", "--coefficients", "1,2", "--gof"}).status, 2);
}

TEST_F(ErgmCommand, ComparesFormulas) {
  const std::vector<std::string> call{"--terms", "edges+gwesp(0.5)", "--compare",
                                      "edges",   "--compare",        "edges+kstar(1)"};
  EXPECT_THAT(fit(call).out,
              ::testing::StartsWith(
                  "model,coefficients,log_likelihood,se,aic,bic,delta_aic,formula,error\n1,2,"));
  std::vector<std::string> as_json = call;
  as_json.emplace_back("--json");
  const Json compared = Json::parse(fit(as_json).out)["compared"];
  const double exact = 12 * std::log(12.0 / 45) + 33 * std::log(33.0 / 45);
  EXPECT_NEAR(compared[0]["aic"].get<double>(), 2 - 2 * exact, 1e-5);
  EXPECT_NEAR(compared[0]["bic"].get<double>(), std::log(45) - 2 * exact, 1e-5);
  EXPECT_NEAR(compared[0]["terms"][0]["p"].get<double>(), 0.002692, 1e-6);
  EXPECT_THAT(compared[1]["error"].get<std::string>(), HasSubstr("collinear"));
}

TEST_F(ErgmCommand, TakesCovariatesOfPairsAndOffsets) {
  const std::string near = folder_.write("near.csv", "source,target,score\na,b,1\nc,a,1\na,e,1\n");
  const Json free =
      Json::parse(fit({"--terms", "edges+edgecov(near)", "--edgecov", near, "--json"}).out);
  EXPECT_NEAR(free["terms"][0]["estimate"].get<double>(), std::log(10.0 / 32), 1e-6);
  EXPECT_NEAR(free["terms"][1]["estimate"].get<double>(), std::log(2 / (10.0 / 32)), 1e-6);
  EXPECT_THAT(
      fit({"--terms", "offset(edgecov(near))+edges", "--edgecov", near, "--offset-coef=-Inf"}).err,
      HasSubstr("forbids links that the network has"));

  const std::string apart = folder_.write("apart.csv", "source,target,score\na,e,1\na,f,1\n");
  const Json fixed = Json::parse(fit({"--terms", "offset(edgecov(apart))+edges", "--edgecov", apart,
                                      "--offset-coef=-Inf", "--json"})
                                     .out);
  EXPECT_EQ(fixed["terms"][0]["name"], "offset(edgecov.apart)");
  EXPECT_TRUE(fixed["terms"][0]["se"].is_null());
  EXPECT_NEAR(fixed["terms"][1]["estimate"].get<double>(), std::log(12.0 / 31), 1e-6);
  EXPECT_EQ(fit({"--terms", "edges+offset(triangle)"}).status, 2);
  EXPECT_THAT(fit({"--terms", "edges+edgecov(far)"}).err,
              HasSubstr("no covariate of pairs called"));
}

TEST_F(ErgmCommand, ACompleteNetworkIsNotBlamedOnATerm) {
  links_ = folder_.write("full.txt", "a b\nb c\na c\n");
  const Outcome run = fit({"--terms", "edges"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("every pair of authors is linked"));
}

TEST(ErgmDegeneracy, StableFormulasKeepTheOtherTerms) {
  EXPECT_EQ(ergm::stable_formula("net ~ edges+triangles + kstar(2:3)+nodecov(\"a+b\") "),
            "edges + gwesp(0.25) + gwdegree(0.25) + nodecov(\"a+b\")");
  EXPECT_EQ(ergm::stable_formula("triangle + gwesp(fixed=T, decay=1) + kstar(4) + gwdegree(2)"),
            "gwesp(0.25) + gwdegree(2)");
  EXPECT_EQ(ergm::stable_formula("edges + gwesp(0.1) + isolates"), std::nullopt);
}

TEST(ErgmDegeneracy, TrianglesOnTheInformetricsNetworkAreReported) {
  TIECAST_NEEDS_SHARED();
  const Outcome run = run_tiecast({"ergm", shared_path("data/networks/inf1990-2004.net"), "--terms",
                                   "edges + triangle", "--estimator", "mle", "--json"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("degenerate"));
  EXPECT_THAT(run.err,
              HasSubstr("network: --terms 'edges + gwesp(0.25)' --taper 2 or --estimator mple"));
  const Json result = Json::parse(run.out);
  EXPECT_EQ(result["converged"], false);
  EXPECT_EQ(result["terms"][1]["observed"], 734);
  EXPECT_TRUE(result["terms"][1]["estimate"].is_null());
}

TEST(ErgmDegeneracy, ATaperThatWouldFailTooIsNotAdvised) {
  TIECAST_NEEDS_SHARED();
  const auto fit = [](const char* estimator) {
    return run_tiecast({"ergm", shared_path("data/ergm/tapers-fail.edges.csv"), "--terms",
                        "edges + gwesp(0.25) + gwdegree(0.25)", "--estimator", estimator});
  };
  EXPECT_THAT(fit("mle").err, HasSubstr("This works on this network: --estimator mple"));
  EXPECT_EQ(fit("mple").status, 0);
}

TEST(ErgmSimulation, ForgetsTheObservedNetwork) {
  const Dataset data = random_papers(300, 150, 1);
  const ErgmResult fit =
      fit_ergm(data, {.terms = "edges", .simulations = 1, .keep_networks = true}, {});
  double kept = 0;
  for (const Link link : fit.networks.at(0).links())
    kept += data.graph.linked(link.u, link.v) ? 1 : 0;
  EXPECT_LT(kept / data.graph.link_count(), 0.04);
  EXPECT_NEAR(fit.networks[0].link_count(), data.graph.link_count(), 100);
}

}  // namespace
}  // namespace tiecast::test
