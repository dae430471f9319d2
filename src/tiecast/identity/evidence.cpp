// Compatible names share a block: a surname and a first initial. Within a block, names are settled
// from the fullest to the shortest. A name that fits only one person joins them if any co-author is
// shared. A name that fits several is settled paper by paper, since "Y. Wang" is many people.

#include "tiecast/identity/evidence.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>
#include <unordered_map>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/sort.hpp"
#include "tiecast/formats/names.hpp"

namespace tiecast {
namespace {

// Sharing a huge team says little, and so does a name that thousands resemble.
constexpr std::size_t kLargestWitnessTeam = 50;
constexpr std::size_t kMostRivals = 3000;

struct ShortName {
  std::string_view key;
  NodeId author;
  std::vector<NodeId> candidates;
};

/// The names of one block that could be someone else's, fullest first.
using NameBlock = std::vector<ShortName>;

void sort_distinct(std::vector<NodeId>& ids) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

std::string_view first_word_of(const NameForm& form) {
  return form.key.substr(0, form.key.find(' '));
}

NameBlock find_short_names(std::span<const NameForm> forms) {
  NameBlock block;
  // An initial sorts before every name that starts with it.
  const auto initials =
      std::ranges::equal_range(forms, first_word_of(forms.front()), {}, first_word_of);
  for (const NameForm& form : forms) {
    if (form.has_id) continue;
    ShortName name{form.key, form.author};
    const auto consider = [&](std::span<const NameForm> rivals) {
      if (rivals.size() < 2 && rivals.data() == &form) return;
      for (const NameForm& rival : rivals.first(rivals.size() > kMostRivals ? 0 : rivals.size())) {
        if (rival.author == form.author || !compatible_names(form.key, rival.key)) continue;
        if (rival.has_id || fullness(rival.key) > fullness(form.key))
          name.candidates.push_back(rival.author);
      }
    };
    if (is_abbreviated(form.key)) {
      consider(forms);
    } else {
      consider(std::ranges::equal_range(forms, first_word_of(form), {}, first_word_of));
      if (is_abbreviated(forms.front().key)) consider(initials);
    }
    sort_distinct(name.candidates);
    if (!name.candidates.empty()) block.push_back(std::move(name));
  }
  std::ranges::sort(block, {},
                    [](const ShortName& name) { return std::pair(-fullness(name.key), name.key); });
  return block;
}

std::vector<NameBlock> find_blocks(const std::vector<NameForm>& forms, const Context& context) {
  std::vector<Keyed> keyed(forms.size());
  parallel_for(context, forms.size(), 4096, [&](std::size_t begin, std::size_t end, unsigned) {
    for (std::uint32_t i = begin; i < end; ++i) keyed[i] = {name_block(forms[i].key), i};
  });
  sort_by_key(keyed, context, [](std::span<Keyed>) {});
  std::vector<std::span<const Keyed>> runs;
  for_each_tie(keyed, [&](std::span<Keyed> run) { runs.emplace_back(run); });
  std::vector<NameBlock> blocks(runs.size());
  parallel_for(context, runs.size(), 64, [&](std::size_t begin, std::size_t end, unsigned) {
    std::vector<NameForm> gathered;
    for (std::size_t i = begin; i < end; ++i) {
      for (const Keyed& entry : runs[i]) gathered.push_back(forms[entry.item]);
    }
    for (const NameForm& form : gathered) __builtin_prefetch(form.key.data());
    const auto order = [](const NameForm& form) { return std::pair(form.key, form.author); };
    for (std::size_t i = begin, first = 0; i < end; first += runs[i++].size()) {
      const auto run = std::span(gathered).subspan(first, runs[i].size());
      std::ranges::sort(run, {}, order);
      const auto repeats = std::ranges::unique(run, {}, order);
      blocks[i] = find_short_names(run.first(run.size() - repeats.size()));
    }
  });
  std::erase_if(blocks, [](const NameBlock& block) { return block.empty(); });
  return blocks;
}

/// What all blocks share.
struct Coauthorship {
  IdLists teams;
  IdLists papers;
  /// A co-author's short name vouches as the only person it can stand for. Without that, a
  /// byline of initials would share no one with the same byline in full.
  std::vector<NodeId> witness;
};

class BlockJoiner {
 public:
  BlockJoiner(const Coauthorship& known, const NameBlock& block, Joins& joins)
      : known_(known), block_(block), whole_(joins.whole) {
    std::vector<NodeId> members;
    for (const ShortName& name : block) {
      members.insert(members.end(), name.candidates.begin(), name.candidates.end());
    }
    sort_distinct(members);
    for (const NodeId member : members) {
      for (const std::uint32_t paper : known.papers[member]) {
        for (const NodeId other : witnesses_on(paper)) {
          if (other != member) vouched_.push_back({known.witness[other], member});
        }
      }
    }
    std::ranges::sort(vouched_);
    vouched_.erase(std::unique(vouched_.begin(), vouched_.end()), vouched_.end());
  }

  std::vector<Joins::SinglePaper> run() && {
    for (const ShortName& name : block_) settle(name);
    return std::move(moves_);
  }

