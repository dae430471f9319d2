#include "tiecast/files/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <exception>
#include <filesystem>
#include <memory>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/limits.hpp"
#include "tiecast/files/file_bytes.hpp"

namespace tiecast {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{256} << 10;

std::uint64_t size_on_disk(const std::string& path) {
  std::error_code error;
  const std::uint64_t size = std::filesystem::file_size(path, error);
  return error ? std::uint64_t{1} << 50 : size;
}

class ArchiveReader {
 public:
  ArchiveReader(const std::string& path, const Context& context)
      : name_(shown_path(path)),
        file_(path, name_),
        progress_(context, "Reading", size_on_disk(path)) {
    for (const auto support : {archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                               archive_read_support_filter_zstd, archive_read_support_format_zip,
                               archive_read_support_format_tar, archive_read_support_format_empty,
                               archive_read_support_format_raw}) {
      support(archive_.get());
    }
    archive_read_set_callback_data(archive_.get(), this);
    archive_read_set_read_callback(archive_.get(), supply);
    if (file_.seekable()) {
      archive_read_set_seek_callback(
          archive_.get(), [](archive*, void* self, la_int64_t offset, int whence) {
            return static_cast<ArchiveReader*>(self)->file_.seek(offset, whence);
          });
    }
    if (archive_read_open1(archive_.get()) != ARCHIVE_OK || error_) fail();
  }

  /// Moves to the next regular file.
  bool next_member(std::string& name) {
    for (archive_entry* entry = nullptr;;) {
      const int status = archive_read_next_header(archive_.get(), &entry);
      if (error_) fail();
      if (status == ARCHIVE_EOF) return finish();
      if (status < ARCHIVE_WARN) fail();
      if (archive_entry_filetype(entry) != AE_IFREG) continue;
      const char* inner = archive_entry_pathname(entry);
      name = inner == nullptr ? "?" : inner;
      if (archive_format(archive_.get()) == ARCHIVE_FORMAT_RAW) name.clear();
      return true;
    }
  }

  std::string_view next_block() {
    const la_ssize_t size = archive_read_data(archive_.get(), block_.data(), block_.size());
    if (size < 0 || error_) fail();
    const std::uint64_t consumed = file_.consumed();
    progress_.advance(consumed - std::exchange(consumed_, consumed));
    expanded_ += size;
    if (expanded_ > limits::kExpansionAllowance + limits::kExpansion * consumed) {
      throw InputError(
          fmt::format("{} expands to more than the limit of {} times its size. If it is real data, "
                      "decompress it first.",
                      name_, limits::kExpansion));
    }
    return {block_.data(), static_cast<std::size_t>(size)};
  }

 private:
  static la_ssize_t supply(archive*, void* data, const void** block) {
    auto& self = *static_cast<ArchiveReader*>(data);
    try {
      const std::string_view bytes = self.file_.next();
      *block = bytes.data();
      return static_cast<la_ssize_t>(bytes.size());
    } catch (...) {
      self.error_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  /// gzip's checksum comes last, after the end of a tar archive.
  bool finish() {
    for (std::uint64_t rest = 0; rest < limits::kExpansionAllowance; rest += kBlockBytes) {
      if (file_.seekable() || file_.next().empty()) break;
    }
    return false;
  }

  [[noreturn]] void fail() {
    if (error_) std::rethrow_exception(error_);
    fail_damaged(name_, archive_error_string(archive_.get()));
  }

  std::string name_;
  FileBytes file_;
  std::exception_ptr error_;
  Progress progress_;
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
  std::string block_ = std::string(kBlockBytes, '\0');
  std::uint64_t consumed_ = 0;
  std::uint64_t expanded_ = 0;
};

}  // namespace

std::string shown_path(const std::string& path) {
  return path == "-" ? "standard input" : path;
}

void for_each_member(const std::string& path, const Context& context,
                     FunctionRef<void(const ArchiveMember&)> visit) {
  ArchiveReader reader(path, context);
  ArchiveMember member{.blocks = [&] { return reader.next_block(); }};
  if (!reader.next_member(member.name)) {
    throw InputError(fmt::format("{} is empty.", shown_path(path)));
  }
  do {
    visit(member);
  } while (reader.next_member(member.name));
}

ByteBlocks blocks_of(std::string_view bytes) {
  return [bytes]() mutable {
    const std::string_view block = bytes.substr(0, kBlockBytes);
    bytes.remove_prefix(block.size());
    return block;
  };
}

}  // namespace tiecast
