#pragma once

#include <cstdio>
#include <string>
#include <string_view>

struct archive;

namespace tiecast {

/// Bytes on their way out. Only an OutputSet opens one by path, so none escapes its guard.
/// A failed write throws InputError with the path and the system's reason.
class Output {
 public:
  /// Borrows an open stream. `name` is for messages.
  Output(std::FILE* stream, std::string name);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  void write(std::string_view bytes);
  /// Ends the writing and frees the descriptor. A file still waits for its set's commit().
  void close();

  [[nodiscard]] const std::string& name() const { return name_; }
  /// The width of the terminal that this writes to, or 0.
  [[nodiscard]] std::size_t terminal_columns() const;

 private:
  friend class OutputSet;

  /// Writes to `temporary` if there is one, and otherwise straight to the path.
  /// A path that ends in .gz, .bz2, .xz or .zst is compressed.
  Output(std::string path, const std::string& temporary);
  void start_compression();
  void release() noexcept;
  [[noreturn]] void fail();

  std::string name_;
  std::FILE* stream_ = nullptr;
  archive* compressor_ = nullptr;
  bool owned_ = true;
  bool synced_ = false;
};

/// The extension in lower case, such as ".csv", below any that asks for compression.
std::string content_extension(std::string_view path);
bool asks_for_compression(std::string_view path);

/// Throws InputError with the reason that errno holds.
[[noreturn]] void fail_to_write(std::string_view path);

}  // namespace tiecast
