#include "tiecast/identity/block_names.hpp"

#include <algorithm>
#include <cmath>

#include "tiecast/formats/names.hpp"
#include "tiecast/identity/disjoint_sets.hpp"

namespace tiecast {

BlockNames::BlockNames(const NameBlock& block, const ClueProfiles& profiles) : block_(block) {
  for (const NameBlock::Name& name : block.names)
    names_.push_back({NameReadings(name.key), tiecast::fullness(name.key)});
  constexpr std::size_t kMostCachedNames = 1024;
  if (names_.size() <= kMostCachedNames) fits_.resize(names_.size() * names_.size());
  const std::span<const Seed> seeds = block.seeds;
  DisjointSets circles(seeds.size());
  profiles.for_each_neighbour(seeds, [&](std::uint32_t a, std::uint32_t b, ClueKind kind) {
    if (kind == ClueKind::coauthor) circles.unite(a, b);
  });
  // A paper without co-authors says nothing about circles.
  std::vector<float> in_circle(seeds.size());
  for (std::uint32_t s = 0; s < seeds.size(); ++s) {
    const auto mentions = static_cast<float>(seeds[s].mentions.size());
    names_[seeds[s].name].mentions += mentions;
    if (profiles[s].length[static_cast<std::size_t>(ClueKind::coauthor)] > 0)
      in_circle[circles.find(s)] += mentions;
  }
  std::vector<std::pair<float, float>> all_and_largest(names_.size());
  for (std::uint32_t s = 0; s < seeds.size(); ++s) {
    auto& [all, largest] = all_and_largest[seeds[s].name];
    all += in_circle[s];
    largest = std::max(largest, in_circle[s]);
    State& name = names_[seeds[s].name];
    name.circles += in_circle[s] > 0 ? 1 : 0;
    name.scatter = (all - largest) / (all + 1);
  }
  // The fitted data has no larger counts, and beyond them the model would only guess.
  constexpr float kMostCounted = 500;
  for (State& name : names_) {
    name.mentions = std::log(std::clamp(name.mentions, 1.0F, kMostCounted));
    name.circles = std::log(std::clamp(name.circles, 1.0F, kMostCounted));
  }
}

NameFit BlockNames::fit(std::uint32_t a, std::uint32_t b) {
  if (a == b) return NameFit::compatible;
  const auto find = [&] {
    return fit_of_names(block_.names[a].key, names_[a].readings, block_.names[b].key,
                        names_[b].readings);
  };
  if (fits_.empty()) return find();
  std::optional<NameFit>& known = fits_[std::min(a, b) * names_.size() + std::max(a, b)];
  return known ? *known : *(known = find());
}

void BlockNames::compare(std::uint32_t a, std::uint32_t b, Comparison& pair) {
  const std::uint32_t vaguer = std::pair(fullness(b), b) < std::pair(fullness(a), a) ? b : a;
  pair.fit = fit(a, b);
  pair.same_name = a == b;
  pair.name = block_.names[vaguer].facts;
  pair.mentions = names_[vaguer].mentions;
  pair.circles = names_[vaguer].circles;
  pair.rivals = rivals_of(vaguer);
  pair.scatter = names_[vaguer].scatter;
}

float BlockNames::rivals_of(std::uint32_t name) {
  if (names_[name].rivals >= 0) return names_[name].rivals;
  // Enough to know that a name is vague, and it bounds the work.
  constexpr std::size_t kMostNamesTried = 200;
  float count = 0;
  for (std::uint32_t other = 0; other < std::min(names_.size(), kMostNamesTried); ++other) {
    if (fullness(other) > fullness(name) && fit(name, other) == NameFit::compatible) ++count;
  }
  return names_[name].rivals = std::log(std::max(count, 1.0F));
}

}  // namespace tiecast
