#include "tiecast/io/output.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <memory>
#include <mutex>
#include <random>
#include <set>
#include <system_error>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/io/file_guard.hpp"

namespace tiecast {
namespace {

std::mutex unfinished_mutex;
std::set<std::string> unfinished_files;

int compression_filter(std::string_view path) {
  const std::string extension = ascii_lower(std::filesystem::path(path).extension().native());
  if (extension == ".gz") return ARCHIVE_FILTER_GZIP;
  if (extension == ".bz2") return ARCHIVE_FILTER_BZIP2;
  if (extension == ".xz") return ARCHIVE_FILTER_XZ;
  return extension == ".zst" ? ARCHIVE_FILTER_ZSTD : ARCHIVE_FILTER_NONE;
}

}  // namespace

Output::Output(std::string path) : name_(std::move(path)) {
  const Destination destination = Destination::of(name_);
  if (destination.descriptor == STDOUT_FILENO) {
    name_ = "standard output";
    stream_ = stdout;
    owned_ = false;
    return;
  }
  for (const char* extension : {".xlsx", ".xls", ".ods", ".parquet"}) {
    if (content_extension(name_) != extension) continue;
    throw UsageError(fmt::format("tiecast does not write {} files. Use .csv.", extension));
  }
  struct stat existing{};
  const bool exists = ::stat(name_.c_str(), &existing) == 0;
  if (destination.descriptor) {
    // Opening it by name would start the file anew.
    stream_ = ::fdopen(::dup(*destination.descriptor), "wb");
  } else if (exists && !S_ISREG(existing.st_mode)) {
    stream_ = std::fopen(name_.c_str(), "wb");
  } else if (!exists || ::access(name_.c_str(), W_OK) == 0) {
    // Replace the file that a symbolic link points to, not the link.
    const std::filesystem::path& target = destination.file;
    destination_ = target;
    temporary_ = target.parent_path() / fmt::format(".tiecast-{:08x}", std::random_device()());
    const std::scoped_lock lock(unfinished_mutex);
    stream_ = std::fopen(temporary_.c_str(), "wbx");
    if (stream_ != nullptr) unfinished_files.insert(temporary_);
    if (stream_ != nullptr && exists) ::fchmod(::fileno(stream_), existing.st_mode & 0777);
  }
  if (stream_ == nullptr) fail();
  if (compression_filter(name_) != ARCHIVE_FILTER_NONE) start_compression();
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
  discard();
}

void Output::write(std::string_view bytes) {
  if (bytes.empty()) return;
  const bool written = compressor_ != nullptr
                           ? archive_write_data(compressor_, bytes.data(), bytes.size()) >= 0
                           : std::fwrite(bytes.data(), 1, bytes.size(), stream_) == bytes.size();
  if (!written) fail();
}

void Output::commit() {
  if (compressor_ != nullptr && archive_write_close(compressor_) != ARCHIVE_OK) fail();
  if (std::fflush(stream_) != 0 || std::ferror(stream_) != 0) fail();
  if (temporary_.empty()) return;
  if (::fsync(::fileno(stream_)) != 0) fail();
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail();
  if (std::rename(temporary_.c_str(), destination_.c_str()) != 0) fail();
  const std::scoped_lock lock(unfinished_mutex);
  unfinished_files.erase(temporary_);
}

std::size_t Output::terminal_columns() const {
  winsize size{};
  return ::ioctl(::fileno(stream_), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

void Output::remove_unfinished() {
  const std::scoped_lock lock(unfinished_mutex);
  for (const std::string& path : unfinished_files) std::remove(path.c_str());
}

void Output::discard() noexcept {
  archive_write_free(std::exchange(compressor_, nullptr));
  if (owned_ && stream_ != nullptr) std::fclose(std::exchange(stream_, nullptr));
  const std::scoped_lock lock(unfinished_mutex);
  if (unfinished_files.erase(temporary_) > 0) std::remove(temporary_.c_str());
}

void Output::fail() {
  const std::string reason = std::generic_category().message(errno);
  discard();
  throw InputError(fmt::format("cannot write {}: {}.", name_, reason));
}

std::string content_extension(std::string_view path) {
  std::filesystem::path name(path);
  if (compression_filter(path) != ARCHIVE_FILTER_NONE) name = name.stem();
  return ascii_lower(name.extension().native());
}

void refuse_to_overwrite(const std::string& path, std::span<const std::string> inputs) {
  for (const std::string& input : inputs) {
    std::error_code absent;
    if (std::filesystem::is_regular_file(path, absent) &&
        std::filesystem::equivalent(path, input, absent)) {
      throw UsageError(
          fmt::format("writing {} would replace an input. Choose another name.", path));
    }
  }
}

}  // namespace tiecast
