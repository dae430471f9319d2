#include "tiecast/commands/ask/outsider.hpp"

#include <nlohmann/json.hpp>

#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/base/stopwatch.hpp"
#include "tiecast/commands/ask/text_options.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/model_source.hpp"
#include "tiecast/commands/shared_options.hpp"
#include "tiecast/formats/network_writer.hpp"
#include "tiecast/workflow/ask/outsider.hpp"

namespace tiecast {
namespace {

void refuse_what_needs_a_past(const Values& values) {
  for (const char* name :
       {"author", "pairs", "fading", "links", "method", "horizon", "report", "figures"}) {
    if (!values.given(name) || is_one_of(values.text(name), "new auto")) continue;
    throw UsageError(
        message("a text describes someone who is not in the data, and their list takes no {}.",
                option(name)));
  }
  if (network_format_of(values.text("output")))
    throw UsageError("a newcomer's list is a table. Write it as .csv, .tsv or .xlsx.");
  if (values.given("top") && values.given("per-author"))
    throw UsageError(message("give {} or {}, not both.", option("top"), option("per-author")));
  if (values.given("exclude-same") &&
      !(values.given("institution") &&
        is_one_of(ascii_lower(values.text("exclude-same")), "institution country"))) {
    throw UsageError(message("for a newcomer, {} takes institution or country, and needs {}.",
                             option("exclude-same"), option("institution")));
  }
}

}  // namespace

OptionSpecs outsider_options() {
  return group(
      "Newcomers",
      joined({text_options("The work of someone who is not in the data, such as their abstracts"),
              {OptionSpec("institution", takes::text(), "Where they work").shown_as("NAME"),
               OptionSpec("coauthor", takes::author(), "A co-author of theirs who is in the data")
                   .repeated(),
               OptionSpec("name", takes::text(), "What the list calls them", "newcomer")
                   .shown_as("NAME")}}));
}

bool asks_about_outsider(const Values& values) {
  return std::ranges::any_of(outsider_options(),
                             [&](const OptionSpec& spec) { return values.given(spec.name); });
}

Result predict_for_outsider(Call& call) {
  const Values& values = call.values;
  refuse_what_needs_a_past(values);
  const OutsiderOptions options{
      text_question_of(call, Filtered::lists), values.text("name"), values.text("institution"),
      values.texts("coauthor"),
      values.maybe<std::size_t>(values.given("top") ? "top" : "per-author")
          .value_or(kDefaultPerAuthor)};
  const Stopwatch clock;
  const FittedModel model = papers_of(call);
  const double read = clock.seconds();
  const auto write = [table = partners_for(model, options, input_of(call), call.context)](
                         TableSink& sink) { table.write("predictions", sink); };
  const Json summary{
      {"method", "auto"},
      {"seconds", {{"read", read}, {"fit", 0.0}, {"score", clock.seconds() - read}}}};
  return {.tables = {{write, kAllButJson | kJson}}, .summary = [summary] { return Json(summary); }};
}

}  // namespace tiecast
