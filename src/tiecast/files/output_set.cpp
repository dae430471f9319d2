#include "tiecast/files/output_set.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <random>

#include <set>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "tiecast/base/error.hpp"

namespace tiecast {
namespace {

std::mutex unfinished_mutex;
/// Of all sets. In falling order, a folder's files come before it.
std::set<std::string, std::greater<>> all_unfinished;

}  // namespace

struct OutputSet::File {
  std::string path;
  /// Both are empty for a stream.
  std::string destination = {};
  std::string temporary = {};
  std::unique_ptr<Output> output = {};
};

// Delegating makes the destructor clean up when a later file cannot be opened.
OutputSet::OutputSet(FilePlan plan) : OutputSet() {
  plan_ = std::move(plan);
  refuse_clashes(plan_);
  for (const OutputFolder& folder : plan_.folders) {
    if (!folder.path.empty()) make_folder(folder.path);
  }
  for (const std::string& path : plan_.outputs) {
    if (!path.empty()) open(path);
  }
}

OutputSet::~OutputSet() {
  files_.clear();
  const std::scoped_lock lock(unfinished_mutex);
  std::ranges::reverse(unfinished_);
  for (const std::string& path : unfinished_) {
    std::remove(path.c_str());
    all_unfinished.erase(path);
  }
}

Output& OutputSet::file(const std::string& path) {
  for (const auto& each : files_) {
    if (each->path == path) return *each->output;
  }
  throw std::logic_error("an output that was not planned: " + path);
}

Output& OutputSet::file_in(const std::string& folder, const std::string& name) {
  const std::filesystem::path path = std::filesystem::path(folder) / name;
  if (std::ranges::none_of(plan_.folders, [&](const OutputFolder& planned) {
        return planned.path == folder && planned.may_get(name);
      })) {
    throw std::logic_error("an output that was not planned: " + path.native());
  }
  make_folder(path.parent_path());
  return open(path);
}

Output& OutputSet::open(const std::string& path) {
  auto file = std::make_unique<File>(File{path});
  const Destination destination = Destination::of(path);
  struct stat existing{};
  const bool exists = ::stat(path.c_str(), &existing) == 0;
  if (!destination.descriptor && (exists ? S_ISREG(existing.st_mode) : !path.ends_with('/'))) {
    if (exists && ::access(path.c_str(), W_OK) != 0) fail_to_write(path);
    file->destination = destination.file;
    std::random_device noise;
    file->temporary =
        destination.file.parent_path() / fmt::format(".tiecast-{:08x}{:08x}", noise(), noise());
    remember(file->temporary);
  }
  file->output.reset(new Output(path, file->temporary));  // NOLINT(modernize-make-unique)
  if (exists && !file->temporary.empty()) ::chmod(file->temporary.c_str(), existing.st_mode & 0777);
  return *files_.emplace_back(std::move(file))->output;
}

void OutputSet::make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  if (folder.empty() || std::filesystem::is_directory(folder, error)) return;
  make_folder(folder.parent_path());
  if (std::filesystem::create_directory(folder, error)) remember(Destination::of(folder).file);
  if (!error) return;
  throw InputError(fmt::format("cannot make the folder {}: {}.", folder.native(), error.message()));
}

void OutputSet::remember(const std::string& unfinished) {
  const std::scoped_lock lock(unfinished_mutex);
  unfinished_.push_back(unfinished);
  all_unfinished.insert(unfinished);
}

void OutputSet::commit() {
  for (const auto& each : files_) each->output->close();
  std::erase_if(files_, [](const auto& each) { return each->temporary.empty(); });
  const std::scoped_lock lock(unfinished_mutex);
  // A second name keeps each old file until all the new ones are in place.
  const auto spare = [](const File& each) { return each.temporary + ".old"; };
  std::vector<bool> is_new;
  int failure = 0;
  for (const auto& each : files_) {
    const char* destination = each->destination.c_str();
    const bool absent = ::access(destination, F_OK) != 0;
    std::ignore = absent || ::link(destination, spare(*each).c_str());
    if (std::rename(each->temporary.c_str(), destination) != 0) {
      failure = errno;
      break;
    }
    is_new.push_back(absent);
  }
  for (std::size_t i = 0; i < files_.size(); ++i) {
    const char* destination = files_[i]->destination.c_str();
    if (failure != 0 && i < is_new.size()) {
      is_new[i] ? std::remove(destination) : std::rename(spare(*files_[i]).c_str(), destination);
    }
    std::remove(spare(*files_[i]).c_str());
  }
  errno = failure;
  if (failure != 0) fail_to_write(files_[is_new.size()]->path);
  for (const std::string& path : std::exchange(unfinished_, {})) all_unfinished.erase(path);
}

void OutputSet::remove_unfinished() {
  unfinished_mutex.lock();
  for (const std::string& path : all_unfinished) std::remove(path.c_str());
}

}  // namespace tiecast
