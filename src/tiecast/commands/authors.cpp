#include "tiecast/workflow/authors.hpp"

#include <nlohmann/json.hpp>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/commands/command.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/model_source.hpp"
#include "tiecast/commands/shared_options.hpp"

namespace tiecast {
namespace {

Result run_authors(Call& call) {
  const Dataset data = data_of(call, kAuthorTableFields);
  if (!data.corpus) {
    throw InputError(
        message("{} needs papers, and the input is a network. {} lists a network's hubs.",
                command("authors"), command("describe")));
  }
  const bool doubts = call.values.flag("doubts");
  const std::size_t count = data.people.doubts.size();
  if (doubts && count == 0) {
    call.context.note("There are no close calls.");
  } else if (doubts) {
    call.context.note(message("Write yes or no under \"same\", and give the table with {}.",
                              option("thesaurus")));
  } else if (count > 0) {
    call.context.note(message("{} lists {}.", option("doubts"), counted(count, "close call")));
  }
  const auto write = [data, doubts, &call](TableSink& sink) {
    (doubts ? write_doubts : write_authors)(data, sink, call.context);
  };
  return {.tables = {{write, kAllButJson | kJson}},
          .summary = [people = data.author_count(), count] {
            return Json{{"people", people}, {"close_calls", count}};
          }};
}

}  // namespace

Command authors_command() {
  return {"authors", "List who is who, or the close calls", R"(
tiecast authors savedrecs.txt -o authors.xlsx
tiecast authors savedrecs.txt --doubts -o doubts.xlsx
tiecast authors savedrecs.txt --thesaurus doubts.xlsx
tiecast authors --model field.tiecast)",
          joined({{{"doubts", takes::nothing(),
                    "List the names that may be one person, to be marked as a thesaurus"},
                   saved_model_option(),
                   table_output("Write the table here: .csv, .tsv or .xlsx")},
                  input_options(false)}),
          run_authors};
}

}  // namespace tiecast
