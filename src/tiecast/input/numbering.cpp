#include "tiecast/input/numbering.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/prefetch.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/base/sort.hpp"
#include "tiecast/graph/assemble.hpp"
#include "tiecast/identity/duplicates.hpp"

namespace tiecast {
namespace {

/// make(0) to make(count - 1), made on all threads.
template <class Make>
auto tabulate(std::size_t count, const Make& make, const Context& context) {
  std::vector<decltype(make(0))> values(count);
  parallel_for(context, count, 1 << 14, [&](std::size_t begin, std::size_t end, unsigned) {
    for (std::size_t i = begin; i < end; ++i) values[i] = make(i);
  });
  return values;
}

/// Packs the lists item(0) to item(count - 1), without the slack of a growing array.
template <class Item>
auto pack_lists(std::size_t count, const Item& item, const Context& context) {
  using View = decltype(item(0));
  using Value = View::value_type;
  const auto size = [&](std::size_t i) -> std::uint64_t { return i == 0 ? 0 : item(i - 1).size(); };
  std::vector<std::uint64_t> offsets = tabulate(count + 1, size, context);
  std::inclusive_scan(offsets.begin(), offsets.end(), offsets.begin());
  std::vector<Value> values(offsets.back());
  parallel_for(context, count, 1 << 14, [&](std::size_t begin, std::size_t end, unsigned) {
    // The lists lie anywhere, so a batch of them is fetched before any is copied.
    std::array<View, 64> batch;
    for (std::size_t first = begin; first < end; first += batch.size()) {
      const std::size_t held = std::min(batch.size(), end - first);
      for (std::size_t i = 0; i < held; ++i) {
        batch[i] = item(first + i);
        prefetch_items(batch[i]);
      }
      for (std::size_t i = 0; i < held; ++i) {
        std::ranges::copy(batch[i], values.data() + offsets[first + i]);
      }
    }
  });
  return Lists<Value, View>(std::move(offsets), std::move(values));
}

/// A column that no row has a value in is left out.
template <class Item>
Strings pack_column(const SparseColumn& source, std::size_t count, const Item& item,
                    const Context& context) {
  if (source.empty()) return {};
  const Strings column = pack_lists(count, item, context);
  return column.items().empty() ? Strings() : column;
}

std::vector<std::uint32_t> items_of(const std::vector<Keyed>& sorted) {
  std::vector<std::uint32_t> items(sorted.size());
  std::ranges::transform(sorted, items.begin(), &Keyed::item);
  return items;
}

/// `count` bytes of `name` from `first` on, as a number that sorts as they do.
std::uint64_t name_digits(std::string_view name, std::size_t first, std::size_t count) {
  std::uint64_t key = 0;
  for (std::size_t i = first; i < first + count; ++i) {
    key = key << 8 | (i < name.size() ? static_cast<unsigned char>(name[i]) : 0U);
  }
  return key;
}

/// Sorts names of one length that agree in their first `known` bytes.
void sort_names_after(std::size_t known, std::span<Keyed> alike, const Interner& names) {
  // The depth of recursion must not depend on the input.
  if (known > 64) {
    std::ranges::sort(alike, {}, [&](const Keyed& entry) { return names[entry.item]; });
    return;
  }
  for (const Keyed& entry : alike) __builtin_prefetch(names[entry.item].data());
  for (Keyed& entry : alike) entry.key = name_digits(names[entry.item], known, 8);
  sort_by_key(alike, [&](std::span<Keyed> run) { sort_names_after(known + 8, run, names); });
}

// Shorter names first, so that numeric ids keep their order.
std::vector<NodeId> order_by_name(const Interner& names, const Context& context) {
  constexpr std::size_t kLead = 6;
  const auto key = [&](NodeId u) {
    return Keyed{names[u].size() << 8 * kLead | name_digits(names[u], 0, kLead), u};
  };
  std::vector<Keyed> keyed = tabulate(names.size(), key, context);
  sort_by_key(keyed, context, [&](std::span<Keyed> run) { sort_names_after(kLead, run, names); });
  return items_of(keyed);
}

/// By year, then by first author, then by all the rest.
std::vector<std::uint32_t> order_papers(const UnnumberedDataset& unnumbered,
                                        const Context& context) {
  const auto hash = [&](std::uint32_t i) {
    std::uint64_t sum = content_hash(*unnumbered.store, unnumbered.papers[i]);
    for (const NodeId u : unnumbered.teams[i]) sum = sum * 0x9e3779b97f4a7c15 + u + 1;
    return sum;
  };
  const auto key = [&](std::uint32_t i) {
    const std::uint64_t year = unnumbered.years[i] - kNoYear;
    return Keyed{year << 32 | unnumbered.teams[i].front(), i};
  };
  const std::vector<std::uint64_t> hashes = tabulate(unnumbered.papers.size(), hash, context);
  std::vector<Keyed> keyed = tabulate(unnumbered.papers.size(), key, context);
  sort_by_key(keyed, context, [&](std::span<Keyed> run) {
    std::ranges::sort(run, {}, [&](const Keyed& entry) { return hashes[entry.item]; });
  });
  return items_of(keyed);
}

Corpus gather_corpus(UnnumberedDataset& unnumbered, const std::vector<NodeId>& id,
                     OtherAffiliations& other, const Context& context) {
  const std::span<const NodeId> listed_as = unnumbered.teams.items();
  unnumbered.teams = {
      unnumbered.teams.offsets(),
      tabulate(listed_as.size(), [&](std::size_t k) { return id[listed_as[k]]; }, context)};
  const std::vector<std::uint32_t> order = order_papers(unnumbered, context);
  const auto in_order = [&](const auto& values) {
    return tabulate(order.size(), [&](std::size_t row) { return values[order[row]]; }, context);
  };
  const std::vector<PaperId> papers = in_order(unnumbered.papers);
  std::vector<std::uint64_t> mentions;
  mentions.reserve(unnumbered.mentions.size());
  for (std::size_t row = 0; !unnumbered.mentions.empty() && row < order.size(); ++row) {
    const auto first = unnumbered.mentions.begin() + unnumbered.teams.offsets()[order[row]];
    mentions.insert(mentions.end(), first, first + unnumbered.teams.size_of(order[row]));
  }
  IdLists teams = pack_lists(
      order.size(), [&](std::size_t row) { return unnumbered.teams[order[row]]; }, context);
  unnumbered.teams = {};
  const PaperStore& store = *unnumbered.store;
  const auto by_paper = [&](const SparseColumn& column) {
    const auto value = [&](std::size_t row) {
      const PaperId paper = papers[row];
      std::string_view text = column[paper];
      if (!text.empty()) return text;
      const auto [first, last] = unnumbered.duplicates.equal_range(paper);
      for (auto entry = first; entry != last; ++entry) text = std::max(text, column[entry->second]);
      return text;
    };
    return pack_column(column, order.size(), value, context);
  };
  const auto by_mention = [&](const SparseColumn& column) {
    return pack_column(
        column, mentions.size(), [&](std::size_t k) { return column[mentions[k]]; }, context);
  };
  other = {by_paper(store.paper_institutions), by_paper(store.paper_countries)};
  return {.teams = std::move(teams),
          .years = in_order(unnumbered.years),
          .titles = by_paper(store.titles),
          .venues = by_paper(store.venues),
          .keywords = by_paper(store.keywords),
          .dois = by_paper(store.dois),
          .institutions = by_mention(store.institutions),
          .countries = by_mention(store.countries)};
}

/// Adds an isolate for each row about someone unknown, and gives each name's row.
std::vector<std::uint32_t> match_rows(Interner& names, const NodeRows& nodes,
                                      const Context& context) {
  if (nodes.columns.empty()) return {};
  std::vector<std::string_view> newcomers;
  const std::vector<NodeId> authors = match_node_rows(
      nodes, pack_lists(names.size(), [&](std::size_t u) { return names[u]; }, context), newcomers);
  if (!newcomers.empty()) {
    context.note("Added " + counted(newcomers.size(), "author") + " without links from " +
                 nodes.origin.name() + ", such as " + excerpt(newcomers.front()) + '.');
  }
  for (const std::string_view name : newcomers) names.intern(name);
  std::vector<std::uint32_t> row_of(names.size(), kNoNode);
  for (std::uint32_t row = 0; row < authors.size(); ++row) {
    if (authors[row] < row_of.size()) row_of[authors[row]] = row;
  }
  return row_of;
}

}  // namespace

NumberedDataset number_dataset(UnnumberedDataset unnumbered, const NodeRows& nodes,
                               std::uint32_t max_team, const Context& context) {
  const std::vector<std::uint32_t> row_of = match_rows(unnumbered.names, nodes, context);
  const std::vector<NodeId> order = order_by_name(unnumbered.names, context);
  NumberedDataset result{.id = std::vector<NodeId>(order.size())};
  for (NodeId u = 0; u < order.size(); ++u) result.id[order[u]] = u;
  const Strings names =
      pack_lists(order.size(), [&](std::size_t u) { return unnumbered.names[order[u]]; }, context);
  unnumbered.names = {};

  Dataset& data = result.data;
  data.names = names;
  data.max_team = max_team;
  if (unnumbered.store != nullptr) {
    Corpus corpus = gather_corpus(unnumbered, result.id, result.other, context);
    data = Dataset::from_papers(names, std::move(corpus), max_team, context);
  }
  if (unnumbered.has_networks) {
    for (Link& link : unnumbered.links) link = {result.id[link.u], result.id[link.v], link.weight};
    std::ranges::copy(data.graph.links(), std::back_inserter(unnumbered.links));
    data = data.with_graph(assemble_links(names.size(), unnumbered.links, context));
  }
  for (const NodeTable::Column& column : nodes.columns) {
    const auto value = [&](std::size_t u) {
      return row_of[order[u]] == kNoNode ? std::string_view() : column.values[row_of[order[u]]];
    };
    data.attributes.columns.push_back({column.name, pack_lists(order.size(), value, context)});
  }
  return result;
}

}  // namespace tiecast
