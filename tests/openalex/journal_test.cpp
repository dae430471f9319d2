#include "tiecast/openalex/journal.hpp"

#include "tests/support/support.hpp"

namespace tiecast::test {
namespace {

TEST(Journal, CutAtAnyByteKeepsItsWholePagesAndGoesOn) {
  const TempDir folder;
  const std::string path = folder.path("journal");
  const std::vector<std::pair<openalex::Page, std::vector<std::string>>> pages{
      {{"a", true, 3, "*"}, {}},
      {{"a", false, 3, "c+=", {"W1", "W2"}}, {"one\n", "two\n"}},
      {{"a", false, 2, "", {"W2", "W3"}}, {"three\n"}}};
  std::vector<std::size_t> ends;
  {
    openalex::Journal journal(path);
    for (const auto& [page, works] : pages) {
      journal.append(page, works);
      ends.push_back(std::filesystem::file_size(path));
    }
  }
  const std::string whole = read_file(path);
  for (std::size_t size = 0; size <= whole.size(); ++size) {
    openalex::Journal journal(folder.write("cut", whole.substr(0, size)));
    const std::size_t kept = std::ranges::upper_bound(ends, size) - ends.begin();
    EXPECT_EQ(journal.state("a").cursor, kept == 0 ? "" : pages[kept - 1].first.next_cursor);
    for (std::size_t i = kept; i < pages.size(); ++i)
      journal.append(pages[i].first, pages[i].second);
    std::string works;
    journal.for_each_work([&](const std::string&, std::string_view line) { works += line; });
    EXPECT_EQ(works, "one\ntwo\nthree\n");
    EXPECT_EQ(journal.state("a").count, 3U);
    EXPECT_EQ(journal.state("a").received, 3U);
    EXPECT_EQ(read_file(journal.path()), whole);
  }
}

}  // namespace
}  // namespace tiecast::test
