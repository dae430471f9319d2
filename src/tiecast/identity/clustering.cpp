// Agglomerative clustering of one block's mentions. Groups are compared as wholes, so evidence that
// is weak for two papers adds up. The surest joins come first, in rounds, and in a large block a
// group meets only a few others, so the work grows with the mentions and not with their square.

#include "tiecast/identity/clustering.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "tiecast/identity/block_names.hpp"
#include "tiecast/identity/clue_profiles.hpp"
#include "tiecast/identity/disjoint_sets.hpp"

namespace tiecast {
namespace {

// The log-odds that a join needs in each round. The last holds until no join is left.
constexpr std::array<float, 4> kOddsByRound{3, 2, 1, 0};
constexpr std::size_t kMostRounds = 24;
// A wrong split of a full name is the error that users mind most, so it needs odds of about three
// to one. With this, fewer than 1% of the pairs of a clean list's mentions are parted.
constexpr float kFullNameBenefit = 1;
// Two people who fit within this of each other leave a mention undecided.
constexpr float kTiedOdds = 0.3F;
constexpr float kSureOdds = 2;
// Below this, a pair is not compared again as its groups grow, and it is no close call.
constexpr float kHopelessOdds = -3;
constexpr float kNever = -std::numeric_limits<float>::infinity();

// Up to this many groups, all pairs are compared. Above it, a group meets this many neighbours and
// this many large groups for each of its telling clues. Both only bound the work.
constexpr std::size_t kSmallBlock = 40;
constexpr std::size_t kSmallList = 12;
constexpr std::size_t kNeighbours = 2;

struct MentionGroup {
  std::uint32_t size = 0;
  float log_size = 0;
  std::int16_t first_year = kNoYear;
  std::int16_t last_year = kNoYear;
  std::uint8_t sources = 0;
  /// The fullest first.
  std::vector<std::uint32_t> names;
  /// Its papers that another seed of the block is on too, sorted.
  std::vector<PaperId> contested;
};

struct Edge {
  std::uint32_t a;
  std::uint32_t b;
  float odds = kNever;
  bool scored = false;
};

bool is_hopeless(const Edge& edge) {
  return edge.scored && edge.odds != kNever && edge.odds < kHopelessOdds;
}

bool is_telling(ClueKind kind) {
  return kind == ClueKind::coauthor || kind == ClueKind::common_coauthor ||
         kind == ClueKind::institution || kind == ClueKind::reference || kind == ClueKind::email;
}

std::uint8_t evidence_of(const Comparison& pair) {
  std::uint8_t bits = 0;
  for (const auto& [kind, bit] :
       {std::pair(ClueKind::coauthor, Doubt::coauthors),
        std::pair(ClueKind::institution, Doubt::institution),
        std::pair(ClueKind::reference, Doubt::references), std::pair(ClueKind::venue, Doubt::venue),
        std::pair(ClueKind::email, Doubt::email)}) {
    if (pair[kind].shared > 0) bits |= bit;
  }
  // Unrelated titles seldom come this close.
  constexpr float kSimilarWords = 0.15F;
  return pair[ClueKind::word].cosine > kSimilarWords ? bits | Doubt::topics : bits;
}

class BlockClusterer {
 public:
  BlockClusterer(const NameBlock& block, const Clues& clues, const PaperStore& store,
                 const ClusteringOptions& options)
      : block_(block),
        options_(options),
        profiles_(block.seeds, clues),
        names_(block, profiles_),
        sets_(block.seeds.size()),
        groups_(block.seeds.size()),
        changed_(block.seeds.size()) {
    start_groups(store);
  }

