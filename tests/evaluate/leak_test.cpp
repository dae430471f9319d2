// Both tests run over the method table, so a new method is covered as soon as it has a row.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tests/evaluate/fixtures.hpp"
#include "tests/methods/auto/field.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/workflow/evaluate.hpp"

namespace tiecast::test {
namespace {

// Every score and own score of the model that an evaluation fits, with the names it saw.
struct FittedScores {
  std::vector<std::string> names;
  std::vector<double> scores;
  bool operator==(const FittedScores&) const = default;
};

FittedScores scores_in_evaluation(const Method& method, EvaluateOptions options) {
  FittedScores seen;
  const auto fit = [&](const Dataset& training, const Task& task, const Context& context) {
    std::unique_ptr<Model> model = method.fit(training, task, context);
    std::vector<NodeId> everyone;
    for (NodeId u = 0; u < training.author_count(); ++u) {
      everyone.push_back(u);
      seen.names.emplace_back(training.names[u]);
    }
    for_each_row(*model, everyone, {}, context, [&](const Row& row, unsigned) {
      seen.scores.insert(seen.scores.end(), row.targets.begin(), row.targets.end());
      seen.scores.insert(seen.scores.end(), row.scores.begin(), row.scores.end());
      seen.scores.insert(seen.scores.end(), row.own.begin(), row.own.end());
    });
    return model;
  };
  options.methods = {{"watched", std::make_shared<FormulaMethod>(fit)}};
  options.links = method.repeats_only() ? Links::repeat : Links::fresh;
  evaluate(options, {.threads = 1});
  return seen;
}

class Leak : public testing::TestWithParam<std::string> {};

TEST_P(Leak, ChangingTheTestSideChangesNoScore) {
  const TempDir folder;
  const std::string training =
      std::string(kRichHeader) + rich_papers(1, 700, {2000, 2009}, 250) +
      "a,2003,\"Okafor, J.; Kim Naaa\",A note on lichens,Venue 1,,,,,\n"
      "b,2005,\"Okafor, Jide; Kim Naba\",Moss in cold places,Venue 1,,,,,\n";
  // Other years, teams, texts, places and references, newcomers, and evidence on who "Okafor, J."
  // is.
  const std::string other = rich_papers(3, 90, {2011, 2016}, 300) +
                            "c,2011,\"Okafor, Jane; Kim Naaa\",Lichens again,Venue 2,,,,,a; b\n";
  const auto options = [&](std::string_view name, const std::string& test, Authors authors) {
    return EvaluateOptions{.input = {.files = {folder.write(name, training + test)}},
                           .split = {.years = {2009}, .horizon = 3},
                           .authors = authors};
  };
  const std::unique_ptr<Method> method = make_method(GetParam());
  const FittedScores first = scores_in_evaluation(
      *method, options("a.csv", rich_papers(2, 200, {2010, 2012}, 250), Authors::known));
  ASSERT_GT(first.scores.size(), 1000);
  EXPECT_TRUE(first == scores_in_evaluation(*method, options("b.csv", other, Authors::active)));
}

// In standard errors. A hold-out has no repeats and no papers, so methods that need them get two
// periods of pairs drawn independently.
double distance_from_chance(const std::shared_ptr<const Method>& method, const Dataset& network) {
  SplitPlan plan = plan_random_splits(network, {.holdout = 0.3});
  if (method->repeats_only() || method->needs_papers()) {
    Random random(1);
    std::vector<TestPaper> papers;
    for (NodeId i = 0; i < 6000; ++i) {
      const NodeId u = random.below(300);
      const NodeId v = (u + 1 + random.below(299)) % 300;
      papers.push_back({2000 + static_cast<int>(i % 10), {u, v}});
    }
    plan = {.names = {"test"}, .make = [papers](std::size_t, const Context&) {
              return two_periods(papers_of(300, papers), random_network(300, 0.05, 9));
            }};
  }
  const Evaluation evaluation =
      evaluate(plan,
               {.methods = {{"tested", method}},
                .links = method->repeats_only() ? Links::repeat : Links::fresh},
               {.threads = 1});
  const double links = evaluation.splits[0].test_links;
  const double error = std::sqrt((1 / links + 1 / (evaluation.splits[0].candidates - links)) / 12);
  return std::abs(evaluation.results[0].metrics[0].value - 0.5) / error;
}

TEST_P(Leak, ARandomGraphCannotBeForecast) {
  EXPECT_LT(distance_from_chance(make_method(GetParam()), random_network(300, 0.04, 1)), 3.5);
}

TEST(LeakControl, AMethodThatSawTheHiddenLinksIsCaught) {
  const Dataset network = random_network(300, 0.04, 1);
  const auto peeking = std::make_shared<FormulaMethod>(
      [&](const Dataset&, const Task& task, const Context& context) {
        return make_method("degree-product")->fit(network, task, context);
      });
  EXPECT_GT(distance_from_chance(peeking, network), 3.5);
}

std::vector<std::string> all_method_names() {
  std::vector<std::string> names;
  for (const MethodEntry& entry : method_table()) names.push_back(entry.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(EveryMethod, Leak, testing::ValuesIn(all_method_names()),
                         [](const auto& row) {
                           std::string name = row.param;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

}  // namespace
}  // namespace tiecast::test
