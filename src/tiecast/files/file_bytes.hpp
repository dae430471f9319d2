#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

struct z_stream_s;

namespace tiecast {

/// The bytes of a file, with any gzip undone. zlib does that, because libarchive does not check
/// gzip's checksums and would pass damaged data on.
class FileBytes {
 public:
  /// "-" is standard input. `name` is for messages.
  FileBytes(const std::string& path, std::string name);
  FileBytes(const FileBytes&) = delete;
  FileBytes& operator=(const FileBytes&) = delete;
  ~FileBytes();

  /// Valid until the next call. Empty at the end.
  std::string_view next();
  /// Bytes taken from the file so far.
  [[nodiscard]] std::uint64_t consumed() const { return consumed_; }

  [[nodiscard]] bool seekable() const;
  std::int64_t seek(std::int64_t offset, int whence);

 private:
  /// False at the end of the file.
  bool refill();
  std::string_view inflate_next();

  std::string name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::string raw_;
  std::string_view unread_;
  std::uint64_t consumed_ = 0;
  std::unique_ptr<z_stream_s> gzip_;
  std::string inflated_;
  bool member_ended_ = false;
};

/// Throws InputError.
[[noreturn]] void fail_damaged(const std::string& name, const char* reason);

}  // namespace tiecast
