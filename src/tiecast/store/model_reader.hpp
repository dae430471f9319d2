#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "tiecast/graph/graph.hpp"

namespace tiecast {

class ModelFile;

/// Reads the named fields of a model file. Shared arrays stay in the file, and keep it open.
/// Damage throws InputError, here or when the damaged part of an array is first read.
class ModelReader {
 public:
  explicit ModelReader(std::shared_ptr<const ModelFile> file) : file_(std::move(file)) {}

  /// The same file, with names that start with "`group`.".
  [[nodiscard]] ModelReader in(std::string_view group) const;
  [[nodiscard]] bool has(std::string_view name) const;
  /// Of the format.
  [[nodiscard]] std::uint32_t version() const;

  template <class T>
  [[nodiscard]] T get(std::string_view name) const {
    T value{};
    field(name, value);
    return value;
  }

  template <class T>
    requires std::is_arithmetic_v<T>
  void field(std::string_view name, T& value) const {
    const auto items = get<SharedArray<T>>(name);
    require(items.size() == 1, name);
    value = items[0];
  }
  void field(std::string_view name, bool& value) const { value = get<std::uint8_t>(name) != 0; }
  void field(std::string_view name, std::string& text) const {
    const auto items = get<SharedArray<char>>(name);
    text.assign(items.begin(), items.end());
  }
  template <class T>
  void field(std::string_view name, std::vector<T>& copy) const {
    const auto items = get<SharedArray<T>>(name);
    copy.assign(items.begin(), items.end());
  }
  template <class T>
  void field(std::string_view name, SharedArray<T>& items) const {
    const Field found = find(name);
    require(found.size % sizeof(T) == 0, name);
    items = {
        {static_cast<const T*>(found.start), found.size / sizeof(T)}, found.owner, found.guard};
  }
  template <class T, class View>
  void field(std::string_view name, Lists<T, View>& lists) const {
    const ModelReader inner = in(name);
    lists = {inner.get<SharedArray<std::uint64_t>>("offsets"), inner.get<SharedArray<T>>("items")};
  }
  void field(std::string_view name, Graph& graph) const;

  /// Throws InputError, naming the field, unless it is `sound`.
  void require(bool sound, std::string_view name) const;

 private:
  struct Field {
    const void* start;
    std::size_t size;
    std::shared_ptr<const void> owner;
    const ReadGuard* guard;
  };

  [[nodiscard]] Field find(std::string_view name) const;

  std::shared_ptr<const ModelFile> file_;
  std::string prefix_;
};

}  // namespace tiecast
