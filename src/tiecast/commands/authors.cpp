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

Result list_coauthors(const Dataset& data, Call& call) {
  const AuthorIndex index(data, call.attached.exact_lookup);
  const NodeId author = index.require(call.values.text("coauthors-of"));
  const int since = call.values.maybe<int>("coauthors-since").value_or(kNoYear);
  if (since != kNoYear && !data.dated())
    throw InputError(message("{} needs papers with years.", option("coauthors-since")));
  std::set<NodeId> others;
  std::ranges::copy(index.find_possible(call.values.text("coauthors-of")),
                    std::inserter(others, others.end()));
  if (!data.people.lookalikes.empty())
    std::ranges::copy(data.people.lookalikes[author], std::inserter(others, others.end()));
  others.erase(author);
  for (const NodeId other : others) {
    call.context.note(fmt::format("{} may be the same person, and their co-authors are not listed.",
                                  data.names[other]));
  }
  const auto write = [data, author, since](TableSink& sink) {
    write_coauthors(data, author, since, sink);
  };
  return {.tables = {{write, kAllButJson | kJson}},
          .summary = [name = std::string(data.names[author])] { return Json{{"author", name}}; }};
}

Result run_authors(Call& call) {
  const bool of_one = call.values.given("coauthors-of");
  if (of_one && call.values.flag("doubts"))
    throw UsageError(message("give {} or {}, not both.", option("doubts"), option("coauthors-of")));
  if (!of_one && call.values.given("coauthors-since"))
    throw UsageError(
        message("{} needs a person from {}.", option("coauthors-since"), option("coauthors-of")));
  const Dataset data = data_of(call, kAuthorTableFields);
  if (!data.corpus) {
    throw InputError(
        message("{} needs papers, and the input is a network. {} lists a network's hubs.",
                command("authors"), command("describe")));
  }
  if (of_one) return list_coauthors(data, call);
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
tiecast authors savedrecs.txt --coauthors-of "Ana Adler" --coauthors-since 2022
tiecast authors --model field.tiecast)",
          joined({{{"doubts", takes::nothing(),
                    "List the names that may be one person, to be marked as a thesaurus"},
                   {"coauthors-of", takes::author(),
                    "List this person's co-authors, as a funder's form asks"},
                   OptionSpec("coauthors-since", takes::whole(0, 9999),
                              "Only those of this year or later")
                       .shown_as("YEAR"),
                   saved_model_option(),
                   table_output("Write the table here: .csv, .tsv or .xlsx")},
                  input_options(false)}),
          run_authors};
}

}  // namespace tiecast
