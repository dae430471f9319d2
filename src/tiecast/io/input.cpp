#include "tiecast/io/input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/io/authors/names.hpp"
#include "tiecast/io/authors/orcids.hpp"
#include "tiecast/io/bibliography/readers.hpp"
#include "tiecast/io/formats.hpp"
#include "tiecast/io/memory.hpp"

#include "tiecast/base/scan.hpp"
#include "tiecast/io/side.hpp"

namespace tiecast {
namespace {

void check_input_options(const InputOptions& options) {
  if (options.files.empty()) throw UsageError("give at least one file to read.");
  if (!is_one_of(options.unit, "author institution country")) {
    throw UsageError(
        message("{} is author, institution or country, not \"{}\".", option("unit"), options.unit));
  }
  if (options.since && options.until && *options.since > *options.until) {
    throw UsageError(message("{} is after {}.", option("since", *options.since),
                             option("until", *options.until)));
  }
}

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

void apply_vosviewer_maps(Reading& reading) {
  for (NetworkRecord& network : reading.networks) {
    if (!network.bare_ids || reading.map_names.empty()) continue;
    rename_nodes(network, [&](std::string_view id) -> std::string_view {
      const std::uint32_t item = reading.map_ids.find(id);
      if (item != Interner::kAbsent) return reading.map_names[item];
      throw InputError(
          fmt::format("the network has an item {} that the VOSviewer map lacks. Give "
                      "a map and a network that were saved together.",
                      excerpt(id)));
    });
  }
}

void apply_thesaurus(Sources& sources) {
  const auto correct = [&](const Spelling& spelling) -> std::optional<std::string_view> {
    const std::string shown = name_with_id(spelling);
    for (const FoldedName& folded :
         {fold_label(shown, NameStyle::natural), fold_label(spelling.name, spelling.style)}) {
      for (const std::string& key : {folded.key, folded.alternative}) {
        const auto replacement = key.empty() ? std::nullopt : sources.thesaurus.replacement(key);
        if (!replacement) continue;
        if (*replacement != shown) sources.corrections.emplace(shown, *replacement);
        return replacement;
      }
    }
    return std::nullopt;
  };
  PaperStore& store = sources.papers;
  std::vector<std::uint32_t> corrected(store.spelling_count());
  for (std::uint32_t s = 0; s < corrected.size(); ++s) {
    const Spelling old = store.spelling(s);
    const auto replacement = correct(old);
    // The old id goes, or it would keep apart what the user wants joined.
    Spelling spelling = old.id.empty() ? Spelling{replacement.value_or("")}
                                       : split_name_and_id(replacement.value_or(""));
    spelling.style = old.style == NameStyle::unique ? NameStyle::natural : old.style;
    if (old.id_source == IdSource::orcid && !plain_orcid(spelling.id).empty())
      spelling.id_source = IdSource::orcid;
    if (spelling.name.empty()) spelling = {old.name, {}, NameStyle::group};
    corrected[s] = replacement ? store.intern(spelling) : s;
  }
  for (std::uint32_t& s : store.mentions) s = corrected[s];
  for (std::uint32_t& s : store.isolates) s = corrected[s];
  const auto relabel = [&](std::string_view name) { return correct({name}).value_or(name); };
  for (NetworkRecord& network : sources.networks) rename_nodes(network, relabel);
  for (NodeAttributes& attributes : sources.attributes) attributes.rename(relabel);
}

std::optional<YearRange> years_within(const Sources& sources, YearWindow window) {
  std::optional<YearRange> range;
  const auto widen = [&](const std::vector<std::int16_t>& years) {
    for (const int year : years) {
      if (year == kNoYear || !window.holds(year)) continue;
      range = {std::min(range ? range->first : year, year),
               std::max(range ? range->last : year, year)};
    }
  };
  widen(sources.papers.years);
  for (const NetworkRecord& network : sources.networks) widen(network.years);
  return range;
}

YearWindow window_of(const Sources& sources) {
  return {sources.options.since, sources.options.until};
}

std::string files_of(const Sources& sources) {
  const auto& files = sources.options.files;
  return files.size() == 1 ? shown_path(files.front()) : "the input";
}

void require_years(const Sources& sources, const Message& purpose) {
  const auto undated = [](const NetworkRecord& network) {
    return network.years.empty() && !network.links.empty();
  };
  if (years_within(sources, {}) && std::ranges::none_of(sources.networks, undated)) return;
  throw InputError(
      message("{} needs years, which {} lacks. Give papers with a column \"year\", or name that "
              "column with {}.",
              purpose, files_of(sources), option("year-column")));
}

[[noreturn]] void fail_without_authors(const Sources& sources, YearWindow window) {
  const auto all = years_within(sources, {});
  if (window.bounded() && all && !years_within(sources, window)) {
    throw InputError(
        fmt::format("no papers are left in the years asked for: {} runs from {} to {}.",
                    files_of(sources), all->first, all->last));
  }
  if (sources.options.unit != "author") {
    throw InputError(
        message("{} needs affiliations, and {} names no {}. Export them too, or name their column.",
                option("unit", sources.options.unit), files_of(sources), sources.options.unit));
  }
  throw InputError(fmt::format("{} is empty: it holds no authors.", files_of(sources)));
}

void note_dataset(const Dataset& data, const Sources& sources, std::string_view lead,
                  const Context& context) {
  const std::string& unit = sources.options.unit;
  const auto units = [&](std::uint64_t count) {
    return counted(count, unit, unit == "country" ? "countries" : "");
  };
  std::vector<std::string> parts = {units(data.author_count()),
                                    counted(data.graph.link_count(), "link")};
  if (data.corpus) {
    parts.insert(parts.begin(), counted(data.corpus->paper_count(), "paper"));
    if (const auto years = year_range(*data.corpus)) {
      parts[0] += years->first == years->last
                      ? fmt::format(" ({})", years->first)
                      : fmt::format(" ({} to {})", years->first, years->last);
    }
  }
  context.note(fmt::format("{} {}.", lead, listed(parts)));
  if (!data.large_teams.empty()) {
    context.note(message("No links come from {} with more than {} ({}).",
                         counted(data.large_teams.size(), "paper"), units(data.max_team),
                         option("max-team")));
  }
  if (sources.papers.size() > 0 && !sources.networks.empty()) {
    context.note("Papers that are read beside a network count only as links.");
  }
}

Draft draft_of_training(Side& side, const Sources& sources, YearWindow window) {
  Draft draft = side.take_draft();
  if (draft.names.size() == 0) fail_without_authors(sources, window);
  if (sources.options.list_merges) sources.options.list_merges(side.merges());
  return draft;
}

Periods make_periods(const Sources& past, YearWindow past_years, const Sources& future,
                     YearWindow future_years, const Context& context) {
  Side training_side(past, past_years, nullptr, context);
  const std::uint32_t max_team = past.options.max_team;
  Numbered training =
      finish(draft_of_training(training_side, past, past_years), past.nodes, max_team, context);
  add_attributes(past.attributes, training.data);
  note_dataset(training.data, past, "The training side has", context);
  training_side.report(context);

  Side test_side(future, future_years, &training_side, context);
  Numbered test = finish(test_side.take_draft(), {}, max_team, context);
  note_dataset(test.data, future, "The test side has", context);
  test_side.report(context);

  std::vector<NodeId> training_id(test.id.size(), kNoNode);
  std::vector<bool> taken(training.data.author_count());
  for (NodeId u = 0; u < test.id.size(); ++u) {
    const NodeId known = test_side.training_names()[u];
    if (known == kNoNode) continue;
    training_id[test.id[u]] = training.id[known];
    taken[training.id[known]] = true;
  }
  // The nodes of networks, and isolates from --nodes, are known by their exact names.
  Interner names;
  for (NodeId u = 0; u < taken.size(); ++u) names.intern(training.data.names[u]);
  for (NodeId u = 0; u < training_id.size(); ++u) {
    if (training_id[u] != kNoNode) continue;
    const NodeId known = names.find(test.data.names[u]);
    if (known != kNoNode && !taken[known]) training_id[u] = known;
  }
  return {std::move(training.data), std::move(test.data), std::move(training_id)};
}

}  // namespace

struct Input::Records : Sources {};

Input Input::read(const InputOptions& options, const Context& context) {
  check_input_options(options);
  auto records = std::make_shared<Records>();
  records->options = options;
  records->thesaurus = Thesaurus::read(options, context);
  records->nodes = read_node_rows(options, context);
  Reading reading{options, context};
  for (const std::string& path : options.files) {
    if (read_from_memory(path, reading)) continue;
    for_each_text(path, options.encoding, context,
                  [&](TextSource& source) { read_text(source, reading); });
  }
  reading.papers.flush();
  apply_vosviewer_maps(reading);
  apply_dblp_aliases(reading);
  // Two lists both have a paper 1, even where they were joined into one file.
  records->settled = reading.papers.size() > 0 && records->thesaurus.empty() &&
                     reading.matched_papers.size() == reading.papers.size();
  if (records->settled) {
    context.note(
        "Took names and papers as tiecast matched them. To match them again, remove the column "
        "\"matched by\".");
  }
  records->attributes = std::move(reading.attributes);
  records->papers = std::move(reading.papers);
  records->networks = std::move(reading.networks);
  if (!records->thesaurus.empty()) apply_thesaurus(*records);
  if (window_of(*records).bounded())
    require_years(*records, option(options.since ? "since" : "until"));
  if (options.unit != "author" && !records->networks.empty()) fail_without_authors(*records, {});
  Input input;
  input.records_ = std::move(records);
  return input;
}

std::optional<YearRange> Input::years() const {
  return years_within(*records_, window_of(*records_));
}

Dataset Input::dataset(const Context& context, OtherAffiliations* other) const {
  const Sources& sources = *records_;
  Side side(sources, window_of(sources), nullptr, context);
  Numbered all = finish(draft_of_training(side, sources, window_of(sources)), sources.nodes,
                        sources.options.max_team, context);
  add_attributes(sources.attributes, all.data);
  note_dataset(all.data, sources, "Read", context);
  side.report(context);
  if (other != nullptr) *other = std::move(all.other);
  return std::move(all.data);
}

Periods Input::split_by_year(int year, int horizon, const Context& context) const {
  require_years(*records_, "a split by year");
  const YearWindow all = window_of(*records_);
  const int last = year + std::min(horizon, 1 << 16);
  return make_periods(*records_, {all.since, std::min(year, all.until.value_or(year))}, *records_,
                      {year + 1, std::min(last, all.until.value_or(last))}, context);
}

Periods Input::split_against(const Input& test, const Context& context) const {
  return make_periods(*records_, window_of(*records_), *test.records_, window_of(*test.records_),
                      context);
}

}  // namespace tiecast
