#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tiecast::app {

/// A new folder that only this user can enter. It is removed with its owner.
class Scratch {
 public:
  explicit Scratch(const std::filesystem::path& parent);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { remove(); }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Whatever the name is, the file is in this folder.
  [[nodiscard]] std::string file(std::string_view name) const;
  void remove() const noexcept;

  /// The text with each path in one of this folder's own scratch folders cut to the file's name.
  [[nodiscard]] std::string without_paths(std::string text) const;

 private:
  std::filesystem::path path_;
};

/// The last part of what a browser calls a file, as a name that any file system takes.
std::string plain_file_name(std::string_view name);

}  // namespace tiecast::app
