#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/files/output.hpp"
#include "tiecast/graph/graph.hpp"
#include "tiecast/store/format.hpp"

namespace tiecast {

/// Throws UsageError for a name that stands for a stream or a compressed file.
void check_model_path(const std::string& path);

/// Writes the named fields of a model file.
/// field() mirrors ModelReader's, so that one template can list a type's fields for both.
class ModelWriter {
 public:
  /// Both must outlive the writer.
  ModelWriter(Output& output, const Context& context);

  /// The same file, with names that start with "`group`.".
  [[nodiscard]] ModelWriter in(std::string_view group) const;

  template <class T>
    requires std::is_arithmetic_v<T>
  void field(std::string_view name, T value) const {
    put(name, model_format::bytes_of(&value));
  }
  void field(std::string_view name, std::string_view text) const { put(name, text); }
  template <class T>
  void field(std::string_view name, const std::vector<T>& items) const {
    put(name, model_format::bytes_of(items.data(), items.size()));
  }
  /// Equal arrays, such as the neighbours in two views, are stored once.
  template <class T>
  void field(std::string_view name, const SharedArray<T>& items) const {
    put(name, model_format::bytes_of(items.data(), items.size()),
        std::make_shared<SharedArray<T>>(items));
  }
  template <class T, class View>
  void field(std::string_view name, const Lists<T, View>& lists) const {
    in(name).field("offsets", lists.offsets());
    in(name).field("items", lists.items());
  }
  void field(std::string_view name, const Graph& graph) const;

  /// Writes the directory, after the last field.
  void finish() const;

 private:
  class File;

  void put(std::string_view name, std::string_view bytes,
           std::shared_ptr<const void> owner = nullptr) const;

  std::shared_ptr<File> file_;
  std::string prefix_;
};

}  // namespace tiecast
