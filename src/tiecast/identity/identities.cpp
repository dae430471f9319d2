// Spellings become authors in three steps: by id, by folded name, and on evidence.

#include "tiecast/identity/identities.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/formats/names.hpp"
#include "tiecast/identity/doubtful_orcids.hpp"

namespace tiecast {
namespace {

constexpr std::uint32_t kNoKey = Interner::kAbsent;
constexpr NodeId kSeveral = kNoNode - 1;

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
  FoldedName folded = fold_name(without_qualifier(spelling.name), spelling.style);
  if (!is_person(folded.key)) return {};
  return exact ? FoldedName{std::string(spelling.name)} : folded;
}

std::uint8_t source_bits(const Spelling& spelling) {
  if (spelling.style == NameStyle::unique) return static_cast<std::uint8_t>(IdSource::dblp);
  return static_cast<std::uint8_t>(spelling.id.empty() ? IdSource::label : spelling.id_source);
}

}  // namespace

Identities::Identities(const PaperStore& store, std::span<const PaperId> papers,
                       const MatchingOptions& options, const Context& context)
    : store_(store),
      exact_(options.matching == Matching::exact),
      settled_(options.matching == Matching::settled),
      uses_(store.spelling_count()),
      key_of_(uses_.size(), kNoKey),
      author_of_(uses_.size(), kNoNode),
      doubtful_id_(uses_.size()) {
  for (const PaperId paper : papers) {
    for (const std::uint32_t spelling : store.byline(paper)) ++uses_[spelling];
  }
  for (const std::uint32_t spelling : store.isolates) ++uses_[spelling];
  fold_spellings(context);
  if (!settled_) drop_doubtful_orcids();
  group_by_id();
  const bool on_evidence = options.matching == Matching::evidence;
  group_by_key(options);
  if (on_evidence || (settled_ && options.clustering.finds_doubts)) {
    MatchingOptions own = options;
    own.clustering.joins = on_evidence;
    weigh_evidence(papers, own, context);
  }
  context.check_cancelled();
  name_authors(papers, options, context);
  if (!options.verdicts.empty()) apply_verdicts(papers, options, context);
}

