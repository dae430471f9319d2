#include "tiecast/methods/auto/profiles.hpp"

#include <cmath>

#include "tiecast/base/parallel.hpp"

namespace tiecast::forecaster {
namespace {

bool stronger(WeightedId a, WeightedId b) {
  return a.weight != b.weight ? a.weight > b.weight : a.id < b.id;
}

Profiles divided_by(const Profiles& profiles, bool length) {
  std::vector<float> norms(profiles.size());
  for (NodeId u = 0; u < profiles.size(); ++u) {
    for (const auto [id, weight] : profiles[u]) norms[u] += length ? weight * weight : weight;
    if (length) norms[u] = std::sqrt(norms[u]);
  }
  return reweighed(profiles, [&](NodeId u, WeightedId item) { return item.weight / norms[u]; });
}

}  // namespace

Profiles build_profiles(std::size_t authors, std::size_t items, std::size_t length,
                        const Context& context, FunctionRef<void(NodeId, SparseRow&)> sum,
                        FunctionRef<float(std::uint32_t, double)> weigh) {
  constexpr std::size_t kChunk = 128;
  std::vector<SparseRow> workers(worker_count(context), SparseRow(items));
  std::vector<Profile> chunks(authors / kChunk + 1);
  std::vector<std::uint64_t> offsets(authors + 1);
  parallel_for(context, authors, kChunk, [&](auto begin, auto end, unsigned worker) {
    Profile all;
    Profile& kept = chunks[begin / kChunk];
    for (NodeId u = begin; u < end; ++u) {
      sum(u, workers[worker]);
      all.clear();
      workers[worker].drain([&](std::uint32_t id, double amount) {
        if (const float weight = weigh(id, amount); weight > 0) all.push_back({id, weight});
      });
      const auto last = all.begin() + std::min(length, all.size());
      std::nth_element(all.begin(), last, all.end(), [](auto a, auto b) { return stronger(a, b); });
      std::ranges::sort(all.begin(), last, {}, &WeightedId::id);
      kept.insert(kept.end(), all.begin(), last);
      offsets[u + 1] = last - all.begin();
    }
    kept.shrink_to_fit();
  });
  for (NodeId u = 0; u < authors; ++u) offsets[u + 1] += offsets[u];
  Profile entries;
  entries.reserve(offsets.back());
  for (Profile& chunk : chunks) {
    entries.insert(entries.end(), chunk.begin(), chunk.end());
    chunk = Profile();
  }
  return {std::move(offsets), std::move(entries)};
}

Profiles reweighed(const Profiles& profiles, FunctionRef<float(NodeId, WeightedId)> weigh) {
  Profile entries;
  entries.reserve(profiles.items().size());
  for (NodeId u = 0; u < profiles.size(); ++u) {
    for (const WeightedId item : profiles[u]) entries.push_back({item.id, weigh(u, item)});
  }
  return {profiles.offsets(), std::move(entries)};
}

Profiles unit_sums(const Profiles& profiles) {
  return divided_by(profiles, false);
}

Profiles unit_lengths(const Profiles& profiles) {
  return divided_by(profiles, true);
}

std::vector<std::uint32_t> paper_counts(const History& history, const IdLists& terms_of_paper,
                                        std::size_t terms) {
  std::vector<std::uint32_t> counts(terms);
  for (PaperId paper = 0; paper < terms_of_paper.size(); ++paper) {
    if (!history.known[paper]) continue;
    for (const std::uint32_t term : terms_of_paper[paper]) ++counts[term];
  }
  return counts;
}

Profiles term_profiles(const History& history, const IdLists& terms_of_paper, std::size_t terms,
                       std::size_t length, const Context& context) {
  const auto papers = static_cast<float>(std::ranges::count(history.known, true));
  std::vector<float> rarity;
  rarity.reserve(terms);
  for (const std::uint32_t count : paper_counts(history, terms_of_paper, terms)) {
    // Without the 5, a profile would fill up with terms that two papers share by accident.
    rarity.push_back(count < 2 ? 0 : std::log(1 + papers / static_cast<float>(count + 5)));
  }
  const std::vector<float> weights = history.paper_weights(kSlowDecay);
  const auto sum = [&](NodeId u, SparseRow& counts) {
    for (const PaperId paper : history.papers_of[u]) {
      for (const std::uint32_t term : terms_of_paper[paper]) counts.add(term, weights[paper]);
    }
  };
  return unit_lengths(build_profiles(history.papers_of.size(), terms, length, context, sum,
                                     [&](std::uint32_t term, double count) {
                                       return std::sqrt(static_cast<float>(count)) * rarity[term];
                                     }));
}

Profile shared_items(std::span<const WeightedId> one, std::span<const WeightedId> other) {
  Profile shared;
  for (const auto [id, weight] : one) {
    const auto found = std::ranges::lower_bound(other, id, {}, &WeightedId::id);
    if (found != other.end() && found->id == id) shared.push_back({id, weight * found->weight});
  }
  std::ranges::sort(shared, stronger);
  return shared;
}

}  // namespace tiecast::forecaster
