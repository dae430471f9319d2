// A filter is one row of filter_table(): its option, and what it does to the selection.

#include "tiecast/commands/filters.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tiecast/base/error.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/shared_options.hpp"
#include "tiecast/graph/careers.hpp"
#include "tiecast/graph/groups.hpp"
#include "tiecast/identity/institution_lookup.hpp"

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

/// Leaves only those for whom `keeps` holds on either side of a pair. False if nobody is left.
bool narrow_active(const Careers& careers, Selection& selection,
                   FunctionRef<bool(Careers::Span)> keeps) {
  selection.active.resize(careers.spans.size(), true);
  for (NodeId u = 0; u < careers.spans.size(); ++u)
    selection.active[u] = selection.active[u] && keeps(careers.spans[u]);
  return std::ranges::find(selection.active, true) != selection.active.end();
}

void keep_active(Call& call, const FittedModel& model, Selection& selection) {
  const Dataset data = model.data();
  const int year = call.values.get<int>("active-since");
  const Careers careers = careers_of(data);
  if (!careers.dated)
    throw InputError(message("{} needs papers with years.", option("active-since")));
  if (narrow_active(careers, selection, [&](Careers::Span span) { return span.last_year >= year; }))
    return;
  throw InputError(message("{} leaves nobody: the last paper is from {}.",
                           option("active-since", year), year_range(*data.corpus)->last));
}

void keep_productive(Call& call, const FittedModel& model, Selection& selection) {
  const auto least = call.values.get<std::uint32_t>("min-papers");
  const Careers careers = careers_of(model.data());
  if (careers.spans.empty())
    throw InputError(message("{} needs papers, and the input is a network.", option("min-papers")));
  if (!narrow_active(careers, selection, [&](Careers::Span span) { return span.papers >= least; }))
    throw InputError(message("{} leaves nobody.", option("min-papers", least)));
}

void part_groups(Call& call, const FittedModel& model, Selection& selection) {
  const std::string attribute = call.values.text("exclude-same");
  if (call.values.text("unit") != "author" && !call.values.given("nodes")) {
    throw UsageError(message("only people have affiliations, so with {}, {} needs a table from {}.",
                             option("unit"), option("exclude-same"), option("nodes")));
  }
  selection.groups = groups_by(model.data(), attribute).of_author;
}

/// Where the nodes are institutions or countries, each is its own.
Groups homes_of(const Dataset& data, std::string_view attribute) {
  if (data.unit != attribute) return groups_by(data, attribute);
  Groups groups;
  IdLists::Builder own;
  for (NodeId u = 0; u < data.author_count(); ++u)
    own.add(std::array{groups.names.intern(data.names[u])});
  groups.of_author = std::move(own).build();
  return groups;
}

/// Each option narrows the home that the others have left.
void narrow_home(Call& call, const FittedModel& model, Selection& selection, const char* name,
                 std::string_view attribute) {
  const Groups groups = homes_of(model.data(), attribute);
  std::vector<bool> ours(groups.names.size());
  std::vector<std::string> names;
  for (const std::string& typed : call.values.texts(name)) {
    for (const std::uint32_t group : find_institution(typed, groups.names)) {
      if (!ours[group]) names.emplace_back(groups.names[group]);
      ours[group] = true;
    }
  }
  selection.home.resize(groups.of_author.size(), true);
  for (NodeId u = 0; u < selection.home.size(); ++u)
    selection.home[u] =
        selection.home[u] &&
        std::ranges::any_of(groups.of_author[u], [&](std::uint32_t group) { return ours[group]; });
  call.context.note(fmt::format("Home is {}, with {}.", listed(names),
                                counted(std::ranges::count(selection.home, true), "author")));
}

void keep_home(Call& call, const FittedModel& model, Selection& selection) {
  narrow_home(call, model, selection, "home", "institution");
}

void keep_home_department(Call& call, const FittedModel& model, Selection& selection) {
  narrow_home(call, model, selection, "home-department", "department");
}

void keep_home_country(Call& call, const FittedModel& model, Selection& selection) {
  narrow_home(call, model, selection, "home-country", "country");
}

void limit_appearances(Call& call, const FittedModel& /*model*/, Selection& selection) {
  selection.at_most = call.values.get<std::size_t>("at-most");
}

struct FilterOption {
  OptionSpec spec;
  void (*apply)(Call&, const FittedModel&, Selection&);
};

std::vector<FilterOption> filter_table(Filtered what) {
  const bool people = what == Filtered::people || what == Filtered::lists_of_people;
  const Message groups =
      message("one institution, department, country or group of the {} table", option("nodes"));
  const Message apart =
      what == Filtered::people ? "No two members within " + groups
      : people ? message("Nobody within {} with those of {}", groups, option("conflicts-with"))
               : "No pairs within " + groups;
  std::vector<FilterOption> table{
      {{"targets", takes::input(OptionType::authors), "Suggest only the authors listed here"},
       keep_targets},
      {OptionSpec("active-since", takes::whole(0, 9999),
                  "Only authors with a paper in this year or later")
           .shown_as("YEAR"),
       keep_active},
      {OptionSpec("exclude-same", takes::text(), apart).shown_as("COLUMN"), part_groups},
      {OptionSpec("home", takes::text(),
                  people ? "Only people at this institution"
                         : "Only pairs with someone at this institution")
           .shown_as("INSTITUTION")
           .repeated(),
       keep_home},
      {OptionSpec(
           "home-department", takes::text(),
           fmt::format("Only {} in this department", people ? "people" : "pairs with someone"))
           .shown_as("DEPARTMENT")
           .repeated(),
       keep_home_department},
      {OptionSpec("home-country", takes::text(),
                  fmt::format("Only {} in this country", people ? "people" : "pairs with someone"))
           .shown_as("COUNTRY")
           .repeated(),
       keep_home_country},
      {{"min-papers", takes::whole(1, 1e9), "Only authors with N papers or more"},
       keep_productive}};
  if (what == Filtered::lists || what == Filtered::lists_of_people) {
    table.push_back({{"at-most", takes::whole(1, 1e9), "Nobody is suggested more than N times"},
                     limit_appearances});
  }
  return table;
}

}  // namespace

OptionSpecs filter_options(Filtered what) {
  OptionSpecs options;
  for (const FilterOption& filter : filter_table(what)) options.push_back(filter.spec);
  return group("Filters", options);
}

FieldSet fields_of_filters(const Call& call) {
  const auto field_for = [&](const char* name, PaperField field) {
    return call.values.given(name) ? FieldSet{field} : FieldSet();
  };
  return fields_for_attributes(call.values.given("exclude-same") ? call.values.text("exclude-same")
                                                                 : "") |
         field_for("home", PaperField::institutions) |
         field_for("home-department", PaperField::departments) |
         field_for("home-country", PaperField::countries);
}

std::vector<Filter> filters_of(Call& call, Filtered what) {
  std::vector<Filter> filters;
  for (const FilterOption& filter : filter_table(what)) {
    if (!call.values.given(filter.spec.name)) continue;
    filters.emplace_back([&call, apply = filter.apply](const FittedModel& model, Selection& into) {
      apply(call, model, into);
    });
  }
  return filters;
}

}  // namespace tiecast
