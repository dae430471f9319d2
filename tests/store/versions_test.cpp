// The files in version1/ and version2/ were written by the releases that brought in those formats.
// Never make them again.

#include <cmath>

#include "tests/input/helpers.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/workflow/fit.hpp"

namespace tiecast::test {
namespace {

std::string fixture(const std::string& name) {
  return project_path("tests/store/" + name);
}

std::string unpacked_model(const TempDir& dir, const std::string& name) {
  return dir.write("model", run_shell("gzip -dc '" + fixture(name) + ".tiecast.gz'").out);
}

class EarlierModel : public ::testing::TestWithParam<const char*> {};

TEST_P(EarlierModel, StillAnswersAsItDid) {
  const TempDir dir;
  const std::string stem = fixture(GetParam());
  const std::string model = unpacked_model(dir, GetParam());
  const Outcome outcome = run_tiecast(
      {"predict", "--model", model, "--pairs", stem + ".tsv", "-o", dir.path("answer.tsv")});
  ASSERT_EQ(outcome.status, 0) << outcome.err;

  const auto expected = read_tsv(stem + ".tsv");
  auto answer = read_tsv(dir.path("answer.tsv"));
  ASSERT_GE(expected.size(), 10);
  ASSERT_EQ(answer.size(), expected.size());
  const auto titles = [](const std::string& path) {
    const std::string text = read_file(path);
    const auto parts = split_at(std::string_view(text).substr(0, text.find('\n')), '\t');
    return Texts(parts.begin(), parts.end());
  };
  const Texts then = titles(stem + ".tsv");
  const Texts now = titles(dir.path("answer.tsv"));
  for (std::size_t i = 0; i < expected.size(); ++i) {
    // Later versions have more columns.
    for (std::size_t c = answer[i].size(); c-- > 0;) {
      if (std::ranges::count(then, now[c]) == 0) answer[i].erase(answer[i].begin() + c);
    }
    if (answer[i].back().empty()) answer[i].pop_back();
    // Other vector instructions round otherwise.
    const double score = std::stod(expected[i][2]);
    EXPECT_NEAR(std::stod(answer[i][2]), score, 1e-3 * std::abs(score));
    answer[i][2] = expected[i][2];
    // Later releases may add columns at the end.
    answer[i].resize(expected[i].size());
    EXPECT_EQ(answer[i], expected[i]);
  }
}

INSTANTIATE_TEST_SUITE_P(SavedModel, EarlierModel,
                         ::testing::Values("version1/walk", "version1/teams", "version1/gcn",
                                           "version1/ergm", "version2/auto", "version2/fields",
                                           "version2/gcn", "version2/ergm"),
                         [](const auto& param) {
                           return std::string(param.param).replace(8, 1, "_");
                         });

TEST(EarlierAuto, IsFittedAgainAndAnswersTheSamePairs) {
  for (const std::string name : {"version1/auto", "version1/fallback"}) {
    const TempDir dir;
    const auto ask = [&](const std::string& model) {
      return run_tiecast({"predict", "--model", model, "--pairs", fixture(name) + ".tsv"});
    };
    const std::string old = unpacked_model(dir, name);
    const Outcome answer = ask(old);
    ASSERT_EQ(answer.status, 0) << answer.err;
    EXPECT_THAT(answer.err, ::testing::HasSubstr("fitted again"));
    EXPECT_EQ(std::ranges::count(answer.out, '\n'), 1 + read_tsv(fixture(name) + ".tsv").size());
    ASSERT_EQ(run_tiecast({"fit", old, "-o", dir.path("new")}).status, 0);
    EXPECT_EQ(ask(dir.path("new")).out, answer.out);
  }
}

constexpr FieldSet kVersion1Fields{PaperField::title,        PaperField::venue,
                                   PaperField::doi,          PaperField::keywords,
                                   PaperField::institutions, PaperField::countries};

Dataset fixture_papers(const std::string& nodes = {}) {
  return Input::read({.files = {fixture("papers.csv")}, .nodes = nodes}, {}).dataset({});
}

TEST(EarlierData, AllOfItSurvives) {
  const Dataset expected = fixture_papers(fixture("nodes.csv"));
  for (const auto& [name, fields] : {std::pair("version1/fields", kVersion1Fields),
                                     std::pair("version2/fields", FieldSet::all())}) {
    const TempDir dir;
    const std::string old = unpacked_model(dir, name);
    ASSERT_EQ(run_tiecast({"fit", old, "-o", dir.path("new")}).status, 0);
    for (const std::string& path : {old, dir.path("new")}) {
      const Dataset data = SavedModel::open(path).data();
      EXPECT_EQ(contents_of(data), contents_of(expected, fields)) << name;
      EXPECT_THAT(field_of(data, PaperField::keywords),
                  ::testing::Contains("tides + small basins"));
      EXPECT_THAT(field_of(data, PaperField::countries), ::testing::Contains("Norway + Chile"));
      EXPECT_EQ(texts_of(data.attributes.column("rank").values),
                texts_of(expected.attributes.column("rank").values));
    }
  }
}

TEST(EarlierData, ListsOfVersion1AreReadOnlyWhenAskedFor) {
  const TempDir dir;
  const SavedModel model = SavedModel::open(unpacked_model(dir, "version1/fields"));
  const Dataset data = model.data();
  const double at_first = model.share_read();
  EXPECT_FALSE((*data.corpus)[PaperField::keywords].empty());
  EXPECT_EQ(model.share_read(), at_first);
  EXPECT_FALSE((*data.corpus)[PaperField::keywords].items(0).empty());
  EXPECT_GT(model.share_read(), at_first);
}

TEST(EarlierData, APaperListOfTheFirstReleaseReadsBackWhole) {
  const Dataset data = Input::read({.files = {fixture("version1/converted.csv")}}, {}).dataset({});
  EXPECT_THAT(contents_of(data),
              ::testing::UnorderedElementsAreArray(contents_of(
                  fixture_papers(), kVersion1Fields | FieldSet{PaperField::other_institutions,
                                                               PaperField::other_countries})));
}

}  // namespace
}  // namespace tiecast::test
