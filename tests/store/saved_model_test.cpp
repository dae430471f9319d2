#include <cstring>
#include <filesystem>

#include "tests/support/support.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/graph/groups.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/store/format.hpp"
#include "tiecast/workflow/generate.hpp"
#include "tiecast/workflow/predict.hpp"

namespace tiecast::test {
namespace {

using Answer = std::vector<std::vector<Cell>>;

Dataset generated_field(std::uint64_t papers, const TempDir& dir) {
  write_csv(dir.path("papers.csv"), [&](TableSink& sink) { generate_papers(papers, sink, {}); });
  // Some teams are then too large to give links.
  return Input::read({.files = {dir.path("papers.csv")}, .max_team = 6}, {}).dataset({});
}

Answer answer_of(const Forecast& forecast, std::size_t shards = 0) {
  Answer rows;
  const auto add = [&](const Prediction&, std::span<const Cell> cells) {
    rows.emplace_back(cells.begin(), cells.end());
  };
  if (shards == 0) forecast.run(add);
  if (shards > 0) forecast.run_shards(shards, [&](Shard s) { return forecast.rank_shard(s); }, add);
  return rows;
}

std::string busiest_author(const Dataset& data) {
  NodeId busiest = 0;
  for (NodeId u = 0; u < data.author_count(); ++u) {
    if (data.graph.degree(u) > data.graph.degree(busiest)) busiest = u;
  }
  return std::string(data.names[busiest]);
}

void expect_same_as_fresh(const Dataset& data, const std::string& method, const TempDir& dir) {
  SCOPED_TRACE(method);
  const Context context{.seed = 7, .threads = 1};
  fit(data, {.method = method, .horizon = 2}, dir.path("model"), context);
  std::string pairs = "source\ttarget\n";
  for (NodeId u = 1; u < 30; ++u) {
    for (const NodeId v : {NodeId{0}, u + 1}) {
      pairs.append(data.names[u]).append("\t").append(data.names[v]).append("\n");
    }
  }
  const Links links = make_method(method)->repeats_only() ? Links::repeat : Links::fresh;
  std::vector<PredictOptions> questions{{.authors = {busiest_author(data)}, .links = links},
                                        {.top = 30, .links = Links::repeat},
                                        {.per_author = 3, .links = links},
                                        {.pairs = dir.write("pairs.tsv", pairs)}};
  for (PredictOptions& question : questions) {
    const Forecast saved(SavedModel::open(dir.path("model")), question, {}, {});
    question.method = method;
    question.horizon = 2;
    const Answer fresh = answer_of({data, question, {}, context});
    ASSERT_FALSE(fresh.empty());
    EXPECT_TRUE(answer_of(saved) == fresh) << "question " << &question - questions.data();
    EXPECT_TRUE(answer_of(saved, 3) == fresh) << "shards of " << &question - questions.data();
  }
}

TEST(SavedModel, EveryMethodAnswersAsAFreshFitDoes) {
  const TempDir dir;
  const Dataset data = generated_field(200, dir);
  ASSERT_FALSE(data.large_teams.empty());
  for (const MethodEntry& entry : method_table()) expect_same_as_fresh(data, entry.name, dir);
  for (const char* method :
       {"jaccard:view=fractional,decay=0.7", "katz:view=bipartite,steps=inf",
        "rooted-pagerank:view=weighted,mode=local", "graph-distance:view=weighted",
        "deepwalk:decoder=dot,dim=5,view=fractional", "ergm:terms=edges+gwdsp(0.5)"}) {
    expect_same_as_fresh(data, method, dir);
  }
}

TEST(SavedModel, AutoKeepsItsWeightsChancesAndReasons) {
  const TempDir dir;
  const Dataset data = generated_field(1200, dir);
  expect_same_as_fresh(data, "auto:without=venues", dir);
  const Forecast saved(SavedModel::open(dir.path("model")), {}, {}, {});
  EXPECT_THAT(saved.columns(), ::testing::IsSupersetOf({Column("chance", Column::real),
                                                        Column("reasons", Column::text)}));
  EXPECT_THAT(saved.account(), HasSubstr("Back-test"));
}

TEST(SavedModel, NetworksAndAttributesAreKept) {
  const TempDir dir;
  Dataset data = random_network(150, 0.08, 1, 3);
  Strings::Builder labs;
  for (NodeId u = 0; u < data.author_count(); ++u) labs.add(u % 3 == 0 ? "a" : "b");
  data.attributes.columns.push_back({"lab", std::move(labs).build()});
  for (const char* method : {"auto", "ergm:terms=edges+nodematch(lab)", "adamic-adar"}) {
    expect_same_as_fresh(data, method, dir);
  }
  const PredictOptions filtered{.method = "adamic-adar",
                                .filters = {[](const FittedModel& model, Selection& selection) {
                                  selection.groups = groups_by(model.data(), "lab").of_author;
                                }}};
  EXPECT_EQ(answer_of({SavedModel::open(dir.path("model")), filtered, {}, {}}),
            answer_of({data, filtered, {}, {.seed = 7}}));
}

TEST(SavedModel, OneAuthorNeedsASmallPartOfTheFile) {
  const TempDir dir;
  const Dataset data = generated_field(20'000, dir);
  fit(data, {.method = "resource-allocation:view=fractional"}, dir.path("model"), {});
  const SavedModel saved = SavedModel::open(dir.path("model"));
  EXPECT_FALSE(answer_of({saved, {.authors = {std::string(data.names[9])}}, {}, {}}).empty());
  EXPECT_LT(saved.share_read(), 0.2);
  EXPECT_FALSE(answer_of({saved, {}, {}, {}}).empty());
  EXPECT_EQ(saved.share_read(), 1);
}

TEST(SavedModel, DamageAnywhereIsAnErrorOrChangesNothing) {
  const TempDir dir;
  const Dataset data = generated_field(150, dir);
  fit(data, {.method = "resource-allocation:view=fractional"}, dir.path("model"), {});
  const std::string sound = read_file(dir.path("model"));
  const PredictOptions one{.authors = {busiest_author(data)}};
  const Answer expected = answer_of({SavedModel::open(dir.path("model")), one, {}, {}});
  int answered = 0;
  int refused = 0;
  for (std::size_t at = 0; at < sound.size(); at += at < 20 || at + 20 > sound.size() ? 1 : 17) {
    std::string bytes = sound;
    bytes[at] ^= 0x10;
    const std::string path = dir.write("damaged", bytes);
    EXPECT_ERROR(Forecast(SavedModel::open(path), {}, {}, {}), InputError, "damaged") << at;
    try {
      EXPECT_EQ(answer_of({SavedModel::open(path), one, {}, {}}), expected) << at;
      ++answered;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), HasSubstr("damaged"));
      ++refused;
    }
  }
  EXPECT_GT(answered, 0);
  EXPECT_GT(refused, 0);
  for (std::size_t size = 8; size < sound.size(); size += size < 64 ? 1 : 997) {
    EXPECT_ERROR(SavedModel::open(dir.write("cut", sound.substr(0, size))), InputError, "damaged");
  }
  EXPECT_ERROR(SavedModel::open(dir.write("longer", sound + '\n')), InputError, "damaged");
}

TEST(SavedModel, OtherAndNewerFilesAreRefused) {
  const TempDir dir;
  EXPECT_ERROR(SavedModel::open(dir.write("empty", "")), InputError, "not a tiecast model");
  EXPECT_ERROR(SavedModel::open(dir.write("a.csv", "a,b\n")), InputError, "not a tiecast model");
  EXPECT_ERROR(SavedModel::open(dir.path("absent")), InputError, "No such file");
  fit(random_network(10, 0.5, 1), {.method = "jaccard"}, dir.path("model"), {});
  model_format::Header header{model_format::kMagic, model_format::kVersion + 1, 0};
  header.checksum = model_format::checksum_of(model_format::before_checksum(header));
  const std::string newer =
      read_file(dir.path("model")).replace(0, sizeof header, model_format::bytes_of(&header));
  EXPECT_ERROR(SavedModel::open(dir.write("newer", newer)), InputError,
               "is in model format version");
}

TEST(SavedModel, AFailedFitLeavesTheOldFile) {
  const TempDir dir;
  const std::string path = dir.write("model", "old");
  EXPECT_ERROR(fit(random_network(20, 0.5, 1), {.method = "katz:steps=inf,beta=0.9"}, path, {}),
               FitError, "diverges");
  EXPECT_EQ(read_file(path), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(dir.path("")), {}), 1);
}

}  // namespace
}  // namespace tiecast::test
