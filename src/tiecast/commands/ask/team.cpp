#include <nlohmann/json.hpp>

#include "tiecast/commands/ask/text_options.hpp"
#include "tiecast/commands/command.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/model_source.hpp"
#include "tiecast/commands/shared_options.hpp"
#include "tiecast/workflow/ask/teams.hpp"

namespace tiecast {
namespace {

Result run_team(Call& call) {
  const Values& values = call.values;
  const std::vector<std::string> with = values.texts("with");
  const TeamRules rules{.size = values.maybe<std::size_t>("size").value_or(
                            std::clamp<std::size_t>(with.size() + 1, 4, kLargestTeam)),
                        .teams = values.get<std::size_t>("teams"),
                        .institutions = values.maybe<std::size_t>("min-institutions").value_or(0),
                        .countries = values.maybe<std::size_t>("min-countries").value_or(0)};
  const TeamOptions options{text_question_of(call, Filtered::people), with, rules};
  check(options);
  TeamProposals proposals =
      propose_teams(model_of(call, kPersonFields), options, input_of(call), call.context);

  Result result{.remarks = proposals.gaps,
                .summary = [words = proposals.unknown_words, gaps = proposals.gaps] {
                  return Json{{"unknown_words", words}, {"gaps", to_json(gaps)}};
                }};
  result.add("members", std::move(proposals.members), kAllButJson | kJson);
  result.add("ties", std::move(proposals.ties), kWorkbook | kProgram | kJson);
  result.add("topics", std::move(proposals.topics), kWorkbook | kProgram | kJson);
  return result;
}

}  // namespace

Command team_command() {
  return {"team", "Propose teams that cover a text and are likely to work together", R"(
tiecast team savedrecs.txt --text-file call.txt
tiecast team savedrecs.txt --text-file call.txt --with "Ana Adler" --size 5 --min-countries 3
tiecast team --model field.tiecast --text "Ancient DNA and isotopes of cattle" -o teams.xlsx)",
          joined({text_options("A call, or any words on what the team is to do"),
                  {OptionSpec("with", takes::author(), "Someone who is in every team").repeated(),
                   {"size", takes::whole(2, kLargestTeam),
                    "The members of a team, with those who are given (4)"},
                   {"teams", takes::whole(1, 10), "How many different teams to propose", "3"},
                   {"min-institutions", takes::whole(1, kLargestTeam),
                    "Members come from N institutions or more"},
                   {"min-countries", takes::whole(1, kLargestTeam),
                    "Members come from N countries or more"},
                   table_output()},
                  model_options(),
                  filter_options(Filtered::people),
                  input_options(false)}),
          run_team};
}

}  // namespace tiecast
