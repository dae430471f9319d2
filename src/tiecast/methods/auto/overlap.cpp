#include "tiecast/methods/auto/overlap.hpp"

#include <numeric>

namespace tiecast::forecaster {

Overlap::Overlap(const Profiles& profiles, std::size_t items, std::uint32_t leaders,
                 std::span<const float> prominence, const Profiles& second)
    : of_author_(profiles), leaders_(leaders) {
  const std::size_t entries = profiles.items().size();
  std::vector<std::uint64_t> offsets(items + 1);
  for (const WeightedId item : profiles.items()) ++offsets[item.id + 1];
  std::inclusive_scan(offsets.begin(), offsets.end(), offsets.begin());
  Profile users(entries);
  std::vector<std::uint64_t> next(offsets.begin(), offsets.end() - 1);
  for (NodeId u = 0; u < profiles.size(); ++u) {
    for (const auto [item, weight] : profiles[u]) users[next[item]++] = {u, weight};
  }

  const auto entry_of = [&](NodeId u, std::uint32_t item) {
    const auto own = profiles[u];
    return profiles.offsets()[u] +
           (std::ranges::lower_bound(own, item, {}, &WeightedId::id) - own.begin());
  };
  std::vector<std::uint8_t> leads(entries);
  std::vector<float> second_of_item(second.empty() ? 0 : entries);
  for (std::uint32_t item = 0; item < items; ++item) {
    const std::span list(users.begin() + offsets[item], users.begin() + offsets[item + 1]);
    // In a short list everyone sees everyone, with or without the mark.
    if (list.size() > leaders) {
      std::ranges::nth_element(list, list.begin() + leaders, {}, [&](WeightedId user) {
        return std::pair(-user.weight * prominence[user.id], user.id);
      });
      for (const WeightedId user : list.first(leaders)) leads[entry_of(user.id, item)] = 1;
    }
    for (std::size_t i = 0; i < list.size() && !second.empty(); ++i) {
      second_of_item[offsets[item] + i] = second.items()[entry_of(list[i].id, item)].weight;
    }
  }
  std::vector<float> second_of_author;
  second_of_author.reserve(second_of_item.size());
  for (const WeightedId item : second.items()) second_of_author.push_back(item.weight);
  of_item_ = {std::move(offsets), std::move(users)};
  leads_ = std::move(leads);
  second_of_author_ = std::move(second_of_author);
  second_of_item_ = std::move(second_of_item);
}

void Overlap::for_each_item(NodeId u, auto visit) const {
  for (std::uint64_t entry = of_author_.offsets()[u]; const auto [item, weight] : of_author_[u]) {
    const std::uint64_t first = of_item_.offsets()[item];
    std::uint64_t end = of_item_.offsets()[item + 1];
    if (leads_[entry] == 0) end = std::min(end, first + leaders_);
    visit(entry++, weight, first, of_item_.items().slice(first, end));
  }
}

void Overlap::retrieve(NodeId u, Shortlist& shortlist) const {
  for_each_item(u, [&](auto, float, auto, std::span<const WeightedId> users) {
    for (const WeightedId user : users) shortlist.add(user.id);
  });
}

void Overlap::add_to(PairTable& table, std::size_t column) const {
  float* sums = table[column].data();
  for_each_item(table.source(), [&](auto, float own, auto, std::span<const WeightedId> users) {
    for (const auto [v, weight] : users) sums[table.row_of(v)] += own * weight;
  });
}

void Overlap::add_to(NodeId u, SparseRow& sums) const {
  for_each_item(u, [&](auto, double own, auto, std::span<const WeightedId> users) {
    for (const auto [v, weight] : users) sums.add(v, own * weight);
  });
}

void Overlap::add_all_to(PairTable& table, std::size_t column) const {
  float* sums = table[column].data();
  float* second_sums = table[column + 1].data();
  float* counts = table[column + 2].data();
  for_each_item(table.source(),
                [&](auto entry, float own, auto first, std::span<const WeightedId> users) {
                  const float own_second = second_of_author_[entry];
                  const float* second = second_of_item_.slice(first, first + users.size()).data();
                  for (const auto [v, weight] : users) {
                    const std::ptrdiff_t row = table.row_of(v);
                    sums[row] += own * weight;
                    second_sums[row] += own_second * *second++;
                    counts[row] += 1;
                  }
                });
}

}  // namespace tiecast::forecaster
