#include "tiecast/base/message.hpp"

#include <regex>
#include <sstream>

#include "tests/support/support.hpp"
#include "tiecast/commands/command.hpp"

namespace tiecast::test {
namespace {

TEST(Message, KeepsOptionsApartFromTheUsersText) {
  const Message inner = message("give {} or {}", option("per-author"), option("terms", "a + b"));
  const Message whole =
      message("\"{}\" at {:.1f}: {}; see {}.", "--top {}", 0.25, inner, command("fit"));
  EXPECT_EQ(whole.text(),
            "\"--top {}\" at 0.2: give --per-author or --terms 'a + b'; see `tiecast fit`.");
  EXPECT_EQ(whole.spelled([](const InterfaceName& named) {
    return '<' + named.name + '|' + named.value + '>';
  }),
            "\"--top {}\" at 0.2: give <per-author|> or <terms|a + b>; see <fit|>.");
}

TEST(Message, TheLibraryNamesOnlyDeclaredOptionsAndNeverAsText) {
  std::set<std::string> declared{"json"};
  for (const Command& entry : command_table()) {
    for (const OptionSpec& spec : entry.options) declared.insert(spec.name);
  }
  const std::regex as_data(R"re(\boption\("([^"]+)")re");
  const std::regex as_text(R"re("[^"]*--[a-z])re");
  int named = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(project_path("src"))) {
    if (entry.path().extension() != ".cpp") continue;
    std::istringstream lines(read_file(entry.path()));
    for (std::string line; std::getline(lines, line);) {
      // Examples are whole command lines.
      if (line.find("--") != std::string::npos && line.find("tiecast ") == std::string::npos) {
        EXPECT_FALSE(std::regex_search(line, as_text)) << entry.path() << line;
      }
      if (line.find("option(") == std::string::npos) continue;
      for (std::sregex_iterator at(line.begin(), line.end(), as_data), end; at != end;
           ++at, ++named) {
        EXPECT_TRUE(declared.contains((*at)[1])) << entry.path() << line;
      }
    }
  }
  EXPECT_GT(named, 50);
}

}  // namespace
}  // namespace tiecast::test
