#include "tiecast/input/renaming.hpp"

#include <fmt/core.h>

#include <numeric>

#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/formats/bibliography/orcids.hpp"
#include "tiecast/formats/names.hpp"

namespace tiecast {
namespace {

/// Gives the nodes other names, which may make two of them one. An empty name removes the node.
void rename_nodes(NetworkRecord& network, FunctionRef<std::string_view(std::string_view)> rename) {
  NetworkRecord renamed;
  std::vector<NodeId> number(network.names.size(), kNoNode);
  for (NodeId u = 0; u < number.size(); ++u) {
    const std::string_view name = rename(network.names[u]);
    if (!name.empty()) number[u] = renamed.names.intern(name);
  }
  for (std::size_t i = 0; i < network.links.size(); ++i) {
    const Link link{number[network.links[i].u], number[network.links[i].v],
                    network.links[i].weight};
    if (link.u == kNoNode || link.v == kNoNode) continue;
    renamed.links.push_back(link);
    if (!network.years.empty()) renamed.years.push_back(network.years[i]);
  }
  network = std::move(renamed);
}

}  // namespace

void apply_dblp_aliases(ParsedRecords& parsed) {
  if (parsed.aliases.empty()) return;
  PaperStore& store = parsed.papers;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> renamed;
  for (const auto& [alias, first] : parsed.aliases) {
    if (first.empty()) continue;
    const std::uint32_t from = store.intern({.name = alias, .style = NameStyle::unique});
    renamed.emplace_back(from, store.intern({.name = first, .style = NameStyle::unique}));
  }
  std::vector<std::uint32_t> becomes(store.spelling_count());
  std::iota(becomes.begin(), becomes.end(), 0);
  for (const auto& [from, to] : renamed) becomes[from] = to;
  for (std::uint32_t& spelling : store.mentions) spelling = becomes[spelling];
}

void apply_vosviewer_maps(ParsedRecords& parsed) {
  for (NetworkRecord& network : parsed.networks) {
    if (!network.bare_ids || parsed.map_names.empty()) continue;
    rename_nodes(network, [&](std::string_view id) -> std::string_view {
      const std::uint32_t item = parsed.map_ids.find(id);
      if (item != Interner::kAbsent) return parsed.map_names[item];
      throw InputError(
          fmt::format("the network has an item {} that the VOSviewer map lacks. Give "
                      "a map and a network that were saved together.",
                      excerpt(id)));
    });
  }
}

void apply_thesaurus(InputRecords& records) {
  const auto correct = [&](const Spelling& spelling) -> std::optional<std::string_view> {
    const std::string shown = name_with_id(spelling);
    for (const FoldedName& folded :
         {fold_label(shown, NameStyle::natural), fold_label(spelling.name, spelling.style)}) {
      for (const std::string& key : {folded.key, folded.alternative}) {
        const auto replacement = key.empty() ? std::nullopt : records.thesaurus.replacement(key);
        if (!replacement) continue;
        if (*replacement != shown) records.corrections.emplace(shown, *replacement);
        return replacement;
      }
    }
    return std::nullopt;
  };
  PaperStore& store = records.papers;
  std::vector<std::uint32_t> corrected(store.spelling_count());
  std::set<std::string, std::less<>> ids;
  for (std::uint32_t s = 0; s < corrected.size(); ++s) {
    if (!store.spelling(s).id.empty()) ids.emplace(store.spelling(s).id);
  }
  for (std::uint32_t s = 0; s < corrected.size(); ++s) {
    const Spelling old = store.spelling(s);
    const auto replacement = correct(old);
    // The old id goes, or it would keep apart what the user wants joined.
    Spelling spelling = split_name_and_id(replacement.value_or(""));
    if (!ids.contains(spelling.id) && (old.id.empty() || !looks_like_id(spelling.id)))
      spelling = {replacement.value_or("")};
    spelling.style = old.style == NameStyle::unique ? NameStyle::natural : old.style;
    if (old.id_source == IdSource::orcid && !plain_orcid(spelling.id).empty())
      spelling.id_source = IdSource::orcid;
    if (spelling.name.empty()) spelling = {old.name, {}, NameStyle::group};
    if (replacement)
      records.whole_names.push_back(
          fold_name(without_qualifier(spelling.name), spelling.style).key);
    corrected[s] = replacement ? store.intern(spelling) : s;
  }
  for (std::uint32_t& s : store.mentions) s = corrected[s];
  for (std::uint32_t& s : store.isolates) s = corrected[s];
  const auto relabel = [&](std::string_view name) { return correct({name}).value_or(name); };
  for (NetworkRecord& network : records.networks) rename_nodes(network, relabel);
  for (NodeAttributes& attributes : records.attributes) attributes.rename(relabel);
}

}  // namespace tiecast