std::string Identities::deciding_id(std::uint32_t number) const {
  const Spelling spelling = trusted_spelling(number);
  if (spelling.style == NameStyle::unique) return std::string(spelling.name);
  if (!spelling.id.empty() || exact_ || settled_ || spelling.style == NameStyle::verbatim ||
      without_qualifier(spelling.name).size() == spelling.name.size())
    return std::string(spelling.id);
  return std::string(keys_[key_of_[number]]) + '(' + fold_text(split_name_and_id(spelling.name).id);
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
    const Spelling spelling = store_.spelling(s);
    if (key_of_[s] != kNoKey && (!spelling.id.empty() || spelling.style == NameStyle::unique))
      holders.push_back({s, spelling, keys_[key_of_[s]]});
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
    const std::string id = deciding_id(s);
    if (id.empty()) continue;
    author_of_[s] = ids_.intern(id);
    records_.resize(ids_.size());
    const std::uint8_t source = source_bits(trusted_spelling(s));
    records_[author_of_[s]] |= source;
    if (!exact_ && !settled_ && !is_abbreviated(keys_[key_of_[s]]) &&
        source != static_cast<std::uint8_t>(IdSource::label))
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

void Identities::group_by_key(const MatchingOptions& options) {
  // These names join their only holder at once. A single word is never weighed, but for scripts
  // without spaces.
  std::vector<bool> joins(keys_.size(), !settled_ && options.matching != Matching::evidence);
  for (const std::string& key : options.whole_names) {
    if (keys_.find(key) != kNoKey) joins[keys_.find(key)] = true;
  }
  author_of_key_.assign(keys_.size(), kNoNode);
  for (std::uint32_t s = 0; s < uses_.size(); ++s) {
    if (author_of_[s] != kNoNode) note_holder(author_of_key_[key_of_[s]], author_of_[s]);
  }
  std::vector<NodeId> without_id(keys_.size(), kNoNode);
  for (std::uint32_t s = 0; s < uses_.size(); ++s) {
    if (key_of_[s] == kNoKey || author_of_[s] != kNoNode) continue;
    NodeId& holder = author_of_key_[key_of_[s]];
    NodeId& author = without_id[key_of_[s]];
    if (author == kNoNode && holder < kSeveral) {
      const std::string_view key = keys_[key_of_[s]];
      if (joins[key_of_[s]] || (!contains(key, " ") && !is_east_asian(key))) author = holder;
    }
    if (author == kNoNode || settled_) {
      author = static_cast<NodeId>(records_.size());
      records_.push_back(0);
    }
    author_of_[s] = author;
    settled_ ? note_holder(holder, author) : void(holder = author);
  }
  std::ranges::replace(author_of_key_, kSeveral, kNoNode);
}

void Identities::list_mentions(std::span<const PaperId> papers) {
  if (!by_mention_.empty()) return;
  by_mention_.assign(store_.mentions.size(), kNoNode);
  for (const PaperId paper : papers) {
    for (std::uint64_t m = store_.offsets[paper]; m < store_.offsets[paper + 1]; ++m)
      by_mention_[m] = author_of_[store_.mentions[m]];
  }
}

void Identities::index_mentions(std::span<const PaperId> papers) {
  // Most spellings have one author, so only the mentions of a second one are listed.
  std::vector<std::uint32_t> own_uses(uses_.size());
  std::vector<Pair> further;
  for (const PaperId paper : papers) {
    for (std::uint64_t m = store_.offsets[paper]; m < store_.offsets[paper + 1]; ++m) {
      const std::uint32_t s = store_.mentions[m];
      if (own_uses[s] == 0) author_of_[s] = by_mention_[m];
      author_of_[s] == by_mention_[m] ? void(++own_uses[s])
                                      : further.push_back({by_mention_[m], s});
    }
  }
  std::ranges::sort(further);
  further_spellings_.assign(further.begin(), further.end());
  further_spellings_.erase(std::ranges::unique(further_spellings_).begin(),
                           further_spellings_.end());
  if (settled_) return;

  // A main bearer has more than half of a name's mentions, so a weighted majority vote finds them.
  const auto for_each_vote = [&](const auto& vote) {
    for (std::uint32_t s = 0; s < uses_.size(); ++s) {
      if (author_of_[s] != kNoNode)
        vote(key_of_[s], author_of_[s], std::max<std::int64_t>(own_uses[s], 1));
    }
    for (const Pair mention : further) vote(key_of_[mention.v], mention.u, 1);
  };
  std::vector<std::int64_t> lead(keys_.size());
  for_each_vote([&](std::uint32_t key, NodeId author, std::int64_t count) {
    lead[key] += author == author_of_key_[key] ? count : -count;
    if (lead[key] < 0) std::tie(author_of_key_[key], lead[key]) = std::pair(author, -lead[key]);
  });
  std::vector<double> surplus(keys_.size());
  for_each_vote([&](std::uint32_t key, NodeId author, std::int64_t count) {
    surplus[key] +=
        ((author == author_of_key_[key] ? 1 : 0) - kMainBearerShare) * static_cast<double>(count);
  });
  for (std::uint32_t key = 0; key < keys_.size(); ++key) {
    if (surplus[key] < 0) author_of_key_[key] = kNoNode;
  }
}

void Identities::renumber(std::span<const NodeId> number) {
  for (std::vector<NodeId>* authors :
       {&author_of_, &author_of_key_, &author_of_id_, &by_mention_}) {
    for (NodeId& author : *authors) {
      if (author != kNoNode) author = number[author];
    }
  }
  for (Pair& spelling : further_spellings_) spelling.u = number[spelling.u];
  std::size_t kept = 0;
  for (Doubt doubt : doubts_) {
    const bool apart = doubt.author != doubt.other;
    doubt.author = number[doubt.author];
    doubt.other = number[doubt.other];
    if (std::max(doubt.author, doubt.other) != kNoNode && apart == (doubt.author != doubt.other))
      doubts_[kept++] = doubt;
  }
  doubts_.resize(kept);
}

void Identities::for_each_spelling(FunctionRef<void(NodeId, std::uint32_t)> visit) const {
  for (std::uint32_t s = 0; s < uses_.size(); ++s) {
    if (author_of_[s] != kNoNode) visit(author_of_[s], s);
  }
  for (const Pair spelling : further_spellings_) visit(spelling.u, spelling.v);
}

std::string_view Identities::reason(std::uint32_t spelling, NodeId author) const {
  if (key_of_[spelling] == key_of_[shown_[author]]) return "same name";
  return trusted_spelling(spelling).id.empty() ? "evidence" : "same id";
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
    if (const std::uint32_t id = ids_.find(other.deciding_id(s));
        id != kNoKey && author_of_id_[id] != kNoNode) {
      note_holder(by_id[stranger], author_of_id_[id]);
    }
    const FoldedName folded = spelling_key(spelling, exact_);
    NodeId known = by_key(folded.key);
    if (known == kNoNode) known = by_key(folded.alternative);
    // What stands in parentheses says that the name's main bearer is not meant.
    const bool qualified =
        !exact_ && spelling.id.empty() && without_qualifier(spelling.name) != spelling.name;
    if (known != kNoNode && !qualified && (records_[known] & other.records_[stranger]) == 0) {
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
    const NodeId alike = names_.find(other.names_[stranger]);
    const bool literal =
        other.records_[stranger] == 0
            ? settled_ || other.names_[stranger].ends_with(')')
            : other.records_[stranger] == static_cast<std::uint8_t>(IdSource::label);
    by_id[stranger] = clear ? known : kNoNode;
    if (literal && alike != kNoNode) by_id[stranger] = alike;
  }
  return by_id;
}

}  // namespace tiecast
