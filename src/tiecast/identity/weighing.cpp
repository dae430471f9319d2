// Cuts the mentions into blocks, clusters each, and makes authors of the clusters.

#include <algorithm>
#include <numeric>
#include <tuple>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/formats/names.hpp"
#include "tiecast/identity/circles.hpp"
#include "tiecast/identity/identities.hpp"

namespace tiecast {

class Identities::Weigher {
 public:
  Weigher(Identities& who, std::span<const PaperId> papers, const MatchingOptions& options,
          const Context& context)
      : who_(who), store_(who.store_), papers_(papers), options_(options), context_(context) {
    std::vector<std::uint32_t> uses(who.keys_.size());
    for (std::uint32_t s = 0; s < who.uses_.size(); ++s) {
      if (who.author_of_[s] != kNoNode) uses[who.key_of_[s]] += who.uses_[s];
    }
    names_ = survey_names(who.keys_, uses, context);
    whole_.resize(names_.size());
    // Without affiliations, little can speak against a full name. Then they are parted only in an
    // input that shows many namesakes. This scatter lies between that of clean lists and of the
    // sets with namesakes that the model was fitted on.
    constexpr double kTellingScatter = 0.22;
    const bool trusts_full_names =
        options.clustering.joins && !any_affiliation() &&
        scatter_of_full_names(store_, papers, who.key_of_, names_) < kTellingScatter;
    for (std::uint32_t k = 0; k < names_.size(); ++k) {
      whole_[k] = !options.clustering.joins || names_[k].unique() ||
                  (trusts_full_names && !names_[k].abbreviated);
    }
    for (const std::string& key : options.whole_names) {
      if (const std::uint32_t k = who.keys_.find(key); k != Interner::kAbsent) whole_[k] = true;
    }
  }

  void run() {
    const std::vector<bool> wanted = gather_blocks();
    if (mentions_.empty()) return;
    const Clues clues(store_, papers_, wanted, who_.key_of_, names_, options_.institutions(),
                      context_);
    who_.list_mentions(papers_);
    // A new author is at first numbered by the place of one of their mentions.
    const auto known = static_cast<NodeId>(who_.records_.size());
    constexpr std::size_t kBlocksAtOnce = 16;
    const std::size_t count = starts_.size() - 1;
    std::vector<std::vector<Doubt>> doubts(count / kBlocksAtOnce + 1);
    Progress progress(context_, "Matching names", count);
    parallel_for(context_, count, kBlocksAtOnce, [&](std::size_t begin, std::size_t end, unsigned) {
      for (std::size_t b = begin; b < end; ++b)
        settle(b, clues, known, doubts[begin / kBlocksAtOnce]);
      progress.advance(end - begin);
    });
    std::vector<NodeId> number(mentions_.size(), kNoNode);
    const auto close_up = [&](NodeId& author) {
      if (author == kNoNode || author < known) return;
      if (number[author - known] == kNoNode) {
        number[author - known] = who_.records_.size();
        who_.records_.push_back(0);
      }
      author = number[author - known];
    };
    for (NodeId& author : who_.by_mention_) close_up(author);
    for (std::vector<Doubt>& some : doubts) {
      for (Doubt& doubt : some) {
        close_up(doubt.author);
        close_up(doubt.other);
        who_.doubts_.push_back(doubt);
      }
    }
    who_.index_mentions(papers_);
  }

 private:
  [[nodiscard]] std::uint32_t spelling_of(Mention mention) const {
    return store_.mentions[store_.offsets[mention.paper] + mention.position];
  }
  /// Of this period, since the store may hold a test side too.
  [[nodiscard]] bool any_affiliation() const {
    const FieldColumn::Builder& own = store_[PaperField::institutions];
    return std::ranges::any_of(papers_, [&](PaperId paper) {
      for (std::uint64_t m = store_.offsets[paper]; !own.empty() && m < store_.offsets[paper + 1];
           ++m) {
        if (!own.items(m).empty()) return true;
      }
      return !store_[PaperField::other_institutions].items(paper).empty();
    });
  }
  /// Whether all mentions of the spelling's author are one person already.
  [[nodiscard]] bool is_whole(std::uint32_t s) const {
    return who_.records_[who_.author_of_[s]] != 0 || whole_[who_.key_of_[s]];
  }

