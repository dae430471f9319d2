#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tiecast/files/file_guard.hpp"
#include "tiecast/files/output.hpp"

namespace tiecast {

/// The files that one run writes. They appear together at commit(), or not at all.
/// A pipe, a device or an open descriptor is written directly.
class OutputSet {
 public:
  /// Throws UsageError if an output is an input or another output. Then makes the folders and opens
  /// the outputs, so that a bad path fails before the work.
  explicit OutputSet(FilePlan plan);
  OutputSet(const OutputSet&) = delete;
  OutputSet& operator=(const OutputSet&) = delete;
  ~OutputSet();

  /// One of the plan's outputs.
  Output& file(const std::string& path);
  /// A file that the plan allows for in one of its folders.
  Output& file_in(const std::string& folder, const std::string& name);
  void commit();

  /// For a process that is about to end without unwinding. No set can commit after this.
  static void remove_unfinished();

 private:
  struct File;

  OutputSet() = default;
  Output& open(const std::string& path);
  void make_folder(const std::filesystem::path& folder);
  void remember(const std::string& unfinished);

  FilePlan plan_;
  std::vector<std::unique_ptr<File>> files_;
  /// Temporary files and new folders, each after its parent.
  std::vector<std::string> unfinished_;
};

}  // namespace tiecast
