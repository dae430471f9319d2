#include "tiecast/files/output.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <memory>
#include <system_error>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/files/file_guard.hpp"

namespace tiecast {
namespace {

int compression_filter(std::string_view path) {
  const std::string extension = ascii_lower(std::filesystem::path(path).extension().native());
  if (extension == ".gz") return ARCHIVE_FILTER_GZIP;
  if (extension == ".bz2") return ARCHIVE_FILTER_BZIP2;
  if (extension == ".xz") return ARCHIVE_FILTER_XZ;
  return extension == ".zst" ? ARCHIVE_FILTER_ZSTD : ARCHIVE_FILTER_NONE;
}

}  // namespace

Output::Output(std::string path, const std::string& temporary)
    : name_(std::move(path)), synced_(!temporary.empty()) {
  const std::optional<int> descriptor = Destination::of(name_).descriptor;
  if (descriptor == STDOUT_FILENO) {
    name_ = "standard output";
    stream_ = stdout;
    owned_ = false;
  } else if (descriptor) {
    // Opening it by name would start the file anew.
    stream_ = ::fdopen(::dup(*descriptor), "wb");
  } else {
    stream_ = synced_ ? std::fopen(temporary.c_str(), "wbx") : std::fopen(name_.c_str(), "wb");
  }
  if (stream_ == nullptr) fail();
  if (asks_for_compression(name_)) start_compression();
}

void Output::start_compression() {
  compressor_ = archive_write_new();
  const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                            archive_entry_free);
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  archive_write_set_format_raw(compressor_);
  archive_write_add_filter(compressor_, compression_filter(name_));
  // A time stamp would make two runs differ.
  archive_write_set_filter_option(compressor_, nullptr, "timestamp", nullptr);
  archive_write_set_bytes_in_last_block(compressor_, 1);
  if (archive_write_open_FILE(compressor_, stream_) != ARCHIVE_OK ||
      archive_write_header(compressor_, entry.get()) != ARCHIVE_OK) {
    fail();
  }
}

Output::Output(std::FILE* stream, std::string name)
    : name_(std::move(name)), stream_(stream), owned_(false) {}

Output::~Output() {
  release();
}

void Output::write(std::string_view bytes) {
  if (bytes.empty()) return;
  const bool written = compressor_ != nullptr
                           ? archive_write_data(compressor_, bytes.data(), bytes.size()) >= 0
                           : std::fwrite(bytes.data(), 1, bytes.size(), stream_) == bytes.size();
  if (!written) fail();
}

void Output::close() {
  if (stream_ == nullptr) return;
  if (compressor_ != nullptr && archive_write_close(compressor_) != ARCHIVE_OK) fail();
  if (std::fflush(stream_) != 0 || std::ferror(stream_) != 0) fail();
  if (synced_ && ::fsync(::fileno(stream_)) != 0) fail();
  if (owned_ && std::fclose(std::exchange(stream_, nullptr)) != 0) fail();
}

std::size_t Output::terminal_columns() const {
  winsize size{};
  return ::ioctl(::fileno(stream_), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

void Output::release() noexcept {
  archive_write_free(std::exchange(compressor_, nullptr));
  if (owned_ && stream_ != nullptr) std::fclose(std::exchange(stream_, nullptr));
}

void Output::fail() {
  const int reason = errno;
  release();
  errno = reason;
  fail_to_write(name_);
}

void fail_to_write(std::string_view path) {
  const std::string reason = std::generic_category().message(errno);
  throw InputError(fmt::format("cannot write {}: {}.", path, reason));
}

bool asks_for_compression(std::string_view path) {
  return compression_filter(path) != ARCHIVE_FILTER_NONE;
}

std::string content_extension(std::string_view path) {
  std::filesystem::path name(path);
  if (asks_for_compression(path)) name = name.stem();
  return ascii_lower(name.extension().native());
}

}  // namespace tiecast
