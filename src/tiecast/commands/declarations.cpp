#include "tiecast/commands/declarations.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "tiecast/base/scan.hpp"
#include "tiecast/commands/command.hpp"

namespace tiecast {
namespace {

/// A command line as the values of each option.
Json arguments_of_example(std::string_view line, const OptionSpecs& specs) {
  std::vector<std::string> words;
  for (line = trim(line); !line.empty(); line = trim(line)) {
    const bool quoted = line[0] == '"' || line[0] == '\'';
    const char end = quoted ? line[0] : ' ';
    line.remove_prefix(quoted ? 1 : 0);
    words.emplace_back(take_until(line, end));
  }
  Json arguments = Json::object();
  // The first two words are "tiecast" and the command.
  for (std::size_t i = 2; i < words.size(); ++i) {
    const auto spec = std::ranges::find_if(specs, [&](const OptionSpec& each) {
      if (!words[i].starts_with('-')) return each.unnamed;
      return words[i] == "--" + each.name || words[i] == std::string{'-', each.letter};
    });
    // Such as --json, which only the command line has.
    if (spec == specs.end()) continue;
    if (!spec->unnamed && spec->type.kind != OptionType::flag) ++i;
    arguments[spec->name].push_back(words.at(i));
  }
  return arguments;
}

}  // namespace

Json command_declarations(const Speller& spell) {
  constexpr std::array kKinds{"flag",   "whole", "real",   "text",  "author",
                              "choice", "input", "output", "folder"};
  Json commands;
  for (const Command& declared : command_table()) {
    Json& entry = commands[declared.name];
    entry["summary"] = declared.summary;
    for (const OptionSpec& spec : declared.options) {
      const OptionType::Content content = spec.type.content;
      entry["options"].push_back({{"name", spec.name},
                                  {"kind", kKinds.at(spec.type.kind)},
                                  {"content", content == OptionType::data      ? "data"
                                              : content == OptionType::authors ? "authors"
                                              : content == OptionType::model   ? "model"
                                              : content == OptionType::other   ? ""
                                                                               : "table"},
                                  {"help", spec.help.spelled(spell)},
                                  {"range", spec.type.range()},
                                  {"default", spec.default_value},
                                  {"placeholder", spec.placeholder},
                                  {"many", spec.many},
                                  {"positional", spec.unnamed}});
    }
    for (const std::string_view line : split(trim(declared.examples), "\n")) {
      entry["examples"].push_back(arguments_of_example(line, declared.options));
    }
  }
  return commands;
}

}  // namespace tiecast
