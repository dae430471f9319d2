// Names that could be one person's share a block. Blocks are small, so only their members are
// ever compared.

#include "tiecast/identity/name_blocks.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/base/sort.hpp"
#include "tiecast/formats/names.hpp"
#include "tiecast/identity/disjoint_sets.hpp"
#include "tiecast/identity/name_variants.hpp"

namespace tiecast {
namespace {

// The world's most common surnames are this short, which a small input cannot show by counting.
constexpr std::size_t kShortSurname = 5;
// Second surnames and nicknames tie blocks together. Unchecked, they would tie them all.
constexpr std::uint64_t kMostBridgedMentions = 5000;

/// Hashes of one reading of a name.
struct NameHashes {
  std::uint64_t surname = 0;
  std::uint64_t initial = 0;
  /// 0 for an initial.
  std::uint64_t first = 0;
};

/// Chinese, Japanese and Korean names are one word, which starts with the surname.
bool is_unspaced(const KeyWords& words) {
  return words.first.empty() && words.surname.size() > 3 && is_east_asian(words.surname);
}

NameHashes hashes_of(std::string_view key) {
  const KeyWords words(key);
  if (is_unspaced(words)) {
    const std::uint64_t given = hash_text(words.surname.substr(3));
    return {hash_text(words.surname.substr(0, 3)), given, given};
  }
  return {hash_text(words.surname), name_block(key),
          is_abbreviated(key) ? 0 : hash_text(words.first)};
}

struct Bridge {
  std::uint32_t key;
  NameHashes to;
};

void count_given_names(std::span<const NameHashes> hashes, std::vector<NameFacts>& facts,
                       const Context& context) {
  std::vector<Keyed> keyed;
  for (std::uint32_t k = 0; k < facts.size(); ++k) {
    if (facts[k].personal && !facts[k].abbreviated) keyed.push_back({hashes[k].first, k});
  }
  // A few names cannot show that a first name is common, nor very many that it is rarer still.
  const float all = static_cast<float>(keyed.size()) + 1000;
  const auto log_share = [&](std::size_t count) {
    return std::log(std::max(static_cast<float>(count) / all, 2e-5F));
  };
  for (const float once = log_share(1); const Keyed& entry : keyed)
    facts[entry.item].log_given_share = once;
  sort_by_key(keyed, context, [&](std::span<Keyed> run) {
    for (const float share = log_share(run.size()); const Keyed& entry : run)
      facts[entry.item].log_given_share = share;
  });
}

}  // namespace

bool NameFacts::unique() const {
  return !personal || (relatives == 0 && surname_bytes > kShortSurname);
}

bool NameFacts::common_surname() const {
  return relatives >= (surname_bytes > kShortSurname ? 6 : 2);
}

std::vector<NameFacts> survey_names(const Interner& keys, std::span<const std::uint32_t> uses,
                                    const Context& context) {
  std::vector<NameFacts> facts(keys.size());
  std::vector<NameHashes> hashes(keys.size());
  std::vector<Bridge> bridges;
  std::mutex adding;
  parallel_for(context, keys.size(), 4096, [&](std::size_t begin, std::size_t end, unsigned) {
    std::vector<Bridge> found;
    for (std::uint32_t k = begin; k < end; ++k) {
      const NameReadings readings(keys[k]);
      const KeyWords words(keys[k]);
      const NameHashes own = hashes[k] = hashes_of(readings.plain);
      const bool unspaced = is_unspaced(words);
      const bool label = keys[k].starts_with('"') || std::ranges::any_of(keys[k], is_digit);
      facts[k] = {.initial_hash = static_cast<std::uint32_t>(mix(own.surname, own.initial)),
                  .full_hash = static_cast<std::uint32_t>(mix(own.surname, own.first)),
                  .surname_bytes = static_cast<std::uint8_t>(
                      unspaced ? 3 : std::min<std::size_t>(words.surname.size(), 255)),
                  .abbreviated = own.first == 0,
                  .has_middle = !trim(words.middle).empty(),
                  .personal = uses[k] > 0 && !label &&
                              (unspaced || (!words.first.empty() && words.surname.size() > 1))};
      for (const std::string& other :
           facts[k].personal ? readings.others : std::vector<std::string>())
        found.push_back({k, hashes_of(other)});
    }
    const std::scoped_lock lock(adding);
    bridges.insert(bridges.end(), found.begin(), found.end());
  });
  count_given_names(hashes, facts, context);

  std::vector<Keyed> by_surname;
  for (std::uint32_t k = 0; k < keys.size(); ++k) {
    if (facts[k].personal) by_surname.push_back({hashes[k].surname, k});
  }
  const auto order = [&](const Keyed& entry) {
    const NameHashes& own = hashes[entry.item];
    return std::tuple(entry.key, own.initial, own.first);
  };
  sort_by_key(by_surname, context,
              [&](std::span<Keyed> run) { std::ranges::sort(run, {}, order); });
  DisjointSets blocks(keys.size());
  for_each_tie(by_surname, [&](std::span<Keyed> family) {
    const auto mentions_of = [&](std::span<const Keyed> names) {
      std::uint64_t sum = 0;
      for (const Keyed& entry : names) sum += uses[entry.item];
      return static_cast<float>(sum);
    };
    const float all = mentions_of(family);
    for (std::size_t begin = 0, end = 0; begin < family.size(); begin = end) {
      const NameHashes& lead = hashes[family[begin].item];
      while (end < family.size() && hashes[family[end].item].initial == lead.initial) ++end;
      const std::size_t relatives = family.size() - (end - begin);
      const float others = all - mentions_of(family.subspan(begin, end - begin));
      for (std::size_t i = begin; i < end; ++i) {
        NameFacts& name = facts[family[i].item];
        name.relatives = relatives;
        name.log_relatives = std::log1p(static_cast<float>(relatives));
        name.log_family = std::log1p(others);
        // An initial sorts first, and may be any of the full names.
        if (i > begin && (lead.first == 0 || order(family[i]) == order(family[i - 1])))
          blocks.unite(family[i].item, family[i - 1].item);
      }
    }
  });

  std::vector<std::uint64_t> mentions(bridges.empty() ? 0 : keys.size());
  for (std::uint32_t k = 0; k < mentions.size(); ++k) mentions[blocks.find(k)] += uses[k];
  std::ranges::stable_sort(bridges, {}, [&](const Bridge& bridge) { return keys[bridge.key]; });
  for (const auto& [key, to] : bridges) {
    const auto join = [&, from = key](std::uint32_t other) {
      const std::uint32_t a = blocks.find(from);
      const std::uint32_t b = blocks.find(other);
      const std::uint64_t both = mentions[a] + mentions[b];
      if (a != b && both <= kMostBridgedMentions) mentions[blocks.unite(a, b)] = both;
    };
    const auto first = std::ranges::lower_bound(
        by_surname, std::tuple(to.surname, to.initial, std::uint64_t{0}), {}, order);
    const auto last = std::ranges::upper_bound(
        by_surname, std::tuple(to.surname, to.initial, ~std::uint64_t{0}), {}, order);
    if (first == last) continue;
    if (hashes[first->item].first == 0) {
      join(first->item);
    } else if (to.first == 0) {
      std::for_each(first, last, [&](const Keyed& entry) { join(entry.item); });
    } else {
      const auto same = std::ranges::equal_range(
          first, last, std::tuple(to.surname, to.initial, to.first), {}, order);
      if (!same.empty()) join(same.front().item);
    }
  }
  for (std::uint32_t k = 0; k < keys.size(); ++k) facts[k].block = blocks.find(k);
  return facts;
}

}  // namespace tiecast
