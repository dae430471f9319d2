#include "tiecast/workflow/institutions.hpp"

#include <nlohmann/json.hpp>

#include "tiecast/commands/command.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/model_source.hpp"
#include "tiecast/commands/shared_options.hpp"

namespace tiecast {
namespace {

Result run_institutions(Call& call) {
  const Dataset data = data_of(call, kInstitutionFields);
  const bool doubts = call.values.flag("doubts");
  const Table table = doubts ? institution_doubts(data, call.context) : institution_table(data);
  if (!data.corpus || (*data.corpus)[PaperField::institutions].empty()) {
    call.context.note("The input names no institution. Export the papers with their addresses.");
  } else if (doubts) {
    call.context.note(table.rows.empty()
                          ? "There are no close calls."
                          : message("Write yes or no under \"same\", and give the table with {}.",
                                    option("thesaurus")));
  }
  const auto write = [table, doubts](TableSink& sink) {
    table.write(doubts ? "doubts" : "institutions", sink);
  };
  return {.tables = {{write, kAllButJson | kJson}},
          .summary = [rows = table.rows.size()] { return Json{{"rows", rows}}; }};
}

}  // namespace

Command institutions_command() {
  return {"institutions", "List the authors' institutions, or the names that may be one", R"(
tiecast institutions savedrecs.txt -o institutions.xlsx
tiecast institutions savedrecs.txt --doubts -o doubts.xlsx
tiecast predict savedrecs.txt --thesaurus doubts.xlsx)",
          joined({{{"doubts", takes::nothing(),
                    "List the names that may be one institution, to be marked as a thesaurus"},
                   saved_model_option(),
                   table_output("Write the table here: .csv, .tsv or .xlsx")},
                  input_options(false)}),
          run_institutions};
}

}  // namespace tiecast
