#include <nlohmann/json.hpp>

#include "tiecast/commands/command.hpp"
#include "tiecast/commands/shared_options.hpp"
#include "tiecast/methods/table.hpp"

namespace tiecast {
namespace {

Json methods_as_json() {
  Json methods = Json::array();
  for (const MethodEntry& method : method_table()) {
    Json options = Json::array();
    for (const OptionSpec& spec : method.options) {
      options.push_back({{"name", spec.name},
                         {"default", spec.default_value},
                         {"help", spec.help.text()},
                         {"range", spec.type.range()}});
    }
    methods.push_back({{"name", method.name}, {"summary", method.summary}, {"options", options}});
  }
  return {{"methods", methods}};
}

Table methods_as_table() {
  Table table;
  add_columns(table.columns, Column::text, {"method", "options", "summary"});
  for (const MethodEntry& method : method_table()) {
    std::string options;
    for (const OptionSpec& spec : method.options) {
      options += fmt::format("{}{}={}", options.empty() ? "" : ",", spec.name, spec.default_value);
    }
    table.rows.push_back({method.name, options, method.summary});
  }
  return table;
}

std::vector<Message> methods_as_lines() {
  std::vector<Message> lines;
  for (const MethodEntry& method : method_table()) {
    lines.emplace_back(fmt::format("{}: {}", method.name, method.summary));
    for (const OptionSpec& spec : method.options) {
      lines.push_back(message("    {:<17} {}", spec.name + '=' + spec.default_value, spec.help));
    }
    lines.emplace_back();
  }
  lines.push_back("Give options as " + option("method", "name:key=value,key=value"));
  return lines;
}

Result run_methods(Call& call) {
  Result result{.summary = methods_as_json};
  if (call.reader == kTerminal && !call.values.given("output")) result.lead = methods_as_lines();
  result.add("methods", methods_as_table(), kAllButJson & ~kTerminal);
  return result;
}

}  // namespace

Command methods_command() {
  return {"methods",
          "List each method with its options and their defaults",
          "tiecast methods\ntiecast methods --json",
          {table_output()},
          run_methods};
}

}  // namespace tiecast
