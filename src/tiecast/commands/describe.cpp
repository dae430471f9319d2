#include "tiecast/workflow/describe.hpp"

#include <nlohmann/json.hpp>

#include "tiecast/commands/command.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/shared_options.hpp"
#include "tiecast/workflow/reports.hpp"

namespace tiecast {
namespace {

Result run_describe(Call& call) {
  const Dataset data = read_dataset(call, {}, Detail::names);
  const Description found =
      describe(data,
               {.hubs = call.values.get<std::size_t>("hubs"),
                .search_budget = call.values.get<std::uint64_t>("search-budget")},
               call.context);
  Result result{
      .summary = [found] { return to_json(found); },
      .report = [data, found](
                    const Context& context) { return description_report(data, found, context); }};
  result.add("statistics", long_table(found), kPipe);
  result.add("summary", summary_table(found), kAllButJson & ~kPipe);
  result.add("hubs", hub_table(found), kAllButJson & ~kPipe, "Hubs");
  for (const bool binned : {true, false}) {
    for (const Table& table : distribution_tables(found, binned)) {
      result.add(distribution_name(table), table, binned ? kTerminal : kWorkbook | kProgram);
    }
  }
  return result;
}

}  // namespace

Command describe_command() {
  return {
      "describe", "Show the size and shape of a network or a paper list", R"(
tiecast describe papers.csv
tiecast describe papers.csv --since 2015 --hubs 25
tiecast describe papers.csv --report network.html --figures figures
tiecast describe network.txt.gz --json)",
      joined({{{"hubs", takes::whole(0, 1e9), "List the N authors with the most co-authors", "10"},
               OptionSpec("search-budget", takes::whole(0, 1e18),
                          "Work on the diameter and the clique before they become bounds",
                          fmt::format("{:g}", static_cast<double>(kDefaultSearchBudget)))
                   .shown_as("STEPS"),
               table_output()},
              report_options({"degrees", "components", "team-sizes", "papers-by-year",
                              "team-size-by-year", "chord"}),
              input_options()}),
      run_describe};
}

}  // namespace tiecast
