#include "cli/arguments.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cmath>

#include "cli/command.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"

namespace tiecast::cli {
namespace {

void declare_common(Arguments& arguments, Console::Settings& settings) {
  arguments.group("General");
  arguments.flag("--json", settings.json, "Print one JSON object");
  arguments.number("--seed", "N", settings.seed, 0, 0x1p53, "Seed of every random draw (1)");
  arguments.number("--threads", "N", settings.threads, 1, 1024, "Threads to use (all cores)");
  arguments.flag("-q,--quiet", settings.quiet, "Print no progress and no notes");
}

// CLI11 would only say that the word was not expected.
void reject_unknown_words(const CLI::App& app) {
  const std::vector<std::string> extras = app.remaining();
  if (extras.empty()) return;
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  const bool top_level = !names.empty();
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
  }
  const std::string word = extras.front().substr(0, extras.front().find('='));
  const std::vector<std::string_view> known(names.begin(), names.end());
  throw UsageError(fmt::format("{} does not know \"{}\".{} See `tiecast {}--help`.", app.get_name(),
                               word, did_you_mean(word, known),
                               top_level ? "" : app.get_name() + ' '));
}

}  // namespace

void Arguments::files(std::vector<std::string>& paths, const std::string& help, bool required) {
  app_.add_option("FILE", paths, help)->type_name("")->required(required);
}

void Arguments::flag(const std::string& names, bool& value, const std::string& help) {
  app_.add_flag_callback(names, [&value] { value = true; }, help)->group(group_);
}

void Arguments::option(const std::string& names, const std::string& placeholder, std::string& value,
                       const std::string& help) {
  app_.add_option(names, value, help)->type_name(placeholder)->group(group_);
}

void Arguments::option(const std::string& names, const std::string& placeholder,
                       std::vector<std::string>& values, const std::string& help) {
  app_.add_option(names, values, help)
      ->type_name(placeholder)
      ->allow_extra_args(false)
      ->group(group_);
}

void Arguments::number_option(const std::string& names, const std::string& placeholder, bool whole,
                              double low, double high, const std::string& help,
                              const std::function<void(double)>& store) {
  const auto parse = [=](const std::string& text) {
    const auto value = parse_number(text);
    if (!value || *value < low || *value > high || (whole && *value != std::floor(*value))) {
      throw UsageError(fmt::format("{} takes a {}number from {} to {}, not \"{}\".",
                                   names.substr(names.find("--")), whole ? "whole " : "", low, high,
                                   text));
    }
    store(*value);
  };
  app_.add_option_function<std::string>(names, parse, help)->type_name(placeholder)->group(group_);
}

int parse_and_run(int argc, char** argv, std::span<const std::unique_ptr<Command>> commands) {
  CLI::App app("Forecasts who will work with whom.", "tiecast");
  app.set_version_flag("--version", "tiecast " TIECAST_VERSION);
  app.require_subcommand(0, 1);
  app.allow_extras();
  app.footer(
      "Examples:\n  tiecast predict papers.csv --author \"Ana Adler\"\n"
      "  tiecast evaluate papers.csv\n  tiecast predict --help");
  Console::Settings settings;
  std::vector<CLI::App*> parsers;
  for (const auto& command : commands) {
    const Command::Help help = command->help();
    parsers.push_back(app.add_subcommand(help.name, help.summary));
    std::string footer = "Examples:\n  ";
    for (const char c : trim(help.examples)) footer += c == '\n' ? "\n  " : std::string(1, c);
    parsers.back()->footer(footer);
    Arguments arguments(*parsers.back());
    command->declare(arguments);
    declare_common(arguments, settings);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{}. See --help.", error.what()));
  }
  reject_unknown_words(app);
  for (std::size_t i = 0; i < commands.size(); ++i) {
    if (!parsers[i]->parsed()) continue;
    reject_unknown_words(*parsers[i]);
    for (const CLI::Option* option : parsers[i]->parse_order()) {
      commands[i]->given.push_back(option->get_name());
    }
    FilePlan files = commands[i]->files();
    files.outputs.emplace_back("-");
    refuse_clashes(files);
    Console console(settings);
    commands[i]->run(console);
    console.out().commit();
    return 0;
  }
  std::fputs(app.help().c_str(), stderr);
  return 2;
}

}  // namespace tiecast::cli
