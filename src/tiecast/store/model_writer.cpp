#include "tiecast/store/model_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/files/output.hpp"

namespace tiecast {

class ModelWriter::File {
 public:
  File(Output& output, const Context& context) : output_(output), context_(context) {
    model_format::Header header{model_format::kMagic, model_format::kVersion, 0};
    header.checksum = model_format::checksum_of(model_format::before_checksum(header));
    append(model_format::bytes_of(&header));
  }

  void put(std::string_view name, std::string_view bytes, std::shared_ptr<const void> owner) {
    const auto equal = std::ranges::find(shared_, bytes, &Stored::bytes);
    std::uint64_t offset = 0;
    if (equal != shared_.end()) {
      offset = equal->offset;
    } else {
      append(std::string(-size_ % model_format::kFieldAlignment, '\0'));
      offset = size_;
      append(bytes);
      if (owner) shared_.push_back({bytes, offset, std::move(owner)});
    }
    directory_ += fmt::format("{} {} {}\n", name, offset, bytes.size());
  }

  void finish() {
    model_format::Trailer trailer{size_, static_cast<std::uint32_t>(directory_.size()), 0};
    for (const std::string_view part :
         {model_format::bytes_of(checksums_.data(), checksums_.size()),
          std::string_view(directory_), model_format::before_checksum(trailer)}) {
      output_.write(part);
      trailer.checksum = model_format::checksum_of(part, trailer.checksum);
    }
    output_.write(model_format::bytes_of(&trailer.checksum));
  }

 private:
  struct Stored {
    std::string_view bytes;
    std::uint64_t offset;
    std::shared_ptr<const void> owner;
  };

  void append(std::string_view bytes) {
    while (!bytes.empty()) {
      context_.check_cancelled();
      const std::size_t used = size_ % model_format::kBlockSize;
      if (used == 0) checksums_.push_back(0);
      const std::string_view part = bytes.substr(0, model_format::kBlockSize - used);
      checksums_.back() = model_format::checksum_of(part, checksums_.back());
      output_.write(part);
      size_ += part.size();
      bytes.remove_prefix(part.size());
    }
  }

  Output& output_;
  const Context& context_;
  std::uint64_t size_ = 0;
  std::vector<std::uint32_t> checksums_;
  std::string directory_;
  std::vector<Stored> shared_;
};

void check_model_path(const std::string& path) {
  if (path.empty() || path == "-") {
    throw UsageError(
        message("a model needs a file, such as {}.", option("output", "field.tiecast")));
  }
  if (asks_for_compression(path)) {
    throw UsageError(fmt::format(
        "a model is read in place, so it cannot be compressed. Choose another name than {}.",
        path));
  }
}

ModelWriter::ModelWriter(Output& output, const Context& context)
    : file_(std::make_shared<File>(output, context)) {}

ModelWriter ModelWriter::in(std::string_view group) const {
  ModelWriter inner = *this;
  inner.prefix_.append(group).push_back('.');
  return inner;
}

void ModelWriter::field(std::string_view name, const Graph& graph) const {
  const ModelWriter inner = in(name);
  inner.field("neighbors", graph.adjacency());
  inner.field("weights", graph.weights());
  inner.field("strengths", graph.weighted() ? strengths(graph) : SharedArray<double>());
}

void ModelWriter::finish() const {
  file_->finish();
}

void ModelWriter::put(std::string_view name, std::string_view bytes,
                      std::shared_ptr<const void> owner) const {
  file_->put(prefix_ + std::string(name), bytes, std::move(owner));
}

}  // namespace tiecast
