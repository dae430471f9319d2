#include "tiecast/store/model_reader.hpp"

#include <fmt/core.h>

#include <atomic>
#include <utility>

#include "tiecast/store/model_file.hpp"

namespace tiecast {
namespace {

class FieldGuard final : public ReadGuard {
 public:
  FieldGuard(std::shared_ptr<const ModelFile> file, std::string_view bytes)
      : file_(std::move(file)), bytes_(bytes) {}

  void check(std::size_t from, std::size_t to) const override {
    if (from > to || to > bytes_.size()) file_->damaged("its fields do not fit together");
    if (whole_.load(std::memory_order_relaxed)) return;
    file_->check(bytes_.substr(from, to - from));
    if (to - from == bytes_.size()) whole_ = true;
  }

 private:
  std::shared_ptr<const ModelFile> file_;
  std::string_view bytes_;
  mutable std::atomic<bool> whole_ = false;
};

}  // namespace

ModelReader ModelReader::in(std::string_view group) const {
  ModelReader inner = *this;
  inner.prefix_.append(group).push_back('.');
  return inner;
}

std::uint32_t ModelReader::version() const {
  return file_->version();
}

bool ModelReader::has(std::string_view name) const {
  return file_->find(prefix_ + std::string(name)) != nullptr;
}

void ModelReader::field(std::string_view name, Graph& graph) const {
  const ModelReader inner = in(name);
  graph = Graph(inner.get<IdLists>("neighbors"), inner.get<SharedArray<float>>("weights"),
                inner.get<SharedArray<double>>("strengths"));
  require(!graph.weighted() || graph.weights().size() == graph.adjacency().items().size(), name);
}

void ModelReader::require(bool sound, std::string_view name) const {
  if (!sound) file_->damaged(fmt::format("the field {}{} is missing or malformed", prefix_, name));
}

ModelReader::Field ModelReader::find(std::string_view name) const {
  require(has(name), name);
  const std::string_view bytes = *file_->find(prefix_ + std::string(name));
  if (file_->all_checked()) return {bytes.data(), bytes.size(), file_, nullptr};
  const auto guard = std::make_shared<const FieldGuard>(file_, bytes);
  return {bytes.data(), bytes.size(), guard, guard.get()};
}

}  // namespace tiecast
