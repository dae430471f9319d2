#pragma once

#include <fmt/core.h>

#include <set>
#include "tests/support/support.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/input/input.hpp"

namespace tiecast::test {

inline constexpr std::string_view kRichHeader =
    "paper,year,authors,title,venue,abstract,institutions,departments,countries,references\n";

/// Papers with every kind of evidence. Teams come from circles of authors, who share a place, words
/// and references, so there is something to learn.
inline std::string rich_papers(std::uint64_t seed, int count, YearRange years, unsigned authors) {
  constexpr std::array kCountries{"Norway", "Kenya", "Chile"};
  const auto word = [](std::string_view stem, std::uint64_t n) {
    return fmt::format("{}{:c}{:c}a", stem, static_cast<char>('a' + n / 26 % 26),
                       static_cast<char>('a' + n % 26));
  };
  Random random(seed, "rich papers");
  std::string rows;
  for (int paper = 0; paper < count; ++paper) {
    const std::uint64_t circle = random.below(authors);
    std::array<std::string, 4> people;
    std::set<std::uint64_t> team;
    for (std::uint64_t size = 2 + random.below(2); size > 0; --size) {
      const std::uint64_t id = (circle + random.below(random.chance(0.9) ? 8 : authors)) % authors;
      if (!team.insert(id).second) continue;
      const std::uint64_t place = id / 6 + (random.chance(0.15) ? 1 : 0);
      const std::array<std::string, 4> own{"Kim " + word("N", id),
                                           "University of " + word("T", place),
                                           word("Dept ", id / 3 % 2), kCountries[place % 3]};
      for (std::size_t i = 0; i < own.size(); ++i)
        people[i] += (team.size() > 1 ? "; " : "") + own[i];
    }
    const int year = years.first + static_cast<int>(random.below(years.last - years.first + 1));
    const std::string theme = word("theme", random.below(5));
    const std::uint64_t cited = random.below(paper + 1);
    rows += fmt::format("p{}x{},{},{},{} of {} {},{},About {},{},{},{},{}; p{}x{}\n", seed, paper,
                        year, people[0], word("topic", circle / 5), theme, random.next(),
                        word("Journal ", circle / 4 % 5), word("word", circle / 7), people[1],
                        people[2], people[3], word("book", circle / 3), seed, cited);
  }
  return rows;
}

inline Dataset read_rich(const std::string& rows) {
  const TempDir dir;
  return Input::read({.files = {dir.write("papers.csv", std::string(kRichHeader) + rows)},
                      .keep_duplicates = true,
                      .exact_names = true},
                     {})
      .dataset({});
}

}  // namespace tiecast::test
