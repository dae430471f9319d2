#include "tiecast/files/file_bytes.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "tiecast/base/error.hpp"

namespace tiecast {
namespace {

constexpr std::size_t kFileBlockBytes = std::size_t{64} << 10;

[[noreturn]] void fail_to_read(const std::string& name) {
  throw InputError(fmt::format("cannot read {}: {}.", name, std::strerror(errno)));
}

int close_unless_standard(std::FILE* file) {
  return file == stdin ? 0 : std::fclose(file);
}

}  // namespace

void fail_damaged(const std::string& name, const char* reason) {
  throw InputError(fmt::format("{} is truncated or damaged ({}). Copy or export it again.", name,
                               reason == nullptr ? "it cannot be decompressed" : reason));
}

FileBytes::FileBytes(const std::string& path, std::string name)
    : name_(std::move(name)),
      file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb"), close_unless_standard) {
  if (!file_) fail_to_read(name_);
  raw_.resize(kFileBlockBytes);
  if (!refill() || !unread_.starts_with("\x1f\x8b")) return;
  inflated_.resize(kFileBlockBytes);
  gzip_ = std::make_unique<z_stream>();
  constexpr int kGzipWindow = MAX_WBITS + 16;
  if (inflateInit2(gzip_.get(), kGzipWindow) != Z_OK) throw std::bad_alloc();
}

FileBytes::~FileBytes() {
  if (gzip_) inflateEnd(gzip_.get());
}

bool FileBytes::refill() {
  if (!unread_.empty()) return true;
  unread_ = {raw_.data(), std::fread(raw_.data(), 1, raw_.size(), file_.get())};
  if (std::ferror(file_.get()) != 0) fail_to_read(name_);
  consumed_ += unread_.size();
  return !unread_.empty();
}

std::string_view FileBytes::next() {
  if (gzip_) return inflate_next();
  refill();
  return std::exchange(unread_, {});
}

std::string_view FileBytes::inflate_next() {
  z_stream& stream = *gzip_;
  stream.next_out = reinterpret_cast<Bytef*>(inflated_.data());
  stream.avail_out = inflated_.size();
  while (stream.avail_out > 0) {
    const bool more = refill();
    if (member_ended_) {
      // Another member may follow, or the zeros that tar pads with.
      unread_.remove_prefix(std::min(unread_.find_first_not_of('\0'), unread_.size()));
      if (!more) break;
      if (unread_.empty()) continue;
      inflateReset(&stream);
    }
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(unread_.data()));
    stream.avail_in = unread_.size();
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) fail_damaged(name_, stream.msg);
    unread_.remove_prefix(unread_.size() - stream.avail_in);
    member_ended_ = status == Z_STREAM_END;
  }
  return {inflated_.data(), inflated_.size() - stream.avail_out};
}

bool FileBytes::seekable() const {
  return !gzip_ && ftello(file_.get()) >= 0;
}

std::int64_t FileBytes::seek(std::int64_t offset, int whence) {
  if (whence == SEEK_CUR) offset -= static_cast<std::int64_t>(unread_.size());
  unread_ = {};
  return fseeko(file_.get(), offset, whence) == 0 ? ftello(file_.get()) : -1;
}

}  // namespace tiecast
