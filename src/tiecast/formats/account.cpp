#include "tiecast/formats/account.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tiecast/base/text.hpp"

namespace tiecast {

void report_files(const std::vector<FileAccount>& files, const Context& context) {
  constexpr std::size_t kNamedFiles = 3;
  std::map<std::string, std::vector<std::string>> by_format;
  for (const FileAccount& file : files) by_format[file.format].push_back(file.name);
  for (auto& [format, names] : by_format) {
    std::ranges::sort(names);
    if (names.size() > kNamedFiles) names = {names[0], counted(names.size() - 1, "more file")};
    context.note(fmt::format("Took {} as {}.", listed(names), format));
  }
  for (const FileAccount& file : files) {
    if (file.cut_bylines == 0) continue;
    context.note(
        message("OpenAlex cut {} in {} to the first {} authors. {} takes no links from those.",
                counted(file.cut_bylines, "paper"), file.name, kOpenAlexAuthors,
                option("max-team", kOpenAlexAuthors - 1)));
  }
}

}  // namespace tiecast
