#include "tiecast/input/numbering.hpp"

#include <algorithm>
#include <utility>

#include "tiecast/base/scan.hpp"
#include "tiecast/base/sort.hpp"
#include "tiecast/base/tabulate.hpp"
#include "tiecast/graph/assemble.hpp"
#include "tiecast/input/gather_people.hpp"
#include "tiecast/input/merged_fields.hpp"

namespace tiecast {
namespace {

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
    std::uint64_t sum = unnumbered.store->fingerprints[unnumbered.papers[i]];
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
    std::ranges::sort(run, [&](const Keyed& a, const Keyed& b) {
      if (hashes[a.item] != hashes[b.item]) return hashes[a.item] < hashes[b.item];
      return unnumbered.store->fields_before(unnumbered.papers[a.item], unnumbered.papers[b.item]);
    });
  });
  return items_of(keyed);
}

FieldColumn place_column(const UnnumberedDataset& unnumbered, const FieldSpec& spec,
                         std::span<const PaperId> papers, std::span<const std::uint64_t> mentions) {
  const Institutions& places = *unnumbered.institutions;
  const bool by_author = spec.shape == FieldSpec::list_by_author;
  const std::size_t rows = by_author ? mentions.size() : papers.size();
  FieldColumn::Builder column(true);
  Fields items;
  for (std::size_t row = 0; row < rows; ++row) {
    items.clear();
    if (by_author) {
      places.list(spec.field, mentions[row], items);
    } else {
      items = of_fullest_record(unnumbered, papers[row], [&](PaperId record, Fields& listed) {
        places.list(spec.field, record, listed);
      });
    }
    for (const std::string_view item : items) column.add(row, item);
  }
  return std::move(column).build(rows);
}

Corpus gather_corpus(UnnumberedDataset& unnumbered, const std::vector<NodeId>& id,
                     const Context& context) {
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
  Corpus corpus{std::move(teams), in_order(unnumbered.years)};
  for (const FieldSpec& spec : kPaperFields) {
    const FieldColumn::Builder& records = (*unnumbered.store)[spec.field];
    if (!unnumbered.fields.has(spec.field)) continue;
    if (kPlaceFields.has(spec.field)) {
      if (unnumbered.institutions->has(spec.field))
        corpus.fields[spec.field] = place_column(unnumbered, spec, papers, mentions);
      continue;
    }
    if (records.empty()) continue;
    corpus.fields[spec.field] =
        spec.shape == FieldSpec::list_by_author
            ? field_of_mentions(records, mentions, context)
            : field_of_papers(records, spec, papers, unnumbered.duplicates, context);
  }
  return corpus;
}

/// Adds an isolate for each row about someone unknown, and gives each name's row.
std::vector<std::uint32_t> match_rows(UnnumberedDataset& unnumbered, const NodeRows& nodes,
                                      const Context& context) {
  if (nodes.columns.empty()) return {};
  Interner& names = unnumbered.names;
  People people;
  if (unnumbered.identities != nullptr)
    people = gather_people(*unnumbered.identities, unnumbered.listed_as, names.size());
  std::vector<std::string_view> newcomers;
  std::vector<std::uint32_t> row_of =
      match_node_rows(nodes,
                      pack_lists(
                          names.size(), [&](std::size_t u) { return names[u]; }, context),
                      people, newcomers);
  if (!newcomers.empty()) {
    context.note("Added " + counted(newcomers.size(), "author") + " without links from " +
                 nodes.origin.name() + ", such as " + excerpt(newcomers.front()) + '.');
  }
  for (const std::string_view name : newcomers) names.intern(name);
  return row_of;
}

}  // namespace

Fields of_fullest_record(const UnnumberedDataset& unnumbered, PaperId paper,
                         FunctionRef<void(PaperId, Fields&)> list) {
  Fields fullest;
  list(paper, fullest);
  if (!fullest.empty()) return fullest;
  const auto [first, last] = unnumbered.duplicates.equal_range(paper);
  for (auto entry = first; entry != last; ++entry) {
    Fields other;
    list(entry->second, other);
    if (other.size() == fullest.size() ? other > fullest : other.size() > fullest.size())
      fullest = std::move(other);
  }
  return fullest;
}

NumberedDataset number_dataset(UnnumberedDataset unnumbered, const NodeRows& nodes,
                               std::uint32_t max_team, const Context& context) {
  const std::vector<std::uint32_t> row_of = match_rows(unnumbered, nodes, context);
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
    Corpus corpus = gather_corpus(unnumbered, result.id, context);
    data = Dataset::from_papers(names, std::move(corpus), max_team, context);
  }
  if (unnumbered.identities != nullptr) {
    std::vector<NodeId> number(unnumbered.listed_as.begin(), unnumbered.listed_as.end());
    for (NodeId& u : number) u = u == kNoNode ? u : result.id[u];
    data.people = gather_people(*unnumbered.identities, number, names.size());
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
