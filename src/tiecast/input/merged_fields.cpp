#include "tiecast/input/merged_fields.hpp"

#include <algorithm>
#include <set>

#include "tiecast/base/tabulate.hpp"

namespace tiecast {
namespace {

template <class Row>
FieldColumn pack_field(bool lists, std::size_t count, const Row& row, const Context& context) {
  const Strings bytes = pack_lists(count, [&](std::size_t i) { return row(i).bytes(); }, context);
  if (!lists) return FieldColumn({.items = bytes});
  std::vector<std::uint64_t> starts = tabulate(
      count + 1, [&](std::size_t i) -> std::uint64_t { return i == 0 ? 0 : row(i - 1).size(); },
      context);
  std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint64_t> offsets(starts.back() + 1);
  parallel_for(context, count, 1 << 14, [&](std::size_t begin, std::size_t end, unsigned) {
    for (std::size_t i = begin; i < end; ++i) {
      std::uint64_t offset = bytes.offsets()[i];
      for (std::uint64_t k = starts[i]; const std::string_view item : row(i))
        offsets[++k] = offset += item.size();
    }
  });
  return FieldColumn({std::move(starts), Strings(std::move(offsets), bytes.items())});
}

/// A total order, so that the order of the input never decides.
bool says_less(TextSpan a, TextSpan b, FieldSpec::Merge merge) {
  const auto length = [](TextSpan items) { return std::pair(items.size(), items.bytes().size()); };
  if (merge == FieldSpec::longest && length(a) != length(b)) return length(a) < length(b);
  return std::ranges::lexicographical_compare(a, b);
}

FieldColumn united_field(const FieldColumn::Builder& records, std::span<const PaperId> papers,
                         const std::multimap<PaperId, PaperId>& duplicates) {
  FieldColumn::Builder column(true);
  for (std::size_t row = 0; row < papers.size(); ++row) {
    std::set<std::string_view> further;
    const auto [first, last] = duplicates.equal_range(papers[row]);
    for (auto entry = first; entry != last; ++entry) {
      for (const std::string_view item : records.items(entry->second)) further.insert(item);
    }
    for (const std::string_view item : records.items(papers[row])) {
      column.add(row, item);
      further.erase(item);
    }
    for (const std::string_view item : further) column.add(row, item);
  }
  return std::move(column).build(papers.size());
}

}  // namespace

FieldColumn field_of_papers(const FieldColumn::Builder& records, const FieldSpec& spec,
                            std::span<const PaperId> papers,
                            const std::multimap<PaperId, PaperId>& duplicates,
                            const Context& context) {
  if (spec.merge == FieldSpec::unite && !duplicates.empty())
    return united_field(records, papers, duplicates);
  const auto best = [&](std::size_t row) {
    TextSpan items = records.items(papers[row]);
    if (spec.merge == FieldSpec::fill_gap && !items.empty()) return items;
    const auto [first, last] = duplicates.equal_range(papers[row]);
    for (auto entry = first; entry != last; ++entry) {
      if (says_less(items, records.items(entry->second), spec.merge))
        items = records.items(entry->second);
    }
    return items;
  };
  return pack_field(spec.shape == FieldSpec::list, papers.size(), best, context);
}

FieldColumn field_of_mentions(const FieldColumn::Builder& records,
                              std::span<const std::uint64_t> mentions, const Context& context) {
  return pack_field(
      true, mentions.size(), [&](std::size_t k) { return records.items(mentions[k]); }, context);
}

}  // namespace tiecast
