// A filter is one row of filter_table(): its option, and what it does to the selection.

#include "tiecast/commands/filters.hpp"

#include <algorithm>

#include "tiecast/base/error.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/shared_options.hpp"
#include "tiecast/graph/groups.hpp"

namespace tiecast {
namespace {

void keep_targets(Call& call, const FittedModel& model, Selection& selection) {
  const InputOptions input = input_of(call);
  selection.targets.resize(model.data().author_count());
  for (const NodeId author : read_author_list(
           call.values.text("targets"), model.authors(input.exact_lookup), input, call.context)) {
    selection.targets[author] = true;
  }
}

void keep_active(Call& call, const FittedModel& model, Selection& selection) {
  const Dataset data = model.data();
  const int year = call.values.get<int>("active-since");
  if (!data.dated())
    throw InputError(message("{} needs papers with years.", option("active-since")));
  selection.active.resize(data.author_count());
  for (PaperId paper = 0; paper < data.corpus->paper_count(); ++paper) {
    if (data.corpus->years[paper] < year) continue;
    for (const NodeId author : data.corpus->teams[paper]) selection.active[author] = true;
  }
  if (std::ranges::find(selection.active, true) != selection.active.end()) return;
  throw InputError(message("{} leaves nobody: the last paper is from {}.",
                           option("active-since", year), year_range(*data.corpus)->last));
}

void part_groups(Call& call, const FittedModel& model, Selection& selection) {
  selection.groups = groups_by(model.data(), call.values.text("exclude-same"));
}

struct FilterOption {
  OptionSpec spec;
  void (*apply)(Call&, const FittedModel&, Selection&);
};

std::vector<FilterOption> filter_table() {
  return {{{"targets", takes::input(OptionType::authors), "Suggest only the authors listed here"},
           keep_targets},
          {OptionSpec("active-since", takes::whole(0, 9999),
                      "Only authors with a paper in this year or later")
               .shown_as("YEAR"),
           keep_active},
          {OptionSpec("exclude-same", takes::text(),
                      message("No pairs within one institution, country or group of the {} table",
                              option("nodes")))
               .shown_as("COLUMN"),
           part_groups}};
}

}  // namespace

OptionSpecs filter_options() {
  OptionSpecs options;
  for (const FilterOption& filter : filter_table()) options.push_back(filter.spec);
  return group("Filters", options);
}

std::vector<Filter> filters_of(Call& call) {
  std::vector<Filter> filters;
  for (const FilterOption& filter : filter_table()) {
    if (!call.values.given(filter.spec.name)) continue;
    filters.emplace_back([&call, apply = filter.apply](const FittedModel& model, Selection& into) {
      apply(call, model, into);
    });
  }
  return filters;
}

}  // namespace tiecast
