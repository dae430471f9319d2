#include "cli/parser.hpp"

#include <CLI/CLI.hpp>

#include "app/command.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"

namespace tiecast::cli {
namespace {

constexpr std::size_t kHelpWidth = 70;

std::string help_of(const OptionSpec& spec) {
  const std::string help = spec.help.text() + (spec.many && !spec.unnamed ? "; repeatable" : "") +
                           (spec.default_value.empty() ? "" : " (" + spec.default_value + ")");
  std::string lines;
  for (std::size_t used = 0; const std::string_view word : split_at(help, ' ')) {
    const bool wraps = used + word.size() > kHelpWidth;
    lines.append(lines.empty() ? "" : wraps ? "\n" : " ").append(word);
    used = (wraps ? 0 : used) + word.size() + 1;
  }
  return lines;
}

void declare(CLI::App& parser, const OptionSpec& spec, Arguments& arguments) {
  const std::string names =
      (spec.letter != 0 ? fmt::format("-{},--", spec.letter) : "--") + spec.name;
  if (spec.type.kind == OptionType::flag) {
    const auto set = [&] { arguments[spec.name] = {"yes"}; };
    parser.add_flag_callback(names, set, help_of(spec))->group(spec.group);
    return;
  }
  const auto store = [&](const std::vector<std::string>& texts) {
    arguments[spec.name] = texts;
    return true;
  };
  CLI::Option* added =
      parser.add_option(spec.unnamed ? spec.placeholder : names, store, help_of(spec));
  added->type_name(spec.unnamed ? "" : spec.placeholder)->group(spec.group)->take_all();
  if (spec.unnamed) added->expected(1, -1)->allow_extra_args();
}

// CLI11 would only say that the word was not expected.
void reject_unknown_words(const CLI::App& app) {
  const std::vector<std::string> extras = app.remaining();
  if (extras.empty()) return;
  std::vector<std::string> names;
  for (const CLI::App* parser : app.get_subcommands({})) names.push_back(parser->get_name());
  const bool top_level = !names.empty();
  for (const CLI::Option* declared : app.get_options()) {
    for (const std::string& name : declared->get_lnames()) names.push_back("--" + name);
  }
  const std::string word = extras.front().substr(0, extras.front().find('='));
  const std::vector<std::string_view> known(names.begin(), names.end());
  throw UsageError(fmt::format("{} does not know \"{}\".{} See `tiecast {}--help`.", app.get_name(),
                               word, did_you_mean(word, known),
                               top_level ? "" : app.get_name() + ' '));
}

}  // namespace

CommandLine parse_command_line(int argc, char** argv) {
  CLI::App app("Forecasts who will work with whom.", "tiecast");
  app.set_version_flag("--version", "tiecast " TIECAST_VERSION);
  app.require_subcommand(0, 1);
  app.allow_extras();
  app.footer(
      "Examples:\n  tiecast app\n  tiecast predict papers.csv --author \"Ana Adler\"\n"
      "  tiecast evaluate papers.csv\n  tiecast predict --help");
  CommandLine line;
  std::vector<const Command*> commands{&tiecast::app::app_command()};
  for (const Command& declared : command_table()) commands.push_back(&declared);
  for (const Command* each : commands) {
    const Command& declared = *each;
    CLI::App& parser = *app.add_subcommand(declared.name, declared.summary);
    std::string footer = "Examples:";
    for (const auto example : split_at(trim(declared.examples), '\n'))
      footer.append("\n  ") += example;
    parser.footer(footer);
    for (const OptionSpec& spec : declared.options) declare(parser, spec, line.arguments);
    if (each != commands.front())
      parser.add_flag("--json", line.json, "Print one JSON object")->group("General");
    parser.add_flag("-q,--quiet", line.quiet, "Print no progress and no notes")->group("General");
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return {.status = app.exit(request)};
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{}. See --help.", error.what()));
  }
  reject_unknown_words(app);
  if (app.get_subcommands().empty()) {
    std::fputs(app.help().c_str(), stderr);
    return {.status = 2};
  }
  reject_unknown_words(*app.get_subcommands().front());
  line.command =
      *std::ranges::find(commands, app.get_subcommands().front()->get_name(), &Command::name);
  return line;
}

}  // namespace tiecast::cli
