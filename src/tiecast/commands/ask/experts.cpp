#include "tiecast/workflow/ask/experts.hpp"

#include <nlohmann/json.hpp>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/commands/ask/text_options.hpp"
#include "tiecast/commands/command.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/model_source.hpp"
#include "tiecast/commands/shared_options.hpp"
#include "tiecast/text/vocabulary.hpp"

namespace tiecast {
namespace {

/// All of a few conflicts. Of many, only those who would have been listed, with a note.
Table conflicts_to_read(const ExpertLists& lists, const Context& context) {
  constexpr std::size_t kFew = 25;
  Table table = lists.conflicts();
  if (table.rows.size() <= kFew) return table;
  std::erase_if(table.rows,
                [](const auto& cells) { return std::holds_alternative<std::monostate>(cells[1]); });
  context.note(
      message("Of those set aside, {} would have been listed. A workbook from {} has them all.",
              table.rows.size(), option("output", "experts.xlsx")));
  return table;
}

Result run_experts(Call& call) {
  const Values& values = call.values;
  const ExpertOptions options{text_question_of(call, Filtered::lists_of_people),
                              values.get<std::size_t>("top"), values.texts("conflicts-with"),
                              values.texts("conflicts-at"), values.get<int>("conflict-years")};
  const bool checked = values.given("conflicts-with") || values.given("conflicts-at");
  for (const char* name : {"exclude-same", "conflict-years"}) {
    if (values.given(name) && !values.given("conflicts-with"))
      throw UsageError(message("{} is about the people of {}, so name them too.", option(name),
                               option("conflicts-with")));
  }
  const auto lists = std::make_shared<ExpertLists>(papers_of(call, kConflictFields), options,
                                                   input_of(call), call.context);

  // Where the output holds one table, the conflicts go into the notes.
  const bool in_workbook = content_extension(values.text("output")) == ".xlsx";
  const bool noted = checked && (values.given("output") ? !in_workbook : call.reader == kPipe);
  const bool with_query =
      call.reader != kTerminal || values.given("output") || options.texts.size() > 1;
  const auto write_experts = [lists, noted, with_query, &call](TableSink& sink) {
    lists->write(sink, with_query);
    if (!noted) return;
    for (const auto& cells : conflicts_to_read(*lists, call.context).rows)
      call.context.note(fmt::format("Set aside {}: {}.", std::get<std::string>(cells.front()),
                                    std::get<std::string>(cells.back())));
  };
  Result result{.tables = {{write_experts, kAllButJson | kJson}},
                .summary = [count = options.texts.size()] { return Json{{"queries", count}}; }};
  if (!checked) return result;
  result.tables.push_back(
      {[lists](TableSink& sink) { lists->conflicts().write("conflicts", sink); },
       kWorkbook | kProgram | kJson});
  result.tables.push_back({[lists, &call](TableSink& sink) {
                             conflicts_to_read(*lists, call.context).write("conflicts", sink);
                           },
                           kTerminal, "Set aside, with the place that each would have had"});
  return result;
}

}  // namespace

Command experts_command() {
  return {
      "experts", "Find the people who know most about a text", R"(
tiecast experts savedrecs.txt --text "Ancient DNA and the spread of farming"
tiecast experts savedrecs.txt --text-file call.txt --home "Univ Oslo" --active-since 2022
tiecast experts savedrecs.txt --text-file manuscript.txt --conflicts-with "Ana Adler"
tiecast experts --model field.tiecast --queries submissions.csv --at-most 5 -o reviewers.xlsx)",
      joined(
          {text_options("A call, a manuscript or any words. Each one gets its own list"),
           {{"queries", takes::input(OptionType::texts),
             "A table of texts, with the columns query and text"},
            OptionSpec("top", takes::whole(1, 1e6), "The K best for each text", "10").shown_as("K"),
            OptionSpec("conflicts-with", takes::author(),
                       "Set aside this person, their recent co-authors and their colleagues")
                .repeated(),
            OptionSpec("conflicts-at", takes::text(), "Set aside the people of this institution")
                .shown_as("INSTITUTION")
                .repeated(),
            {"conflict-years", takes::whole(1, 200),
             "A joint paper in the data's last N years is a conflict", "4"},
            saved_model_option(),
            table_output()},
           filter_options(Filtered::lists_of_people),
           input_options(false)}),
      run_experts};
}

}  // namespace tiecast