  Clustering run() && {
    if (options_.joins) join_neighbours();
    std::vector<Edge> edges = find_edges();
    if (options_.joins) {
      const std::size_t before = leaders().size();
      join_in_rounds(edges, 0);
      // Groups that have grown much have other neighbours.
      if (before > kSmallBlock && leaders().size() <= std::max(kSmallBlock, before / 3)) {
        std::ranges::copy(find_edges(), std::back_inserter(edges));
        keep_distinct(edges);
        join_in_rounds(edges, kOddsByRound.size() - 1);
      }
    }
    for (const Edge& edge : options_.finds_doubts ? edges : std::vector<Edge>()) {
      if (fit_of_groups(edge.a, edge.b) == NameFit::none) continue;
      if (is_hopeless(edge)) {
        result_.left_apart.push_back({edge.a, edge.b, 0, 0});
        continue;
      }
      const Comparison pair = compare(edge.a, edge.b);
      result_.left_apart.push_back(call_of(edge.a, edge.b, pair, options_.model->log_odds(pair)));
    }
    for (std::uint32_t s = 0; s < groups_.size(); ++s) result_.leader.push_back(sets_.find(s));
    return std::move(result_);
  }

 private:
  void start_groups(const PaperStore& store) {
    std::vector<Pair> on_paper;
    for (std::uint32_t s = 0; s < groups_.size(); ++s) {
      const Seed& seed = block_.seeds[s];
      MentionGroup& group = groups_[s];
      group = {.size = static_cast<std::uint32_t>(seed.mentions.size()),
               .sources = seed.sources,
               .names = {seed.name}};
      group.log_size = std::log(static_cast<float>(group.size));
      for (const Mention mention : seed.mentions) {
        widen(group, store.years[mention.paper], store.years[mention.paper]);
        on_paper.push_back({mention.paper, s});
      }
      if (options_.observe) members_.emplace_back(seed.mentions.begin(), seed.mentions.end());
    }
    std::ranges::sort(on_paper);
    for (std::size_t i = 0; i < on_paper.size(); ++i) {
      const auto shares = [&](std::size_t j) {
        return j < on_paper.size() && on_paper[j].u == on_paper[i].u;
      };
      if (shares(i - 1) || shares(i + 1)) groups_[on_paper[i].v].contested.push_back(on_paper[i].u);
    }
  }

  static void widen(MentionGroup& group, std::int16_t first, std::int16_t last) {
    if (first == kNoYear) return;
    group.first_year = group.first_year == kNoYear ? first : std::min(group.first_year, first);
    group.last_year = std::max(group.last_year, last);
  }

  /// None unless all their names fit, and the two are never on one paper.
  NameFit fit_of_groups(std::uint32_t a, std::uint32_t b) {
    NameFit worst = NameFit::compatible;
    for (const std::uint32_t one : groups_[a].names) {
      for (const std::uint32_t other : groups_[b].names) {
        worst = std::min(worst, names_.fit(one, other));
        if (worst == NameFit::none) return worst;
      }
    }
    if (groups_[a].contested.size() > groups_[b].contested.size()) std::swap(a, b);
    const bool together = std::ranges::any_of(groups_[a].contested, [&](PaperId paper) {
      return std::ranges::binary_search(groups_[b].contested, paper);
    });
    return together ? NameFit::none : worst;
  }

  bool may_join(std::uint32_t a, std::uint32_t b) {
    constexpr auto kLabel = static_cast<std::uint8_t>(IdSource::label);
    const std::uint8_t one = groups_[a].sources;
    const std::uint8_t other = groups_[b].sources;
    const bool told_apart = (one & other) != 0 || ((one & ~kLabel) != 0 && (other & ~kLabel) != 0);
    return !told_apart && fit_of_groups(a, b) != NameFit::none;
  }

  Comparison compare(std::uint32_t a, std::uint32_t b) {
    const MentionGroup& one = groups_[a];
    const MentionGroup& other = groups_[b];
    Comparison pair{.smaller = std::min(one.log_size, other.log_size),
                    .larger = std::max(one.log_size, other.log_size)};
    names_.compare(one.names[0], other.names[0], pair);
    if (one.first_year != kNoYear && other.first_year != kNoYear)
      pair.years_apart =
          std::max(one.first_year - other.last_year, other.first_year - one.last_year);
    profiles_.compare(a, b, pair);
    return pair;
  }

