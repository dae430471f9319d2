#include "tiecast/store/model_file.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <system_error>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/parallel.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/store/format.hpp"

namespace tiecast {

using model_format::kBlockSize;

ModelFile::ModelFile(std::string path) : path_(std::move(path)) {
  map();
  read_header();
  read_directory();
}

void ModelFile::map() {
  const auto refuse = [&](std::error_code error) {
    throw InputError(fmt::format("cannot read the model {}: {}.", path_, error.message()));
  };
  std::error_code error;
  const std::size_t size = std::filesystem::file_size(path_, error);
  if (error) refuse(error);
  if (size == 0) return;
  std::FILE* file = std::fopen(path_.c_str(), "rb");
  if (file == nullptr) refuse({errno, std::generic_category()});
  // The name may have passed to a new file since.
  const auto opened_size = static_cast<std::size_t>(::lseek(::fileno(file), 0, SEEK_END));
  void* start = ::mmap(nullptr, opened_size, PROT_READ, MAP_SHARED, ::fileno(file), 0);
  error.assign(errno, std::generic_category());
  std::fclose(file);
  if (start == MAP_FAILED) refuse(error);
  mapping_.reset(start, [opened_size](void* mapped) { ::munmap(mapped, opened_size); });
  bytes_ = {static_cast<const char*>(start), opened_size};
}

void ModelFile::read_header() {
  const auto magic = model_format::bytes_of(&model_format::kMagic);
  if (!bytes_.starts_with(magic)) {
    throw InputError(message("{} is not a tiecast model, or its start is damaged. {} makes one.",
                             path_, command("fit")));
  }
  model_format::Header header{};
  if (bytes_.size() < sizeof header + sizeof(model_format::Trailer)) damaged("it is cut short");
  std::memcpy(&header, bytes_.data(), sizeof header);
  const bool sound =
      header.checksum == model_format::checksum_of(model_format::before_checksum(header));
  if (header.version > model_format::kVersion) {
    throw InputError(fmt::format(
        "{} is {}in model format version {}, and this tiecast reads up to version {}. A newer "
        "tiecast is needed.",
        path_, sound ? "" : "damaged, or ", header.version, model_format::kVersion));
  }
  if (!sound) damaged("its header fails its checksum");
  version_ = header.version;
}

void ModelFile::read_directory() {
  model_format::Trailer trailer{};
  const std::size_t end = bytes_.size() - sizeof trailer;
  std::memcpy(&trailer, bytes_.data() + end, sizeof trailer);
  const std::size_t blocks = (std::min(trailer.body_size, end) + kBlockSize - 1) / kBlockSize;
  const std::size_t table_size = blocks * sizeof(std::uint32_t);
  if (trailer.body_size > end || trailer.body_size + table_size + trailer.directory_size != end) {
    damaged("it is cut short, or its end was changed");
  }
  body_ = bytes_.substr(0, trailer.body_size);
  const std::string_view rest = bytes_.substr(body_.size(), end - body_.size());
  if (trailer.checksum != model_format::checksum_of(model_format::before_checksum(trailer),
                                                    model_format::checksum_of(rest))) {
    damaged("its directory fails its checksum");
  }
  checksum_ = trailer.checksum;
  checksums_.resize(blocks);
  rest.copy(reinterpret_cast<char*>(checksums_.data()), table_size);
  checked_ = std::vector<std::atomic<bool>>(blocks);

  for (const std::string_view line : split_at(trim(rest.substr(table_size)), '\n')) {
    const std::vector<std::string_view> words = split_at(line, ' ');
    if (words.size() != 3) damaged("its directory is malformed");
    const std::size_t offset = parse_integer(words[1]).value_or(-1);
    const std::size_t size = parse_integer(words[2]).value_or(-1);
    if (offset > body_.size() || size > body_.size() - offset ||
        offset % model_format::kFieldAlignment != 0) {
      damaged("its directory is malformed");
    }
    fields_[words[0]] = body_.substr(offset, size);
  }
}

const std::string_view* ModelFile::find(std::string_view name) const {
  const auto found = fields_.find(name);
  return found == fields_.end() ? nullptr : &found->second;
}

void ModelFile::check(std::string_view bytes) const {
  if (bytes.empty()) return;
  const std::size_t from = bytes.data() - body_.data();
  for (std::size_t block = from / kBlockSize; block * kBlockSize < from + bytes.size(); ++block) {
    if (checked_[block].load(std::memory_order_relaxed)) continue;
    const std::string_view content = body_.substr(block * kBlockSize, kBlockSize);
    if (model_format::checksum_of(content) != checksums_[block]) {
      damaged(fmt::format("the block at byte {} fails its checksum", block * kBlockSize));
    }
    if (!checked_[block].exchange(true)) ++checked_blocks_;
  }
}

void ModelFile::check_all(const Context& context) const {
  if (all_checked()) return;
  parallel_for(context, body_.size(), 1024 * kBlockSize,
               [&](auto begin, auto end, auto) { check(body_.substr(begin, end - begin)); });
}

double ModelFile::share_checked() const {
  return static_cast<double>(checked_blocks_) / static_cast<double>(checksums_.size());
}

void ModelFile::damaged(std::string_view cause) const {
  throw InputError(message("the model {} is damaged: {}. Copy it again, or make it again with {}.",
                           path_, cause, command("fit")));
}

}  // namespace tiecast
