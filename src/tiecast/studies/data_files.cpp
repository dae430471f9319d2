#include <filesystem>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/studies/first/hypotheses.hpp"
#include "tiecast/studies/reproduce.hpp"
#include "tiecast/studies/second/rerun.hpp"

namespace tiecast {

std::optional<std::string> find_data_file(const std::string& folder, const std::string& name) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::recursive_directory_iterator files(
      folder, fs::directory_options::skip_permission_denied, error);
  if (error)
    throw InputError(fmt::format("cannot read the folder {}: {}.", folder, error.message()));
  std::optional<std::string> found;
  const std::string wanted = ascii_lower(name);
  for (const fs::directory_entry& entry : files) {
    const std::string file = ascii_lower(entry.path().filename().string());
    if (file != wanted && file != wanted + ".gz") continue;
    if (!found || entry.path().string() < *found) found = entry.path().string();
  }
  return found;
}

std::vector<std::string> study_files_in(const std::string& folder) {
  std::vector<std::string> names(kFirstStudyFiles.begin(), kFirstStudyFiles.end());
  for (const PublishedRow& row : published_rows())
    names.push_back(row.network + std::string(".txt"));
  std::vector<std::string> paths;
  for (const std::string& name : names) {
    if (const auto path = find_data_file(folder, name)) paths.push_back(*path);
  }
  return paths;
}

}  // namespace tiecast
