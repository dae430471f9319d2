// Spellings become authors in three steps: by id, by folded name, and on evidence.

#include "tiecast/identity/identities.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/formats/names.hpp"
#include "tiecast/identity/doubtful_orcids.hpp"
#include "tiecast/identity/evidence.hpp"

namespace tiecast {
namespace {

constexpr std::uint32_t kNoKey = Interner::kAbsent;
constexpr NodeId kSeveral = kNoNode - 1;

std::uint64_t mention_code(PaperId paper, std::uint32_t spelling) {
  return std::uint64_t{paper} << 32 | spelling;
}

/// Records `author` as the only one, or that there are several.
void note_holder(NodeId& holder, NodeId author) {
  holder = holder == kNoNode || holder == author ? author : kSeveral;
}

// An empty key marks what is no person. A label gets one that is compatible with no other.
FoldedName spelling_key(const Spelling& spelling, bool exact) {
  if (spelling.style == NameStyle::group) return {};
  if (spelling.name.empty()) return {std::string(spelling.id)};
  if (spelling.style == NameStyle::verbatim) return {'"' + std::string(spelling.name) + '0'};
  if (exact && spelling.style == NameStyle::own) return {std::string(spelling.name)};
  FoldedName folded = fold_name(spelling.name, spelling.style);
  if (!is_person(folded.key)) return {};
  return exact ? FoldedName{std::string(spelling.name)} : folded;
}

std::string_view deciding_id(const Spelling& spelling) {
  return spelling.style == NameStyle::unique ? spelling.name : spelling.id;
}

std::uint8_t source_bits(const Spelling& spelling) {
  const bool unique = spelling.style == NameStyle::unique;
  return static_cast<std::uint8_t>(unique ? IdSource::dblp : spelling.id_source);
}

}  // namespace

Identities::Identities(const PaperStore& store, std::span<const PaperId> papers, Matching matching,
                       const Context& context)
    : store_(store),
      exact_(matching == Matching::exact),
      settled_(matching == Matching::settled),
      uses_(store.spelling_count()),
      key_of_(uses_.size(), kNoKey),
      author_of_(uses_.size(), kNoNode),
      joined_(uses_.size()),
      doubtful_id_(uses_.size()) {
  for (const PaperId paper : papers) {
    for (const std::uint32_t spelling : store.byline(paper)) ++uses_[spelling];
  }
  for (const std::uint32_t spelling : store.isolates) ++uses_[spelling];
  fold_spellings(context);
  if (!settled_) drop_doubtful_orcids();
  group_by_id();
  group_by_key();
  if (matching == Matching::evidence) join_on_evidence(papers, context);
  context.check_cancelled();
  name_authors();
}

void Identities::fold_spellings(const Context& context) {
  constexpr std::size_t kGrain = 4096;
  std::vector<Strings::Builder> folded(uses_.size() / kGrain + 1);
  parallel_for(context, uses_.size(), kGrain, [&](std::size_t begin, std::size_t end, unsigned) {
    for (std::size_t s = begin; s < end; ++s) {
      FoldedName name = used(s) ? spelling_key(store_.spelling(s), exact_) : FoldedName();
      if (settled_ && used(s) && name.key.empty()) name = spelling_key(store_.spelling(s), true);
      folded[s / kGrain].add(name.key);
      folded[s / kGrain].add(name.alternative);
    }
  });
  const auto reading = [&](std::uint32_t s, std::size_t which) {
    return folded[s / kGrain][2 * (s % kGrain) + which];
  };
  std::vector<std::uint32_t> people;
  for (std::uint32_t s = 0; s < uses_.size(); ++s) {
    if (!reading(s, 0).empty()) people.push_back(s);
  }
  std::vector<std::uint32_t> keys(people.size());
  keys_.reserve(people.size());
  keys_.intern_all([&](std::size_t i) { return reading(people[i], 0); }, keys);
  std::vector<bool> firm(keys_.size());
  std::vector<std::uint32_t> doubtful;
  for (std::size_t i = 0; i < people.size(); ++i) {
    const std::uint32_t s = people[i];
    const std::string_view alternative = reading(s, 1);
    key_of_[s] = keys[i];
    if (alternative.empty()) {
      firm[key_of_[s]] = true;
    } else {
      doubtful.push_back(s);
      alternatives_.emplace_back(key_of_[s], alternative);
    }
  }
  // The second reading counts only where it is attested and the first is not. So "WANG, YU" can
  // never become a bridge between "Wang, Yu" and "Wang, Y.U.".
  for (std::size_t i = 0; i < doubtful.size(); ++i) {
    const std::uint32_t other = keys_.find(alternatives_[i].second);
    if (other != kNoKey && firm[other] && !firm[key_of_[doubtful[i]]]) key_of_[doubtful[i]] = other;
  }
}

void Identities::drop_doubtful_orcids() {
  bool any = false;
  for (std::uint32_t s = 0; s < uses_.size() && !any; ++s)
    any = store_.spelling(s).id_source == IdSource::orcid;
  if (!any) return;
  std::vector<Identified> holders;
  for (std::uint32_t s = 0; s < uses_.size(); ++s) {
    if (key_of_[s] != kNoKey && !deciding_id(store_.spelling(s)).empty())
      holders.push_back({s, store_.spelling(s), keys_[key_of_[s]]});
  }
  for (const std::uint32_t s : doubtful_orcids(holders)) doubtful_id_[s] = true;
}

Spelling Identities::trusted_spelling(std::uint32_t number) const {
  Spelling spelling = store_.spelling(number);
  if (doubtful_id_[number]) spelling.id = {};
  return spelling;
}

void Identities::group_by_id() {
  std::vector<std::pair<std::uint32_t, NodeId>> holders;
  for (std::uint32_t s = 0; s < uses_.size(); ++s) {
    if (key_of_[s] == kNoKey) continue;
    const Spelling spelling = trusted_spelling(s);
    if (deciding_id(spelling).empty()) continue;
    author_of_[s] = ids_.intern(deciding_id(spelling));
    records_.resize(ids_.size());
    records_[author_of_[s]] |= source_bits(spelling);
    if (!exact_ && !settled_ && !is_abbreviated(keys_[key_of_[s]]))
      holders.emplace_back(key_of_[s], author_of_[s]);
  }
  author_of_id_.resize(ids_.size());
  std::iota(author_of_id_.begin(), author_of_id_.end(), 0);
  if (std::ranges::adjacent_find(records_, std::not_equal_to()) == records_.end()) return;

  // A full name that has one id in each of two databases is one person.
  const auto root = [&](NodeId id) {
    while (author_of_id_[id] != id) id = author_of_id_[id];
    return id;
  };
  std::ranges::sort(holders, {},
                    [&](const auto& h) { return std::pair(keys_[h.first], h.second); });
  for (std::size_t begin = 0, end = 0; begin < holders.size(); begin = end) {
    std::vector<NodeId> people;
    for (; end < holders.size() && holders[end].first == holders[begin].first; ++end) {
      people.push_back(root(holders[end].second));
    }
    std::ranges::sort(people);
    people.erase(std::unique(people.begin(), people.end()), people.end());
    std::uint8_t all = 0;
    const auto clashes = [&](NodeId id) {
      return (std::exchange(all, all | records_[id]) & records_[id]) != 0;
    };
    if (std::ranges::any_of(people, clashes)) continue;
    for (const NodeId id : people) author_of_id_[id] = people.front();
    records_[people.front()] = all;
  }
  for (NodeId id = 0; id < ids_.size(); ++id) author_of_id_[id] = root(id);
  for (NodeId& author : author_of_) {
    if (author != kNoNode) author = author_of_id_[author];
  }
}

void Identities::group_by_key() {
  author_of_key_.assign(keys_.size(), kNoNode);
  for (std::uint32_t s = 0; s < uses_.size(); ++s) {
    if (author_of_[s] != kNoNode) note_holder(author_of_key_[key_of_[s]], author_of_[s]);
  }
  for (std::uint32_t s = 0; s < uses_.size(); ++s) {
    if (key_of_[s] == kNoKey || author_of_[s] != kNoNode) continue;
    NodeId& holder = author_of_key_[key_of_[s]];
    author_of_[s] = holder;
    if (holder < kSeveral && !settled_) continue;
    author_of_[s] = static_cast<NodeId>(records_.size());
    records_.push_back(0);
    holder = holder == kNoNode || !settled_ ? author_of_[s] : kSeveral;
  }
  std::ranges::replace(author_of_key_, kSeveral, kNoNode);
}

void Identities::join_on_evidence(std::span<const PaperId> papers, const Context& context) {
  std::vector<NameForm> forms;
  forms.reserve(uses_.size());
  for (std::uint32_t s = 0; s < uses_.size(); ++s) {
    if (author_of_[s] == kNoNode) continue;
    forms.push_back({.key = keys_[key_of_[s]],
                     .author = author_of_[s],
                     .has_id = records_[author_of_[s]] != 0});
  }
  const auto teams = [&] {
    IdLists::Builder lists;
    std::vector<NodeId> team;
    for (const PaperId paper : papers) {
      team.clear();
      for (const std::uint32_t s : store_.byline(paper)) {
        if (author_of_[s] != kNoNode) team.push_back(author_of_[s]);
      }
      lists.add(team);
    }
    return std::move(lists).build();
  };
  const Joins joins = join_names(std::move(forms), records_.size(), teams, context);
  for (const auto& [team, from, to] : joins.single_papers) {
    for (const std::uint32_t s : store_.byline(papers[team])) {
      if (author_of_[s] == from) moved_[mention_code(papers[team], s)] = to;
    }
  }
  for (std::uint32_t s = 0; s < uses_.size(); ++s) {
    if (author_of_[s] == kNoNode) continue;
    joined_[s] = joins.whole[author_of_[s]] != author_of_[s];
    author_of_[s] = joins.whole[author_of_[s]];
  }
  for (NodeId& author : author_of_key_) {
    if (author != kNoNode) author = joins.whole[author];
  }
}

bool Identities::shows_better(std::uint32_t a, std::uint32_t b) const {
  const auto merit = [&](std::uint32_t s) {
    const Spelling spelling = store_.spelling(s);
    const std::string_view name = spelling.name;
    const bool mixed_case =
        std::ranges::any_of(name, is_upper) && std::ranges::any_of(name, is_lower);
    return std::tuple(!name.empty(), fullness(keys_[key_of_[s]]), mixed_case,
                      !std::ranges::all_of(name, is_ascii), uses_[s], name, keys_[key_of_[s]]);
  };
  return merit(a) > merit(b);
}

// Authors are renumbered by their names, so two that would show alike become one.
void Identities::name_authors() {
  std::vector<std::uint32_t> shown(records_.size(), kNoKey);
  std::vector<std::string_view> shown_id(ids_.size());
  for (std::uint32_t s = 0; s < uses_.size(); ++s) {
    const NodeId author = author_of_[s];
    if (author == kNoNode) continue;
    if (shown[author] == kNoKey || shows_better(s, shown[author])) shown[author] = s;
    if (author < ids_.size()) shown_id[author] = std::max(shown_id[author], trusted_spelling(s).id);
  }
  Strings::Builder names;
  for (NodeId author = 0; author < shown.size(); ++author) {
    if (shown[author] == kNoKey) continue;
    const std::string_view name = store_.spelling(shown[author]).name;
    author < ids_.size() ? names.add(name_with_id({name, shown_id[author]})) : names.add(name);
  }
  std::vector<NodeId> interned(names.size());
  names_.reserve(names.size());
  names_.intern_all([&](std::size_t i) { return names[i]; }, interned);
  std::vector<NodeId> number(shown.size(), kNoNode);
  std::vector<std::uint8_t> sources(names_.size());
  for (NodeId author = 0, next = 0; author < shown.size(); ++author) {
    if (shown[author] == kNoKey) continue;
    number[author] = interned[next++];
    sources[number[author]] |= records_[author];
    if (number[author] == key_of_author_.size()) key_of_author_.push_back(key_of_[shown[author]]);
  }
  records_ = std::move(sources);
  for (std::vector<NodeId>* authors : {&author_of_, &author_of_key_, &author_of_id_}) {
    for (NodeId& author : *authors) {
      if (author != kNoNode) author = number[author];
    }
  }
  for (auto& [mention, author] : moved_) author = number[author];
}

NodeId Identities::author(PaperId paper, std::uint32_t spelling) const {
  if (moved_.empty()) return author_of_[spelling];
  const auto moved = moved_.find(mention_code(paper, spelling));
  return moved == moved_.end() ? author_of_[spelling] : moved->second;
}

bool Identities::joined(PaperId paper, std::uint32_t spelling) const {
  return joined_[spelling] || moved_.contains(mention_code(paper, spelling));
}

std::vector<NodeId> Identities::find_authors_of(const Identities& other) const {
  std::unordered_map<std::string_view, NodeId> by_alternative;
  for (const auto& [key, alternative] : alternatives_) {
    if (author_of_key_[key] == kNoNode) continue;
    note_holder(by_alternative.try_emplace(alternative, kNoNode).first->second,
                author_of_key_[key]);
  }
  const auto by_key = [&](std::string_view key) {
    const std::uint32_t found = keys_.find(key);
    if (found != kNoKey && author_of_key_[found] != kNoNode) return author_of_key_[found];
    const auto second = by_alternative.find(key);
    return second == by_alternative.end() || second->second == kSeveral ? kNoNode : second->second;
  };
  std::vector<NodeId> by_id(other.names_.size(), kNoNode);
  std::vector<NodeId> by_name(other.names_.size(), kNoNode);
  for (std::uint32_t s = 0; s < other.uses_.size(); ++s) {
    const NodeId stranger = other.author_of_[s];
    if (stranger == kNoNode) continue;
    const Spelling spelling = other.trusted_spelling(s);
    if (const std::uint32_t id = ids_.find(deciding_id(spelling)); id != kNoKey) {
      note_holder(by_id[stranger], author_of_id_[id]);
    }
    const FoldedName folded = spelling_key(spelling, exact_);
    NodeId known = by_key(folded.key);
    if (known == kNoNode) known = by_key(folded.alternative);
    if (known != kNoNode && (records_[known] & other.records_[stranger]) == 0) {
      note_holder(by_name[stranger], known);
    }
  }
  // Namesakes whom the other side tells apart cannot both be the one who is known here.
  std::vector<NodeId> claimant(names_.size(), kNoNode);
  for (NodeId stranger = 0; stranger < by_name.size(); ++stranger) {
    if (by_name[stranger] < kSeveral && other.records_[stranger] != 0) {
      note_holder(claimant[by_name[stranger]], stranger);
    }
  }
  for (NodeId stranger = 0; stranger < by_id.size(); ++stranger) {
    if (by_id[stranger] < kSeveral) continue;
    const NodeId known = by_name[stranger];
    const bool clear =
        known < kSeveral && (other.records_[stranger] == 0 || claimant[known] == stranger);
    by_id[stranger] = clear ? known : names_.find(other.names_[stranger]);
  }
  return by_id;
}

}  // namespace tiecast
