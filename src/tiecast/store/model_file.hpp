#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/base/context.hpp"

namespace tiecast {

/// A model file, mapped into memory. Each block is checked once, when it is first needed.
class ModelFile {
 public:
  /// Reads the header and the directory. Throws InputError on a foreign, newer or damaged file.
  explicit ModelFile(std::string path);

  /// The whole file, not yet checked.
  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  /// A field's bytes, not yet checked; null if there is no such field.
  [[nodiscard]] const std::string_view* find(std::string_view name) const;

  /// `bytes` lie within a field. Throws InputError if they are damaged. Safe from any thread.
  void check(std::string_view bytes) const;
  void check_all(const Context& context) const;
  [[nodiscard]] bool all_checked() const { return checked_blocks_ == checksums_.size(); }
  /// The share of the file that has been read.
  [[nodiscard]] double share_checked() const;

  [[nodiscard]] std::uint32_t version() const { return version_; }
  /// Covers those of all blocks, so it tells one model from another.
  [[nodiscard]] std::uint32_t checksum() const { return checksum_; }

  [[noreturn]] void damaged(std::string_view cause) const;

 private:
  void map();
  void read_header();
  void read_directory();

  std::string path_;
  std::shared_ptr<void> mapping_;
  std::string_view bytes_;
  std::string_view body_;
  std::map<std::string_view, std::string_view, std::less<>> fields_;
  std::uint32_t version_ = 0;
  std::uint32_t checksum_ = 0;
  std::vector<std::uint32_t> checksums_;
  mutable std::vector<std::atomic<bool>> checked_;
  mutable std::atomic<std::size_t> checked_blocks_ = 0;
};

}  // namespace tiecast
