#include "app/scratch.hpp"

#include <algorithm>
#include <cstdlib>

#include "tiecast/files/output.hpp"

namespace tiecast::app {
namespace {

constexpr std::string_view kScratchPattern = "tiecast-XXXXXX";

}  // namespace

Scratch::Scratch(const std::filesystem::path& parent) {
  std::string name = std::filesystem::absolute(parent / kScratchPattern);
  if (::mkdtemp(name.data()) == nullptr) fail_to_write(parent.native());
  path_ = name;
}

std::string Scratch::file(std::string_view name) const {
  return path_ / plain_file_name(name);
}

void Scratch::remove() const noexcept {
  // A job that is still writing may add a file to a folder that was just emptied.
  constexpr int kTries = 5;
  std::error_code error;
  for (int i = 0; i < kTries && (i == 0 || error); ++i) std::filesystem::remove_all(path_, error);
}

std::string Scratch::without_paths(std::string text) const {
  const std::string start = path_.native() + '/';
  for (std::size_t at = 0; (at = text.find(start, at)) != std::string::npos;)
    text.erase(at, start.size() + kScratchPattern.size() + 1);
  return text;
}

std::string plain_file_name(std::string_view name) {
  // The ending matters to the readers, so a long name loses its start.
  constexpr std::size_t kLongestName = 200;
  name.remove_prefix(name.find_last_of("/\\") + 1);
  name.remove_prefix(name.size() - std::min(name.size(), kLongestName));
  std::string plain(name.substr(std::min(name.size(), name.find_first_not_of(".- "))));
  std::ranges::replace_if(plain, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '_');
  return plain.empty() ? "upload" : plain;
}

}  // namespace tiecast::app
