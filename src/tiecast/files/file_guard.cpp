#include "tiecast/files/file_guard.hpp"

#include <fmt/core.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"

namespace tiecast {
namespace {

namespace fs = std::filesystem;

/// A regular file that exists is known by its inode, and one that does not by its path.
struct GuardedFile {
  std::string name;
  Destination destination;
  bool exists = false;
  std::optional<std::pair<dev_t, ino_t>> inode = {};

  GuardedFile(const std::string& path, int dash) : name(path), destination(Destination::of(path)) {
    if (path == "-") {
      name = "standard output";
      destination.descriptor = dash;
    }
    struct stat status{};
    exists = (destination.descriptor ? ::fstat(*destination.descriptor, &status)
                                     : ::stat(path.c_str(), &status)) == 0;
    if (exists && S_ISREG(status.st_mode)) inode = {status.st_dev, status.st_ino};
  }

  [[nodiscard]] bool is(const GuardedFile& other) const {
    if (exists || other.exists) return inode && inode == other.inode;
    return destination.file == other.destination.file;
  }
};

/// The folder's files that would be replaced, and the other outputs that would land on one.
std::vector<std::string> files_at_risk(const OutputFolder& folder,
                                       const std::vector<GuardedFile>& outputs) {
  const fs::path root = Destination::of(folder.path).file;
  const bool nested = std::ranges::any_of(
      folder.files, [](const std::string& name) { return name.find('/') != std::string::npos; });
  std::vector<std::string> names;
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(root, unreadable)) {
    const fs::path name = entry.path().filename();
    names.push_back(name);
    if (!nested) continue;
    for (const auto& inner : fs::directory_iterator(entry.path(), unreadable)) {
      names.push_back(name / inner.path().filename());
    }
  }
  for (const GuardedFile& output : outputs) {
    if (!output.exists) names.push_back(output.destination.file.lexically_relative(root));
  }
  std::vector<std::string> paths;
  for (const std::string& name : names) {
    if (folder.may_get(name)) paths.push_back(fs::path(folder.path) / name);
  }
  return paths;
}

}  // namespace

bool OutputFolder::may_get(const std::string& name) const {
  return std::ranges::any_of(files, [&](const std::string& pattern) {
    return ::fnmatch(pattern.c_str(), name.c_str(), FNM_PATHNAME | FNM_PERIOD) == 0;
  });
}

Destination Destination::of(const std::string& path) {
  if (path == "-") return {{}, STDOUT_FILENO};
  std::error_code ignored;
  const fs::path descriptors = fs::weakly_canonical("/dev/fd", ignored);
  fs::path file = fs::absolute(path, ignored);
  // The system's own limit on links in a row.
  for (int hops = 0; hops < 40; ++hops) {
    const fs::path folder = fs::weakly_canonical(file.parent_path(), ignored);
    if (!ignored) file = (folder / file.filename()).lexically_normal();
    const auto number = parse_integer(file.filename().native());
    if (number && folder == descriptors) return {file, static_cast<int>(*number)};
    if (!fs::is_symlink(file, ignored)) break;
    file = folder / fs::read_symlink(file, ignored);
  }
  return {file.has_filename() ? file : file.parent_path(), std::nullopt};
}

void refuse_clashes(const FilePlan& plan) {
  std::vector<GuardedFile> inputs;
  std::vector<GuardedFile> outputs;
  for (const std::string& path : plan.inputs) {
    if (!path.empty()) inputs.emplace_back(path, STDIN_FILENO);
  }
  const auto add_output = [&](const std::string& path) {
    if (path.empty()) return;
    GuardedFile output(path, STDOUT_FILENO);
    const auto same = [&](const GuardedFile& other) { return output.is(other); };
    if (output.exists && std::ranges::any_of(inputs, same)) {
      throw UsageError(
          fmt::format("writing {} would replace an input. Choose another name.", output.name));
    }
    // What goes to one open file follows in turn, and nothing is lost.
    const auto lost = [&](const GuardedFile& other) {
      return same(other) && !(output.destination.descriptor && other.destination.descriptor);
    };
    if (const auto other = std::ranges::find_if(outputs, lost); other != outputs.end()) {
      throw UsageError(fmt::format("{} would be written twice. Choose another name.",
                                   output.destination.descriptor ? other->name : output.name));
    }
    outputs.push_back(std::move(output));
  };
  std::ranges::for_each(plan.outputs, add_output);
  for (const OutputFolder& folder : plan.folders) {
    if (!folder.path.empty()) std::ranges::for_each(files_at_risk(folder, outputs), add_output);
  }
  // Last, since two options may share a folder.
  const std::size_t files = outputs.size();
  for (const OutputFolder& folder : plan.folders) {
    add_output(folder.path);
    outputs.erase(outputs.begin() + files, outputs.end());
  }
}

}  // namespace tiecast
