#include "tiecast/workflow/generate.hpp"

#include <nlohmann/json.hpp>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/commands/command.hpp"
#include "tiecast/commands/shared_options.hpp"

namespace tiecast {
namespace {

Result run_generate(Call& call) {
  if (call.reader == kJson && !call.values.given("output")) {
    throw UsageError(message("{} prints a summary, so the papers need a file: add {}.",
                             option("json"), option("output")));
  }
  const auto list = std::make_shared<GeneratedList>();
  const auto write = [list, &call](TableSink& sink) {
    *list = generate_papers(call.values.get<std::uint64_t>("papers"), sink, call.context,
                            call.values.flag("example"));
    if (call.reader == kProgram) return;
    call.context.note(fmt::format("Invented {} by {}.", counted(list->papers, "paper"),
                                  counted(list->authors, "author")));
  };
  return {.tables = {{write}}, .summary = [list, path = call.values.text("output")] {
            return Json{{"papers", list->papers}, {"authors", list->authors}, {"output", path}};
          }};
}

}  // namespace

Command generate_command() {
  return {"generate",
          "Write the paper list of an invented research field",
          R"(
tiecast generate --papers 20000 -o papers.csv
tiecast generate --papers 1000000 --seed 2 -o large.csv.zst)",
          {{"papers", takes::whole(1, 1e8), "How many papers", "20000"},
           {"example", takes::nothing(),
            "With real words, keywords and affiliations, as the app's example has"},
           table_output("Write the papers here: .csv, .tsv or .xlsx")},
          run_generate};
}

}  // namespace tiecast
