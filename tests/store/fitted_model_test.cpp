#include "tiecast/workflow/fitted_model.hpp"

#include "tests/support/support.hpp"
#include "tiecast/files/output_set.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/store/dataset_fields.hpp"
#include "tiecast/workflow/predict.hpp"

namespace tiecast::test {
namespace {

std::vector<Prediction> rows_of(const Forecast& forecast) {
  std::vector<Prediction> rows;
  forecast.run([&](const Prediction& pair, auto /*cells*/) { rows.push_back(pair); });
  return rows;
}

TEST(FittedModel, OneFitAnswersManyQuestionsAsFreshOnesWould) {
  const Dataset data = random_papers(60, 120, 1);
  for (const char* method : {"gcn:epochs=3", "ergm"}) {
    const FittedModel model(data, {method}, {});
    for (const PredictOptions& question : {PredictOptions{.method = method, .top = 5},
                                           {.method = method, .per_author = 2},
                                           {.method = method, .authors = {"7"}}}) {
      const Forecast answer(model, question, {}, {});
      EXPECT_EQ(answer.fit_seconds() > 0, question.top.has_value()) << method;
      EXPECT_FALSE(rows_of(answer).empty());
      EXPECT_EQ(rows_of(answer), rows_of({data, question, {}, {}})) << method;
    }
  }
}

// As if `auto` had changed since: another revision, and none of the fields that it has today.
void save_outdated_auto(const Dataset& data, const std::string& path) {
  const Context context;
  OutputSet files({.outputs = {path}});
  const ModelWriter file(files.file(path), context);
  file.field("method", std::string("auto"));
  file.field("settings", with_defaults("auto"));
  file.field("revision", std::uint32_t{0});
  file.field("horizon", std::int32_t{2});
  file.field("seed", std::uint64_t{7});
  file.field("labels", std::string());
  save_dataset(data, file.in("data"));
  file.finish();
  files.commit();
}

TEST(FittedModel, AnOutdatedMethodIsFittedAgainAndFitSavesThat) {
  const TempDir dir;
  const Dataset data = random_papers(60, 120, 1);
  save_outdated_auto(data, dir.path("old"));
  const Outcome old = run_tiecast({"predict", "--model", dir.path("old")});
  EXPECT_THAT(old.err, HasSubstr("fitted again from the data in the file"));

  ASSERT_EQ(run_tiecast({"fit", dir.path("old"), "-o", dir.path("new")}).status, 0);
  const Outcome renewed = run_tiecast({"predict", "--model", dir.path("new")});
  EXPECT_THAT(renewed.err, ::testing::Not(HasSubstr("fitted again")));
  EXPECT_EQ(renewed.out, old.out);
  const auto expected = rows_of({data, {.horizon = 2}, {}, {.seed = 7}});
  EXPECT_EQ(expected.size(), kDefaultTop);
  EXPECT_EQ(rows_of({SavedModel::open(dir.path("new")), {}, {}, {}}), expected);
  EXPECT_EQ(run_tiecast({"fit", dir.path("old"), "--since", "2005", "-o", dir.path("x")}).status,
            2);
}

}  // namespace
}  // namespace tiecast::test
