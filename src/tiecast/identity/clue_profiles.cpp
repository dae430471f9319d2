#include "tiecast/identity/clue_profiles.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "tiecast/base/random.hpp"

namespace tiecast {

ClueProfiles::ClueProfiles(std::span<const Seed> seeds, const Clues& clues)
    : profiles_(seeds.size()) {
  std::vector<Clue> all;
  std::vector<std::size_t> ends;
  std::vector<std::uint32_t> owners;
  for (std::uint32_t s = 0; s < seeds.size(); ++s) {
    for (const Mention mention : seeds[s].mentions) {
      clues.of(mention, all);
      ends.push_back(all.size());
      owners.push_back(s);
    }
  }
  struct Seen {
    Clue clue;
    std::uint32_t first_seed;
    std::uint32_t last_mention;
    bool shared = false;
  };
  std::vector<Seen> seen;
  seen.reserve(all.size());
  std::vector<std::uint32_t> slots(std::bit_ceil(all.size() + all.size() / 4 + 1), kNoNode);
  // Each clue becomes its number, or kNoNode where its mention has had it.
  for (std::size_t m = 0, i = 0; m < ends.size(); ++m) {
    for (; i < ends[m]; ++i) {
      std::size_t slot = mix(all[i]) & (slots.size() - 1);
      while (slots[slot] != kNoNode && seen[slots[slot]].clue != all[i])
        slot = (slot + 1) & (slots.size() - 1);
      if (slots[slot] == kNoNode) {
        slots[slot] = seen.size();
        seen.push_back({all[i], owners[m], kNoNode});
      }
      Seen& clue = seen[slots[slot]];
      clue.shared = clue.shared || clue.first_seed != owners[m];
      all[i] = std::exchange(clue.last_mention, m) == m ? kNoNode : slots[slot];
    }
  }
  for (const Seen& entry : seen) {
    kinds_.push_back(kind_of(entry.clue));
    weights_.push_back(clues.weight(entry.clue));
  }
  for (std::size_t m = 0, i = 0; m < ends.size(); ++m) {
    ClueProfile& profile = profiles_[owners[m]];
    if (profile.entries.empty()) profile.entries.reserve(ends[m] - i);
    for (; i < ends[m]; ++i) {
      if (all[i] == kNoNode) continue;
      // A seed of many mentions may have a clue of its own many times, which lengthens it more.
      if (seen[all[i]].shared || seeds[owners[m]].mentions.size() > 1) {
        profile.entries.push_back({all[i], 1});
      } else {
        profile.unshared[static_cast<std::size_t>(kinds_[all[i]])] +=
            weights_[all[i]] * weights_[all[i]];
      }
    }
  }
  for (std::uint32_t s = 0; s < seeds.size(); ++s) tidy(s);
}

void ClueProfiles::pour(std::uint32_t from, std::uint32_t into) {
  ClueProfile source = std::exchange(profiles_[from], {});
  ClueProfile& target = profiles_[into];
  if (source.entries.size() > target.entries.size()) std::swap(source.entries, target.entries);
  target.entries.insert(target.entries.end(), source.entries.begin(), source.entries.end());
  for (std::size_t k = 0; k < kClueKinds; ++k) target.unshared[k] += source.unshared[k];
}

void ClueProfiles::tidy(std::uint32_t seed) {
  auto& [entries, unshared, length] = profiles_[seed];
  const auto sorted = std::ranges::is_sorted_until(entries, {}, &ClueProfile::Entry::clue);
  std::ranges::sort(sorted, entries.end(), {}, &ClueProfile::Entry::clue);
  // Small profiles are quicker to sort than to find a buffer for.
  entries.size() < 32 ? std::ranges::sort(entries, {}, &ClueProfile::Entry::clue)
                      : std::ranges::inplace_merge(entries, sorted, {}, &ClueProfile::Entry::clue);
  std::size_t kept = 0;
  for (const ClueProfile::Entry entry : entries) {
    if (kept > 0 && entries[kept - 1].clue == entry.clue) {
      entries[kept - 1].count += entry.count;
    } else {
      entries[kept++] = entry;
    }
  }
  entries.resize(kept);
  length = unshared;
  for (const auto& [clue, count] : entries)
    length[static_cast<std::size_t>(kinds_[clue])] +=
        weights_[clue] * weights_[clue] * count * count;
  for (float& square : length) square = std::sqrt(square);
}

void ClueProfiles::compare(std::uint32_t a, std::uint32_t b, Comparison& pair) const {
  if (profiles_[a].entries.size() > profiles_[b].entries.size()) std::swap(a, b);
  const auto& few = profiles_[a].entries;
  const auto& many = profiles_[b].entries;
  const bool searches = many.size() > 16 * few.size();
  auto other = many.begin();
  for (const auto& [clue, count] : few) {
    if (searches)
      other = std::ranges::lower_bound(other, many.end(), clue, {}, &ClueProfile::Entry::clue);
    while (other != many.end() && other->clue < clue) ++other;
    if (other == many.end()) break;
    if (other->clue != clue) continue;
    Comparison::Overlap& overlap = pair.clues[static_cast<std::size_t>(kinds_[clue])];
    overlap.shared += weights_[clue];
    overlap.cosine += weights_[clue] * weights_[clue] * count * other->count;
  }
  for (std::size_t k = 0; k < kClueKinds; ++k) {
    const float lengths = profiles_[a].length[k] * profiles_[b].length[k];
    pair.clues[k].known = lengths > 0;
    if (pair.clues[k].shared > 0) pair.clues[k].cosine /= lengths;
  }
}

}  // namespace tiecast
