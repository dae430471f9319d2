#include "tiecast/workflow/describe.hpp"

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/evaluate.hpp"
#include "cli/report_options.hpp"
#include "tiecast/workflow/reports.hpp"

namespace tiecast::cli {
namespace {

class DescribeCommand : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"describe", "Show the size and shape of a network or a paper list", R"(
tiecast describe papers.csv
tiecast describe papers.csv --since 2015 --hubs 25
tiecast describe papers.csv --report network.html --figures figures
tiecast describe network.txt.gz --json)"};
  }

  void declare(Arguments& arguments) override {
    arguments.number("--hubs", "N", options_.hubs, 0, 1e9,
                     "List the N authors with the most co-authors (10)");
    arguments.number("--search-budget", "STEPS", options_.search_budget, 0, 1e18,
                     "Work on the diameter and the clique before they become bounds (2e9)");
    reports_.declare(arguments);
    declare_input(arguments, options_.input);
  }

  [[nodiscard]] FilePlan files() const override {
    return with_input({.outputs = {reports_.page}}, options_.input);
  }

  void run(Console& console) override {
    Reporter reporter(reports_, console, *this, options_.input);
    const Context& context = reporter.context();
    const Dataset data = Input::read(options_.input, context).dataset(context);
    const Description description = describe(data, options_, context);
    if (reports_.wanted()) reporter.write(description_report(data, description, context));
    if (console.json()) return console.print(to_json(description));
    if (!console.interactive()) return console.print(long_table(description));
    console.print(summary_table(description));
    print_section(console, "Hubs", hub_table(description));
    for (const Table& table : distribution_tables(description, true)) {
      print_section(console, "", table);
    }
  }

 private:
  DescribeOptions options_;
  ReportOptions reports_;
};

}  // namespace

std::unique_ptr<Command> describe_command() {
  return std::make_unique<DescribeCommand>();
}

}  // namespace tiecast::cli
