#include "tiecast/identity/circles.hpp"

#include <algorithm>
#include <unordered_map>

#include "tiecast/identity/disjoint_sets.hpp"

namespace tiecast {

double scatter_of_full_names(const PaperStore& store, std::span<const PaperId> papers,
                             std::span<const std::uint32_t> key_of,
                             std::span<const NameFacts> names) {
  // The names on about this many papers give the share to within a percent.
  constexpr std::size_t kSampledPapers = 20'000;
  constexpr std::size_t kLargestTeam = 50;
  const std::size_t one_in = papers.size() / kSampledPapers + 1;
  std::vector<bool> sampled(key_of.size());
  for (std::size_t s = 0; s < key_of.size(); ++s) {
    if (key_of[s] == Interner::kAbsent) continue;
    const NameFacts& name = names[key_of[s]];
    sampled[s] = !name.unique() && !name.abbreviated && name.full_hash % one_in == 0;
  }
  std::unordered_map<std::uint32_t, std::vector<PaperId>> papers_of;
  for (const PaperId paper : papers) {
    const auto byline = store.byline(paper);
    for (const std::uint32_t s :
         byline.first(byline.size() > 1 && byline.size() <= kLargestTeam ? byline.size() : 0)) {
      if (sampled[s]) papers_of[key_of[s]].push_back(paper);
    }
  }
  std::size_t all = 0;
  std::size_t outside = 0;
  for (const auto& [key, own] : papers_of) {
    if (own.size() < 2) continue;
    DisjointSets circles(own.size());
    std::unordered_map<std::uint32_t, std::uint32_t> first_with;
    for (std::uint32_t i = 0; i < own.size(); ++i) {
      for (const std::uint32_t s : store.byline(own[i])) {
        if (key_of[s] != key && key_of[s] != Interner::kAbsent)
          circles.unite(i, first_with.try_emplace(key_of[s], i).first->second);
      }
    }
    std::vector<std::size_t> sizes(own.size());
    for (std::uint32_t i = 0; i < own.size(); ++i) ++sizes[circles.find(i)];
    all += own.size();
    outside += own.size() - std::ranges::max(sizes);
  }
  return all == 0 ? 0 : static_cast<double>(outside) / static_cast<double>(all);
}

}  // namespace tiecast
