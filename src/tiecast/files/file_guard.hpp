#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace tiecast {

/// A folder that a run writes into.
struct OutputFolder {
  std::string path;
  /// Shell patterns for all that it may get, such as "train.csv" or "*/train.csv".
  std::vector<std::string> files;

  [[nodiscard]] bool may_get(const std::string& name) const;
};

/// All that a run reads and writes. "-" is standard input or output, and empty paths are ignored.
struct FilePlan {
  std::vector<std::string> inputs = {};
  std::vector<std::string> outputs = {};
  std::vector<OutputFolder> folders = {};
};

/// Throws UsageError if an output is an input or another output, under whatever name.
void refuse_clashes(const FilePlan& plan);

/// Where writing to a path leads.
struct Destination {
  /// With every symbolic link followed, also one to a file that is not there yet.
  std::filesystem::path file;
  /// For "-", /dev/stdout, /dev/fd/3 and the like, which name a file that is open already.
  std::optional<int> descriptor;

  static Destination of(const std::string& path);
};

}  // namespace tiecast
