#include "tiecast/input/gather_people.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "tiecast/formats/names.hpp"

namespace tiecast {
namespace {

// Below these chances, a list of doubts would be mostly strangers who share a name. The sources'
// ids are right more often than not, so it takes more to doubt them.
constexpr float kLeastListedChance = 0.15F;
constexpr float kLeastChanceAgainstIds = 0.5F;

using AuthorTexts = std::vector<std::pair<NodeId, std::string_view>>;

FieldColumn column_of_authors(AuthorTexts texts, std::size_t count) {
  std::ranges::sort(texts);
  texts.erase(std::unique(texts.begin(), texts.end()), texts.end());
  FieldColumn::Builder column(true);
  for (const auto& [author, text] : texts) column.add(author, text);
  return std::move(column).build(count);
}

IdLists both_ways(const std::vector<Pair>& pairs, std::size_t count) {
  if (pairs.empty()) return {};
  IdLists::Builder ends;
  for (const Pair pair : pairs) ends.add(std::array{pair.u, pair.v});
  const IdLists pairs_of = transpose(std::move(ends).build(), count);
  IdLists::Builder lists;
  std::vector<NodeId> others;
  for (NodeId u = 0; u < count; ++u) {
    others.clear();
    for (const std::uint32_t i : pairs_of[u])
      others.push_back(pairs[i].u == u ? pairs[i].v : pairs[i].u);
    std::ranges::sort(others);
    others.erase(std::unique(others.begin(), others.end()), others.end());
    lists.add(others);
  }
  return std::move(lists).build();
}

}  // namespace

People gather_people(const Identities& who, std::span<const NodeId> number, std::size_t count) {
  AuthorTexts ids;
  AuthorTexts spellings;
  who.for_each_spelling([&](NodeId author, std::uint32_t s) {
    if (number[author] == kNoNode) return;
    const Spelling spelling = who.trusted_spelling(s);
    if (!spelling.id.empty()) ids.emplace_back(number[author], spelling.id);
    if (spelling.name == who.shown_spelling(author)) return;
    spellings.emplace_back(number[author], spelling.name);
    spellings.emplace_back(number[author], who.shown_spelling(author));
  });
  People people{column_of_authors(std::move(ids), count),
                column_of_authors(std::move(spellings), count)};

  std::vector<Pair> lookalikes;
  std::vector<Doubt> doubts;
  for (Doubt doubt : who.doubts()) {
    const NodeId u = number[doubt.author];
    const NodeId v = number[doubt.other];
    if (u == kNoNode || v == kNoNode) continue;
    if (u != v) {
      lookalikes.push_back({u, v});
      const bool told_apart = who.told_apart(doubt.author, doubt.other);
      if (doubt.chance >= (told_apart ? kLeastChanceAgainstIds : kLeastListedChance))
        doubts.push_back({std::min(u, v), std::max(u, v), 0, doubt.chance, doubt.evidence});
      continue;
    }
    const std::string_view name = who.store().spelling(doubt.spelling).name;
    if (who.reason(doubt.spelling, doubt.author) != "evidence") continue;
    const TextSpan own = people.spellings.items(u);
    doubt.spelling = std::ranges::distance(own.begin(), std::ranges::find(own, name));
    if (doubt.spelling < own.size())
      doubts.push_back({u, u, doubt.spelling, doubt.chance, doubt.evidence});
  }
  const auto subject = [](const Doubt& doubt) {
    return std::tuple(doubt.author, doubt.other, doubt.spelling);
  };
  std::ranges::sort(doubts, {}, [&](const Doubt& doubt) {
    return std::tuple(subject(doubt), -doubt.chance, doubt.evidence);
  });
  doubts.erase(std::ranges::unique(doubts, {}, subject).begin(), doubts.end());
  people.lookalikes = both_ways(lookalikes, count);
  people.doubts = std::move(doubts);
  return people;
}

}  // namespace tiecast
