#include "tiecast/input/input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/formats/formats.hpp"
#include "tiecast/formats/names.hpp"

#include "tiecast/base/scan.hpp"
#include "tiecast/input/matched_period.hpp"
#include "tiecast/input/renaming.hpp"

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

FieldSet fields_to_store(const InputOptions& options) {
  // Titles are the bulk of a file, and only merging and its report read them.
  const bool merges = !options.exact_names || !options.keep_duplicates || options.list_merges;
  FieldSet fields = options.fields |
                    (merges ? kMatchingFields
                            : FieldSet{PaperField::institutions, PaperField::other_institutions});
  if (options.unit == "country")
    fields = fields | FieldSet{PaperField::countries, PaperField::other_countries};
  // Where a source names no departments or countries, its addresses may.
  if (fields.meets({PaperField::departments, PaperField::countries, PaperField::other_countries}))
    fields = fields | FieldSet{PaperField::addresses, PaperField::other_countries};
  return fields;
}

std::optional<YearRange> years_within(const InputRecords& records, YearWindow window) {
  std::optional<YearRange> range;
  const auto widen = [&](const std::vector<std::int16_t>& years) {
    for (const int year : years) {
      if (year == kNoYear || !window.holds(year)) continue;
      range = {std::min(range ? range->first : year, year),
               std::max(range ? range->last : year, year)};
    }
  };
  widen(records.papers.years);
  for (const NetworkRecord& network : records.networks) widen(network.years);
  return range;
}

YearWindow window_of(const InputRecords& records) {
  return {records.options.since, records.options.until};
}

std::string files_of(const InputRecords& records) {
  const auto& files = records.options.files;
  return files.size() == 1 ? shown_path(files.front()) : "the input";
}

void require_years(const InputRecords& records, const Message& purpose) {
  const auto undated = [](const NetworkRecord& network) {
    return network.years.empty() && !network.links.empty();
  };
  if (years_within(records, {}) && std::ranges::none_of(records.networks, undated)) return;
  throw InputError(
      message("{} needs years, which {} lacks. Give papers with a column \"year\", or name that "
              "column with {}.",
              purpose, files_of(records), option("year-column")));
}

[[noreturn]] void fail_without_authors(const InputRecords& records, YearWindow window) {
  const auto all = years_within(records, {});
  if (window.bounded() && all && !years_within(records, window)) {
    throw InputError(
        fmt::format("no papers are left in the years asked for: {} runs from {} to {}.",
                    files_of(records), all->first, all->last));
  }
  if (records.options.unit != "author") {
    throw InputError(
        message("{} needs affiliations, and {} names no {}. Export them too, or name their column.",
                option("unit", records.options.unit), files_of(records), records.options.unit));
  }
  throw InputError(fmt::format("{} is empty: it holds no authors.", files_of(records)));
}

void note_dataset(const Dataset& data, const InputRecords& records, std::string_view lead,
                  const Context& context) {
  const std::string& unit = records.options.unit;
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
  if (records.papers.size() > 0 && !records.networks.empty()) {
    context.note("Papers that are read beside a network count only as links.");
  }
}

UnnumberedDataset training_dataset(MatchedPeriod& period, const InputRecords& records,
                                   YearWindow window) {
  UnnumberedDataset unnumbered = period.take_dataset();
  if (unnumbered.names.size() == 0) fail_without_authors(records, window);
  if (records.options.list_merges) records.options.list_merges(period.merges());
  return unnumbered;
}

Periods make_periods(const InputRecords& past, YearWindow past_years, const InputRecords& future,
                     YearWindow future_years, const Context& context) {
  MatchedPeriod training_period(past, past_years, nullptr, context);
  const std::uint32_t max_team = past.options.max_team;
  NumberedDataset training = number_dataset(training_dataset(training_period, past, past_years),
                                            past.nodes, max_team, context);
  add_attributes(past.attributes, training.data);
  note_dataset(training.data, past, "The training side has", context);
  training_period.report(context);

  MatchedPeriod test_period(future, future_years, &training_period, context);
  NumberedDataset test = number_dataset(test_period.take_dataset(), {}, max_team, context);
  note_dataset(test.data, future, "The test side has", context);
  test_period.report(context);

  std::vector<NodeId> training_id(test.id.size(), kNoNode);
  std::vector<bool> taken(training.data.author_count());
  for (NodeId u = 0; u < test.id.size(); ++u) {
    const NodeId known = test_period.training_names()[u];
    if (known == kNoNode) continue;
    training_id[test.id[u]] = training.id[known];
    taken[training.id[known]] = true;
  }
  // The nodes of networks, and isolates from --nodes, are known by their exact names.
  Interner names;
  std::optional<AuthorIndex> by_id;
  for (NodeId u = 0; u < taken.size(); ++u) names.intern(training.data.names[u]);
  for (NodeId u = 0; u < training_id.size(); ++u) {
    if (training_id[u] != kNoNode) continue;
    NodeId known = names.find(test.data.names[u]);
    // Networks that an earlier version wrote have the ids in their labels.
    if (known == kNoNode && !test.data.corpus &&
        looks_like_id(split_name_and_id(test.data.names[u]).id)) {
      if (!by_id) by_id.emplace(training.data);
      if (!training.data.people.ids.empty()) known = by_id->find(test.data.names[u]);
    }
    if (known == kNoNode || taken[known]) continue;
    training_id[u] = known;
    taken[known] = true;
  }
  return {std::move(training.data), std::move(test.data), std::move(training_id)};
}

}  // namespace

struct Input::Records : InputRecords {};

Input Input::read(const InputOptions& options, const Context& context) {
  check_input_options(options);
  auto records = std::make_shared<Records>();
  records->options = options;
  records->thesaurus = Thesaurus::read(options, context);
  records->nodes = read_node_rows(options, context);
  const ReadOptions how{options.format,           options.encoding,
                        options.two_mode,         options.columns,
                        options.author_separator, options.memory,
                        fields_to_store(options), !options.exact_names && options.unit == "author"};
  ParsedRecords parsed{how, context};
  for (const std::string& path : options.files) read_input(path, parsed);
  finish_reading(parsed, {options.exact_names, options.needs_links});
  apply_vosviewer_maps(parsed);
  apply_dblp_aliases(parsed);
  // Two lists both have a paper 1, even where they were joined into one file.
  records->settled = parsed.papers.size() > 0 && records->thesaurus.empty() &&
                     parsed.matched_papers.size() == parsed.papers.size();
  if (records->settled) {
    context.note(
        "Took names and papers as tiecast matched them. To match them again, remove the column "
        "\"matched by\".");
  }
  records->attributes = std::move(parsed.attributes);
  records->papers = std::move(parsed.papers);
  records->networks = std::move(parsed.networks);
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

Dataset Input::dataset(const Context& context) const {
  const InputRecords& records = *records_;
  MatchedPeriod period(records, window_of(records), nullptr, context);
  NumberedDataset all = number_dataset(training_dataset(period, records, window_of(records)),
                                       records.nodes, records.options.max_team, context);
  add_attributes(records.attributes, all.data);
  all.data.unit = records.options.unit;
  note_dataset(all.data, records, "Read", context);
  period.report(context);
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