 private:
  [[nodiscard]] std::span<const NodeId> witnesses_on(std::uint32_t paper) const {
    const auto team = known_.teams[paper];
    return team.size() > kLargestWitnessTeam ? team.first(0) : team;
  }

  /// The people that `name` can still be, now that fuller names are settled.
  std::vector<NodeId> people_for(const ShortName& name) {
    std::vector<NodeId> people;
    people.reserve(name.candidates.size());
    for (const NodeId candidate : name.candidates) people.push_back(settled(candidate));
    sort_distinct(people);
    // Someone who took in "John A Smith" cannot take in "John B Smith" too, nor can anyone be
    // their own co-author.
    std::vector<NodeId> coauthors;
    for (const std::uint32_t paper : known_.papers[name.author]) {
      for (const NodeId other : known_.teams[paper]) coauthors.push_back(settled(other));
    }
    sort_distinct(coauthors);
    std::erase_if(people, [&](NodeId person) {
      const auto [first, last] = taken_in_.equal_range(person);
      return std::ranges::binary_search(coauthors, person) ||
             std::any_of(first, last, [&](const auto& entry) {
               return !compatible_names(entry.second, name.key);
             });
    });
    return people;
  }

  [[nodiscard]] NodeId settled(NodeId author) const {
    const auto entry = joined_.find(author);
    return entry == joined_.end() ? author : entry->second;
  }

  /// The one of `people` who shares the most co-authors with this paper, unless there is a tie.
  [[nodiscard]] NodeId best_supported(std::uint32_t paper, NodeId author,
                                      std::span<const NodeId> people) const {
    std::vector<Pair> support;
    for (const NodeId other : witnesses_on(paper)) {
      if (other == author) continue;
      for (const Pair& vouch :
           std::ranges::equal_range(vouched_, known_.witness[other], {}, &Pair::u)) {
        const NodeId person = settled(vouch.v);
        if (std::ranges::binary_search(people, person)) support.push_back({person, vouch.u});
      }
    }
    std::ranges::sort(support);
    support.erase(std::unique(support.begin(), support.end()), support.end());
    NodeId best = kNoNode;
    for (std::size_t begin = 0, end = 0, most = 0; begin < support.size(); begin = end) {
      while (end < support.size() && support[end].u == support[begin].u) ++end;
      if (end - begin >= most) best = end - begin > most ? support[begin].u : kNoNode;
      most = std::max(most, end - begin);
    }
    return best;
  }

  void settle(const ShortName& name) {
    const std::vector<NodeId> people = people_for(name);
    std::vector<Joins::SinglePaper> moves;
    std::vector<NodeId> takers;
    for (const std::uint32_t paper : known_.papers[name.author]) {
      const NodeId person = best_supported(paper, name.author, people);
      if (person == kNoNode) continue;
      moves.push_back({paper, name.author, person});
      takers.push_back(person);
    }
    sort_distinct(takers);
    for (const NodeId person : takers) taken_in_.emplace(person, name.key);
    if (takers.size() == 1 &&
        (people.size() == 1 || moves.size() == known_.papers[name.author].size())) {
      whole_[name.author] = joined_[name.author] = takers.front();
    } else {
      moves_.insert(moves_.end(), moves.begin(), moves.end());
    }
  }

  const Coauthorship& known_;
  const NameBlock& block_;
  /// Written only for this block's own names, so that blocks can run side by side.
  std::vector<NodeId>& whole_;
  std::unordered_map<NodeId, NodeId> joined_;
  std::unordered_multimap<NodeId, std::string_view> taken_in_;
  /// A witness, and a member of the block who wrote with them.
  std::vector<Pair> vouched_;
  std::vector<Joins::SinglePaper> moves_;
};

}  // namespace

Joins join_names(std::vector<NameForm> forms, std::size_t author_count,
                 FunctionRef<IdLists()> teams, const Context& context) {
  Joins joins{.whole = std::vector<NodeId>(author_count)};
  std::iota(joins.whole.begin(), joins.whole.end(), 0);
  const std::vector<NameBlock> blocks = find_blocks(forms, context);
  if (blocks.empty()) return joins;
  forms = std::vector<NameForm>();

  Coauthorship known{.teams = teams(), .witness = joins.whole};
  known.papers = transpose(known.teams, author_count);
  for (const NameBlock& block : blocks) {
    for (const ShortName& name : block) {
      const NodeId first = known.witness[name.candidates.front()];
      const auto same = [&](NodeId candidate) { return known.witness[candidate] == first; };
      if (std::ranges::all_of(name.candidates, same)) known.witness[name.author] = first;
    }
  }
  std::vector<std::vector<Joins::SinglePaper>> moves(blocks.size());
  parallel_for(context, blocks.size(), 8, [&](std::size_t begin, std::size_t end, unsigned) {
    for (std::size_t i = begin; i < end; ++i) moves[i] = BlockJoiner(known, blocks[i], joins).run();
  });
  for (const auto& some : moves) {
    joins.single_papers.insert(joins.single_papers.end(), some.begin(), some.end());
  }
  return joins;
}

}  // namespace tiecast