  float odds_of(std::uint32_t a, std::uint32_t b) {
    const Comparison pair = compare(a, b);
    const auto shares = [&](ClueKind kind) { return pair[kind].shared > 0; };
    if (std::ranges::find_first_of(groups_[a].names, groups_[b].names) == groups_[a].names.end()) {
      const bool firm = shares(ClueKind::coauthor) || shares(ClueKind::institution) ||
                        shares(ClueKind::reference) || shares(ClueKind::email);
      const bool some = shares(ClueKind::common_coauthor) || shares(ClueKind::team_institution) ||
                        shares(ClueKind::word) || shares(ClueKind::venue);
      // Different names never join on their likeness alone.
      if (!firm && (!some || pair.fit == NameFit::variant)) return kNever;
    }
    if (options_.observe && pair.fit == NameFit::compatible)
      options_.observe(pair, members_[a], members_[b]);
    const float odds = options_.model->log_odds(pair);
    if (!pair.same_name || pair.name->abbreviated) return odds;
    // Other co-authors alone do not part a full name.
    const bool tested = pair[ClueKind::institution].known || pair[ClueKind::word].known;
    return tested ? odds + kFullNameBenefit : std::max(odds + kFullNameBenefit, 0.0F);
  }

  static Clustering::Call call_of(std::uint32_t a, std::uint32_t b, const Comparison& pair,
                                  float odds) {
    return {a, b, 1 / (1 + std::exp(-odds)), evidence_of(pair)};
  }

  /// Leaves the profiles as they are, so that a round's comparisons all see the same groups.
  void join(std::uint32_t from, std::uint32_t into) {
    MentionGroup source = std::exchange(groups_[from], {});
    MentionGroup& target = groups_[into];
    sets_.unite(from, into);
    target.size += source.size;
    target.log_size = std::log(static_cast<float>(target.size));
    target.sources |= source.sources;
    widen(target, source.first_year, source.last_year);
    for (const std::uint32_t name : source.names) {
      if (std::ranges::find(target.names, name) != target.names.end()) continue;
      target.names.push_back(name);
      if (names_.fullness(name) > names_.fullness(target.names[0]))
        std::swap(target.names.front(), target.names.back());
    }
    if (!source.contested.empty()) {
      const auto middle = target.contested.insert(target.contested.end(), source.contested.begin(),
                                                  source.contested.end());
      std::inplace_merge(target.contested.begin(), middle, target.contested.end());
    }
    if (options_.observe) std::ranges::copy(members_[from], std::back_inserter(members_[into]));
    joined_.push_back(from);
  }

  void gather_profiles() {
    std::fill(changed_.begin(), changed_.end(), false);
    for (const std::uint32_t from : joined_) profiles_.pour(from, sets_.find(from));
    for (const std::uint32_t from : joined_) {
      const std::uint32_t leader = sets_.find(from);
      if (!changed_[leader]) profiles_.tidy(leader);
      changed_[leader] = true;
    }
    joined_.clear();
  }

  /// The sure joins of single mentions, which leave far fewer groups to compare.
  void join_neighbours() {
    std::vector<Pair> sure;
    DisjointSets tried(groups_.size());
    Pair last{kNoNode, kNoNode};
    profiles_.for_each_neighbour(block_.seeds, [&](std::uint32_t a, std::uint32_t b, ClueKind) {
      if (std::exchange(last, {a, b}) == Pair{a, b} || tried.find(a) == tried.find(b)) return;
      if ((groups_[a].sources | groups_[b].sources) != 0 || !may_join(a, b) ||
          odds_of(a, b) < kOddsByRound[0])
        return;
      tried.unite(b, a);
      sure.push_back({a, b});
    });
    for (const Pair pair : sure) {
      const std::uint32_t a = sets_.find(pair.u);
      const std::uint32_t b = sets_.find(pair.v);
      if (a != b && may_join(a, b)) groups_[a].size < groups_[b].size ? join(a, b) : join(b, a);
    }
    gather_profiles();
  }

