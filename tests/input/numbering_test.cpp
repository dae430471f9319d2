#include <algorithm>
#include <map>
#include <set>

#include "tests/support/support.hpp"
#include "tiecast/base/interner.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/input/input.hpp"

namespace tiecast::test {
namespace {

TEST(Interner, NumbersABatchInOrderOfAppearance) {
  Random random(1);
  std::vector<std::string> texts(1000);
  std::map<std::string, std::uint32_t> numbers;
  std::vector<std::uint32_t> expected;
  for (std::string& text : texts) {
    text = std::to_string(random.below(400));
    expected.push_back(numbers.try_emplace(text, numbers.size()).first->second);
  }
  Interner interner;
  std::vector<std::uint32_t> ids(texts.size());
  interner.intern_all([&](std::size_t i) -> std::string_view { return texts[i]; }, ids);
  EXPECT_EQ(ids, expected);
  interner.reserve(5000);
  for (const auto& [text, number] : numbers) EXPECT_EQ(interner.find(text), number);
}

TEST(Numbering, GoesByLengthAndThenByName) {
  Random random(1);
  std::set<std::pair<std::size_t, std::string>> expected{{3, "hub"}};
  std::string links = "source,target\n";
  // Long common beginnings take the sort through all its rounds.
  for (int i = 0; i < 6000; ++i) {
    const std::string name = std::string(15 * random.below(7), 'x') + (i % 2 == 0 ? "é" : "ab") +
                             std::to_string(random.below(2000));
    expected.emplace(name.size(), name);
    links.append("hub,").append(name) += '\n';
  }
  const TempDir folder;
  const Context context{.threads = 3};
  const Dataset data =
      Input::read({.files = {folder.write("links.csv", links)}}, context).dataset(context);
  ASSERT_EQ(data.author_count(), expected.size());
  for (NodeId u = 0; const auto& [size, name] : expected) ASSERT_EQ(data.names[u++], name);
}

TEST(Numbering, NumbersAmongOtherIdsKeepTheirLinks) {
  Random random(1);
  // The large number is at first too large for the short cut, and "07" is not 7.
  const std::vector<std::string> others{"0", "07", "ana", "1049000"};
  const auto id = [&] {
    return random.chance(0.002) ? others[random.below(4)] : std::to_string(1 + random.below(900));
  };
  std::map<std::pair<std::string, std::string>, float> expected{{{"1049000", "7"}, 1}};
  std::string links = "source,target,weight\n1049000,7,1\n";
  for (int i = 0; i < 4000; ++i) {
    const std::string u = id();
    const std::string v = id();
    const int weight = random.chance(0.002) ? 0 : 2;
    links.append(u).append(",").append(v).append(",").append(std::to_string(weight)) += '\n';
    if (u != v && weight > 0) expected[std::minmax(u, v)] += weight;
  }
  const TempDir folder;
  const Dataset data = Input::read({.files = {folder.write("links.csv", links)}}, {}).dataset({});
  decltype(expected) found;
  for (const auto [u, v, weight] : data.graph.links()) {
    found[std::minmax(std::string(data.names[u]), std::string(data.names[v]))] = weight;
  }
  EXPECT_EQ(found, expected);
}

TEST(Numbering, ALongBylineCountsEachAuthorOnce) {
  std::string byline = "Ana Adler";
  for (int i = 0; i < 100; ++i) byline += "; Bo Berg" + std::string(i % 50, 'a');
  const TempDir folder;
  const std::string path = folder.write("papers.csv", "authors,year\n" + byline + ",2020\n");
  EXPECT_EQ(Input::read({.files = {path}}, {}).dataset({}).corpus->teams[0].size(), 51U);
}

}  // namespace
}  // namespace tiecast::test