  /// For each block that has something to decide, its number. kNoNode for the others.
  [[nodiscard]] std::vector<std::uint32_t> open_blocks() const {
    struct Survey {
      NodeId author = kNoNode;
      bool several = false;
      bool loose = false;
    };
    std::vector<Survey> surveys(names_.size());
    for (std::uint32_t s = 0; s < who_.uses_.size(); ++s) {
      const NodeId author = who_.author_of_[s];
      if (author == kNoNode || !names_[who_.key_of_[s]].personal) continue;
      Survey& survey = surveys[names_[who_.key_of_[s]].block];
      survey.several |= survey.author != kNoNode && (survey.author != author || !is_whole(s));
      survey.several |= !is_whole(s) && who_.uses_[s] > 1;
      survey.loose |= (who_.records_[author] & ~static_cast<unsigned>(IdSource::label)) == 0;
      survey.author = author;
    }
    const ClusteringOptions& asked = options_.clustering;
    std::vector<std::uint32_t> number(names_.size(), kNoNode);
    for (std::uint32_t b = 0, next = 0; b < surveys.size(); ++b) {
      if (surveys[b].several && (asked.finds_doubts || (asked.joins && surveys[b].loose)))
        number[b] = next++;
    }
    return number;
  }

  /// Lists the mentions of the open blocks, and says which papers they are on.
  std::vector<bool> gather_blocks() {
    const std::vector<std::uint32_t> number = open_blocks();
    starts_.resize(number.size() - std::ranges::count(number, kNoNode) + 2);
    if (starts_.size() == 2) return {};
    std::vector<std::uint32_t> block_of(who_.uses_.size(), kNoNode);
    for (std::uint32_t s = 0; s < block_of.size(); ++s) {
      if (who_.author_of_[s] != kNoNode) block_of[s] = number[names_[who_.key_of_[s]].block];
    }
    std::vector<bool> wanted(store_.size());
    const auto for_each_mention = [&](const auto& visit) {
      for (const PaperId paper : papers_) {
        for (std::uint32_t position = 0; const std::uint32_t s : store_.byline(paper)) {
          if (block_of[s] != kNoNode) visit(block_of[s], Mention{paper, position});
          ++position;
        }
      }
    };
    for_each_mention([&](std::uint32_t block, Mention) { ++starts_[block + 2]; });
    std::inclusive_scan(starts_.begin(), starts_.end(), starts_.begin());
    mentions_.resize(starts_.back());
    for_each_mention([&](std::uint32_t block, Mention mention) {
      mentions_[starts_[block + 1]++] = mention;
      wanted[mention.paper] = true;
    });
    starts_.pop_back();
    return wanted;
  }