  std::vector<std::uint32_t> leaders() {
    std::vector<std::uint32_t> all;
    for (std::uint32_t s = 0; s < groups_.size(); ++s) {
      if (groups_[s].size > 0) all.push_back(s);
    }
    return all;
  }

  void add_edges_among(std::span<const std::uint32_t> some, std::size_t all_up_to,
                       std::vector<Edge>& edges) {
    const auto add = [&](std::uint32_t a, std::uint32_t b) {
      if (a != b && names_.fit(groups_[a].names[0], groups_[b].names[0]) != NameFit::none)
        edges.push_back({std::min(a, b), std::max(a, b)});
    };
    const std::size_t reach = some.size() <= all_up_to ? some.size() : kNeighbours;
    std::array<std::uint32_t, kNeighbours> largest{};
    const bool partial = reach < some.size();
    if (partial) {
      const auto order = [&](std::uint32_t s) { return std::pair(~groups_[s].size, s); };
      std::ranges::partial_sort_copy(some, largest, {}, order, order);
    }
    for (std::size_t i = 0; i < some.size(); ++i) {
      for (std::size_t j = i + 1; j < std::min(some.size(), i + 1 + reach); ++j)
        add(some[i], some[j]);
      for (std::size_t j = 0; partial && j < largest.size(); ++j) add(some[i], largest[j]);
    }
  }

  std::vector<Edge> find_edges() {
    const std::vector<std::uint32_t> all = leaders();
    std::vector<Edge> edges;
    if (all.size() <= kSmallBlock) {
      add_edges_among(all, kSmallBlock, edges);
      return edges;
    }
    // Each group is listed under its name and its telling clues.
    IdLists::Builder listed;
    std::vector<std::uint32_t> lists;
    for (const std::uint32_t s : all) {
      lists.assign(1, profiles_.clue_count() + groups_[s].names[0]);
      for (const auto& [clue, count] : profiles_[s].entries) {
        if (is_telling(profiles_.kind(clue))) lists.push_back(clue);
      }
      listed.add(lists);
    }
    const IdLists holders =
        transpose(std::move(listed).build(), profiles_.clue_count() + block_.names.size());
    for (std::size_t list = 0; list < holders.size(); ++list) {
      lists.clear();
      for (const std::uint32_t i : holders[list]) lists.push_back(all[i]);
      add_edges_among(lists, kSmallList, edges);
    }
    keep_distinct(edges);
    return edges;
  }

  static void keep_distinct(std::vector<Edge>& edges) {
    const auto ends = [](const Edge& edge) { return std::uint64_t{edge.a} << 32 | edge.b; };
    std::ranges::sort(edges, {}, ends);
    // Of two, the better odds stay.
    std::size_t kept = 0;
    for (const Edge edge : edges) {
      if (kept == 0 || ends(edges[kept - 1]) != ends(edge)) edges[kept++] = edge;
      Edge& last = edges[kept - 1];
      if (std::pair(edge.odds, edge.scored) > std::pair(last.odds, last.scored)) last = edge;
    }
    edges.resize(kept);
  }

  /// Of two groups, the one that joins the other: that without an id, the shorter name, the
  /// smaller.
  [[nodiscard]] Pair mover_and_target(const Edge& edge) const {
    const auto standing = [&](std::uint32_t s) {
      const MentionGroup& group = groups_[s];
      const bool has_id = (group.sources & ~static_cast<unsigned>(IdSource::label)) != 0;
      return std::tuple(has_id, group.sources != 0, names_.fullness(group.names[0]), group.size,
                        ~s);
    };
    return standing(edge.a) < standing(edge.b) ? Pair{edge.a, edge.b} : Pair{edge.b, edge.a};
  }

