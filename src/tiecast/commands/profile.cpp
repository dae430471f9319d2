#include "tiecast/workflow/profile.hpp"

#include <nlohmann/json.hpp>

#include "tiecast/commands/command.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/model_source.hpp"
#include "tiecast/commands/shared_options.hpp"

namespace tiecast {
namespace {

Result run_profile(Call& call) {
  const FittedModel model = papers_of(call, kProfileFields);
  const Dataset data = model.data();
  const NodeId author = model.author(call.values.text("author"), call.attached.exact_lookup);
  Result result{
      .summary = [name = std::string(data.names[author])] { return Json{{"author", name}}; }};
  result.add("papers", paper_table(data, author), kAllButJson | kJson, "Papers");
  result.add("coauthors", neighbor_table(data, author), kAllButJson | kJson, "Co-authors");
  return result;
}

}  // namespace

Command profile_command() {
  return {"profile", "List one author's papers and co-authors", R"(
tiecast profile savedrecs.txt --author "Ana Adler"
tiecast profile savedrecs.txt --unit institution --author "University of Oslo" -o partners.xlsx)",
          joined({{OptionSpec("author", takes::author(), "Whose they are").required(),
                   saved_model_option(), table_output()},
                  input_options(false)}),
          run_profile};
}

}  // namespace tiecast