  /// Puts the mentions in an order of their own, and cuts them into seeds.
  NameBlock make_block(std::span<Mention> mentions, const Clues& clues) const {
    struct Entry {
      Mention mention;
      std::uint32_t spelling;
      std::uint32_t name = 0;
      /// Equal for the mentions of one seed, and 0 for a mention on its own.
      std::uint64_t seed = 0;
      std::uint64_t order = 0;
    };
    std::vector<Entry> entries;
    std::vector<std::uint32_t> keys;
    for (const Mention mention : mentions) {
      entries.push_back({mention, spelling_of(mention)});
      keys.push_back(who_.key_of_[entries.back().spelling]);
    }
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    std::vector<std::uint32_t> by_text = keys;
    std::ranges::sort(by_text, {}, [&](std::uint32_t k) { return who_.keys_[k]; });
    NameBlock block;
    std::vector<std::uint32_t> name_of(keys.size());
    const auto place = [&](std::uint32_t k) {
      return std::ranges::lower_bound(keys, k) - keys.begin();
    };
    for (const std::uint32_t k : by_text) {
      name_of[place(k)] = block.names.size();
      block.names.push_back({who_.keys_[k], &names_[k]});
    }
    for (Entry& entry : entries) {
      const NodeId author = who_.author_of_[entry.spelling];
      entry.name = name_of[place(who_.key_of_[entry.spelling])];
      if (is_whole(entry.spelling)) entry.seed = std::uint64_t{author} + 1;
      const std::uint64_t year = store_.years[entry.mention.paper] - kNoYear;
      entry.order = year << 47 | clues.signature(entry.mention.paper) >> 17;
    }
    const auto own_order = [](const Entry& e) {
      return std::tuple(e.name, e.order, e.mention.position, e.mention.paper);
    };
    std::ranges::sort(entries, {}, [&](const Entry& e) { return std::pair(e.seed, own_order(e)); });

    // An id with several names goes by a full one that mentions without an id have too.
    std::vector<bool> open(keys.size());
    for (const Entry& entry : entries) {
      if (who_.records_[who_.author_of_[entry.spelling]] == 0) open[entry.name] = true;
    }
    const auto merit = [&](std::uint32_t name) {
      return std::pair(open[name] && !block.names[name].facts->abbreviated,
                       fullness(block.names[name].key));
    };
    std::vector<std::pair<std::size_t, Seed>> seeds;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const Entry& entry = entries[i];
      mentions[i] = entry.mention;
      // A name that a paper repeats is mostly a row for each affiliation.
      const bool repeats = i > 0 && entry.name == entries[i - 1].name &&
                           entry.mention.paper == entries[i - 1].mention.paper;
      if (i == 0 || entry.seed != entries[i - 1].seed || (entry.seed == 0 && !repeats)) {
        seeds.push_back(
            {i,
             {mentions.subspan(i, 1), entry.name, who_.records_[who_.author_of_[entry.spelling]]}});
        continue;
      }
      Seed& seed = seeds.back().second;
      seed.mentions = {seed.mentions.data(), seed.mentions.size() + 1};
      if (entry.name != entries[i - 1].name && merit(entry.name) > merit(seed.name))
        seed.name = entry.name;
    }
    std::ranges::sort(seeds, {}, [&](const auto& seed) {
      return std::pair(seed.second.name, own_order(entries[seed.first]));
    });
    for (const auto& [first, seed] : seeds) block.seeds.push_back(seed);
    return block;
  }

  void settle(std::size_t b, const Clues& clues, NodeId first_new, std::vector<Doubt>& doubts) {
    const auto mentions = std::span(mentions_).subspan(starts_[b], starts_[b + 1] - starts_[b]);
    const NameBlock block = make_block(mentions, clues);
    const Clustering found = cluster_mentions(block, clues, store_, options_.clustering);
    const auto author_of = [&](std::uint32_t seed) -> NodeId {
      const Mention* first = block.seeds[found.leader[seed]].mentions.data();
      const std::uint32_t s = spelling_of(*first);
      return is_whole(s) ? who_.author_of_[s] : first_new + (first - mentions_.data());
    };
    for (std::uint32_t seed = 0; seed < block.seeds.size(); ++seed) {
      const NodeId author = author_of(seed);
      for (const Mention mention : block.seeds[seed].mentions)
        who_.by_mention_[store_.offsets[mention.paper] + mention.position] = author;
    }
    for (const auto* calls : {&found.left_apart, &found.joined}) {
      for (const auto& [seed, other, chance, evidence] : *calls)
        doubts.push_back({author_of(seed), author_of(other),
                          spelling_of(block.seeds[seed].mentions[0]), chance, evidence});
    }
  }

  Identities& who_;
  const PaperStore& store_;
  std::span<const PaperId> papers_;
  const MatchingOptions& options_;
  const Context& context_;
  /// By key.
  std::vector<NameFacts> names_;
  std::vector<bool> whole_;
  /// Block after block.
  std::vector<Mention> mentions_;
  std::vector<std::uint64_t> starts_;
};

void Identities::weigh_evidence(std::span<const PaperId> papers, const MatchingOptions& options,
                                const Context& context) {
  Weigher(*this, papers, options, context).run();
}

}  // namespace tiecast