  /// Each group joins its best match, unless that has moved itself or has a rival.
  void join_best(const std::vector<Edge>& edges, float needed) {
    struct Choice {
      float odds;
      std::uint32_t mover;
      std::uint32_t target;
    };
    std::vector<Choice> choices;
    for (const Edge& edge : edges) {
      if (edge.odds < needed - kTiedOdds) continue;
      const Pair ends = mover_and_target(edge);
      choices.push_back({edge.odds, ends.u, ends.v});
    }
    std::ranges::sort(choices, {},
                      [](const Choice& c) { return std::tuple(c.mover, -c.odds, c.target); });
    std::vector<Choice> best;
    for (std::size_t begin = 0, end = 0; begin < choices.size(); begin = end) {
      const Choice first = choices[begin];
      bool tied = false;
      for (++end; end < choices.size() && choices[end].mover == first.mover; ++end) {
        const std::uint32_t rival = choices[end].target;
        const bool alike = groups_[rival].names[0] == groups_[first.target].names[0] &&
                           groups_[rival].sources == 0;
        tied = tied || (choices[end].odds > first.odds - kTiedOdds && !alike &&
                        !may_join(rival, first.target));
      }
      if (!tied && first.odds >= needed) best.push_back(first);
    }
    std::ranges::stable_sort(best, std::greater(), &Choice::odds);
    std::vector<bool> grown(groups_.size());
    for (const auto& [odds, mover, target] : best) {
      if (grown[mover] || groups_[target].size == 0 || !may_join(mover, target)) continue;
      const bool new_name =
          std::ranges::count(groups_[target].names, block_.seeds[mover].name) == 0;
      if (options_.finds_doubts && odds < kSureOdds && new_name)
        result_.joined.push_back(call_of(mover, target, compare(mover, target), odds));
      join(mover, target);
      grown[target] = true;
    }
  }

  void join_in_rounds(std::vector<Edge>& edges, std::size_t round) {
    for (; round < kMostRounds; ++round) {
      for (Edge& edge : edges) {
        if (!std::exchange(edge.scored, true))
          edge.odds = may_join(edge.a, edge.b) ? odds_of(edge.a, edge.b) : kNever;
      }
      join_best(edges, kOddsByRound[std::min(round, kOddsByRound.size() - 1)]);
      if (joined_.empty() && round + 1 >= kOddsByRound.size()) return;
      if (joined_.empty()) continue;
      gather_profiles();
      std::vector<Edge> renewed;
      std::erase_if(edges, [&](const Edge& edge) {
        const std::uint32_t a = sets_.find(edge.a);
        const std::uint32_t b = sets_.find(edge.b);
        if (a != b && (changed_[a] || changed_[b]))
          renewed.push_back({std::min(a, b), std::max(a, b), edge.odds, is_hopeless(edge)});
        return changed_[a] || changed_[b];
      });
      keep_distinct(renewed);
      edges.insert(edges.end(), renewed.begin(), renewed.end());
    }
  }

  const NameBlock& block_;
  const ClusteringOptions& options_;
  ClueProfiles profiles_;
  BlockNames names_;
  DisjointSets sets_;
  /// By seed. Only leaders have a size.
  std::vector<MentionGroup> groups_;
  std::vector<std::vector<Mention>> members_;
  /// The seeds that stopped leading in this round, and the leaders that grew in the last.
  std::vector<std::uint32_t> joined_;
  std::vector<bool> changed_;
  Clustering result_;
};

}  // namespace

Clustering cluster_mentions(const NameBlock& block, const Clues& clues, const PaperStore& store,
                            const ClusteringOptions& options) {
  return BlockClusterer(block, clues, store, options).run();
}

}  // namespace tiecast
