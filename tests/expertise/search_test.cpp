// The index and the searches, against plain twins.

#include "tiecast/expertise/search.hpp"

#include <cmath>
#include <map>

#include "tests/support/support.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/expertise/conflicts.hpp"
#include "tiecast/expertise/team_search.hpp"
#include "tiecast/text/vocabulary.hpp"

namespace tiecast::test {
namespace {

using Weights = std::map<std::string, double>;

std::string random_text(Random& random, std::size_t words) {
  std::string text;
  for (; words > 0; --words)
    text += "w" + std::to_string(random.below(1 + random.below(300))) + "x ";
  return text;
}

/// More papers than one run of the index reads.
Dataset titled_papers() {
  Dataset data = random_papers(900, 4500, 3);
  Random random(1, "titles");
  FieldColumn::Builder titles;
  for (PaperId paper = 0; paper < 4500; ++paper)
    titles.add(paper, random_text(random, 1 + random.below(6)));
  data.corpus->fields[PaperField::title] = std::move(titles).build(4500);
  return data;
}

Weights counts_in(std::string_view text) {
  Vocabulary vocabulary;
  Vocabulary::Terms terms;
  vocabulary.read(text, true, terms);
  Weights counts;
  for (const std::uint32_t term : terms) ++counts[std::string(vocabulary.key(term))];
  return counts;
}

TEST(ExpertSearch, LikenessIsTheCosineOfTfIdfAndFitFollowsItsDefinition) {
  const Dataset data = titled_papers();
  const Corpus& corpus = *data.corpus;
  const double count = corpus.paper_count();
  std::vector<Weights> papers(corpus.paper_count());
  Weights spread;
  double usual_length = 1;
  for (PaperId paper = 0; paper < papers.size(); ++paper) {
    papers[paper] = counts_in(corpus[PaperField::title].text(paper));
    for (const auto& [key, times] : papers[paper]) ++spread[key];
    usual_length += papers[paper].size() / count;
  }
  const auto rarity = [&](const std::string& key) {
    return 1 + std::log((count + 1) / (spread.at(key) + 1));
  };
  const auto unit_vector = [&](Weights weights) {
    std::erase_if(weights, [&](const auto& entry) { return !spread.contains(entry.first); });
    double squares = 0;
    for (auto& [key, x] : weights) {
      x = (key.find(' ') == std::string::npos ? 1 + std::log(x) : 0.5) * rarity(key);
      squares += x * x;
    }
    for (auto& [key, x] : weights) x /= std::sqrt(squares);
    return weights;
  };

  const Library library{data, PaperIndex::build(data, {})};
  ExpertSearch search(library);
  search.match(Query("w7x w9x", library.index));
  const std::string text = "w0x w1x w0x w20x w3x w55x w2x";
  search.match(Query(text, library.index));
  const Weights query = unit_vector(counts_in(text));
  std::vector<double> cosines(papers.size());
  for (PaperId paper = 0; paper < papers.size(); ++paper) {
    for (const auto& [key, x] : unit_vector(papers[paper]))
      cosines[paper] += query.contains(key) ? x * query.at(key) : 0;
    ASSERT_NEAR(search.likeness(paper), cosines[paper], 1e-5);
  }

  const std::vector<Expert> best = search.best(10, [](NodeId) { return true; });
  ASSERT_EQ(best.size(), 10);
  for (const auto [author, fit] : best) {
    double cubes = 0;
    double own = 0;
    double shares = 0.02;
    Weights uses;
    for (PaperId paper = 0; paper < papers.size(); ++paper) {
      const auto team = corpus.teams[paper];
      if (std::ranges::count(team, author) == 0) continue;
      const int age = 2009 - corpus.years[paper];
      const bool leads = team.front() == author || team.back() == author;
      cubes += std::pow(cosines[paper], 3) * std::pow(0.8, age) * (leads ? 1 : 0.4);
      own += std::pow(0.9, age);
      shares += std::pow(0.8, age) / team.size();
      for (const auto& [key, times] : papers[paper])
        uses[key] += std::pow(0.9, age) * usual_length / (papers[paper].size() + 1);
    }
    double language = 0;
    double coverage = 0;
    for (const auto& [key, x] : query) {
      const double share = (spread[key] + 0.5) / count;
      language +=
          std::log((uses[key] + 8 * share) / (own + 8) / share) / std::sqrt(query.size() + 1);
      coverage += x * std::sqrt(rarity(key)) * std::pow(uses[key], 0.25);
    }
    EXPECT_NEAR(fit,
                0.18 * std::log(cubes) + 0.114 * language + 0.727 * std::log(coverage) -
                    0.311 * std::log(own) + 0.203 * std::log(shares),
                1e-4);
  }
  double highest = -1e9;
  for (NodeId u = 0; u < data.author_count(); ++u) highest = std::max(highest, search.fit(u));
  EXPECT_EQ(best.front().fit, highest);
}

TEST(ExpertSearch, AFewMistypedYearsDoNotEndTheData) {
  std::vector<TestPaper> papers(300, {2020, {0, 1}});
  papers.push_back({2022, {0, 1}});
  papers.push_back({2091, {0, 1}});
  EXPECT_EQ(last_year_of(*papers_of(2, papers).corpus), 2022);
  EXPECT_EQ(last_year_of(*papers_of(2, {{2001, {0, 1}}, {2020, {0, 1}}}).corpus), 2020);
}

TEST(ConflictsOf, ADoubtfulIdentityCountsOnEitherSide) {
  Dataset data = papers_of(
      8, {{2020, {0, 1}}, {2020, {2, 3}}, {kNoYear, {0, 5}}, {2010, {0, 6}}, {2020, {4, 7}}});
  data.people.lookalikes = Graph::from_links(8, std::vector<Link>{{0, 2}, {1, 4}}).adjacency();
  std::map<NodeId, std::string> causes;
  for (const Conflict& conflict : conflicts_of(data, {.people = {0}, .since = 2017}, {}))
    causes[conflict.author] = conflict.causes;
  EXPECT_EQ(causes, (std::map<NodeId, std::string>{{0, "named"},
                                                   {1, "co-author in 2020 of 0"},
                                                   {2, "may be 0"},
                                                   {3, "co-author in 2020 of 2, who may be 0"},
                                                   {4, "may be 1 (co-author in 2020 of 0)"},
                                                   {5, "co-author of 0"}}));
}

TEST(TeamSearch, FindsTheBestOfAllTeamsThatKeepTheRules) {
  constexpr std::uint32_t kPeople = 11;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed, "pool");
    const auto draw = [&] { return std::pow(static_cast<double>(random.below(1000)) / 1000, 3); };
    TeamPool pool{.given = seed % 2,
                  .topic_shares = {0.7, 0.3},
                  .ties = std::vector<double>(std::size_t{kPeople} * kPeople)};
    for (NodeId u = 0; u < kPeople; ++u) {
      pool.people.push_back({u, draw(), {draw(), draw()}, u % 4});
      for (NodeId v = 0; v < u; ++v)
        pool.ties[u * kPeople + v] = pool.ties[v * kPeople + u] =
            u == v + 5 ? TeamPool::kApart : draw();
    }
    double highest = -1e9;
    for (std::uint32_t bits = 0; bits < 1U << kPeople; ++bits) {
      if (std::popcount(bits) != 4 || (bits & 1) < pool.given || (bits & bits >> 5) != 0) continue;
      Team team;
      std::set<std::uint32_t> places;
      for (std::uint32_t u = 0; u < kPeople; ++u) {
        if ((bits >> u & 1) == 0) continue;
        team.push_back(u);
        places.insert(u % 4);
      }
      if (places.size() >= 3) highest = std::max(highest, team_value(pool, team));
    }
    const std::vector<Team> teams =
        best_teams(pool, {.size = 4, .teams = 2, .institutions = 3}, {});
    ASSERT_EQ(teams.size(), 2);
    EXPECT_EQ(team_value(pool, teams[0]), highest);
    Team shared;
    std::ranges::set_intersection(teams[0], teams[1], std::back_inserter(shared));
    EXPECT_LE(shared.size(), 2);
  }
}

}  // namespace
}  // namespace tiecast::test
