#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "tiecast/base/lists.hpp"

namespace tiecast {

/// Texts that lie one after another. It borrows them.
class TextSpan {
 public:
  class Iterator {
   public:
    using value_type = std::string_view;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Iterator(const char* bytes, const std::uint64_t* offset) : bytes_(bytes), offset_(offset) {}
    std::string_view operator*() const { return {bytes_ + offset_[0], bytes_ + offset_[1]}; }
    Iterator& operator++() { return *this = {bytes_, offset_ + 1}; }
    Iterator operator++(int) { return std::exchange(*this, {bytes_, offset_ + 1}); }
    bool operator==(const Iterator&) const = default;

   private:
    const char* bytes_ = nullptr;
    const std::uint64_t* offset_ = nullptr;
  };
  using value_type = std::string_view;
  using const_iterator = Iterator;

  TextSpan() = default;
  /// Text i runs from offsets[i] to offsets[i + 1] in `bytes`.
  TextSpan(const char* bytes, const std::uint64_t* offsets, std::size_t count)
      : bytes_(bytes), offsets_(offsets), count_(count) {}

  [[nodiscard]] Iterator begin() const { return {bytes_, offsets_}; }
  [[nodiscard]] Iterator end() const { return {bytes_, offsets_ + count_}; }
  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] bool empty() const { return count_ == 0; }
  std::string_view operator[](std::size_t i) const { return *Iterator(bytes_, offsets_ + i); }
  /// All their bytes.
  [[nodiscard]] std::string_view bytes() const {
    return empty() ? "" : std::string_view(bytes_ + offsets_[0], bytes_ + offsets_[count_]);
  }

 private:
  const char* bytes_ = nullptr;
  const std::uint64_t* offsets_ = nullptr;
  std::size_t count_ = 0;
};

/// One field of all papers or authorships: a text or a list of texts in each row. A column without
/// any value has no rows, and gives nothing for any. Copies share memory.
class FieldColumn {
 public:
  struct Arrays {
    /// Row i has the items from starts[i] up to starts[i + 1]. Without any, it has item i.
    SharedArray<std::uint64_t> starts;
    Strings items;
  };

  /// Takes no memory until it has a value.
  class Builder {
   public:
    Builder() = default;
    explicit Builder(bool lists) : lists_(lists) {}

    /// Rows come in rising order, and only a list has several items. Empty text is none.
    void add(std::size_t row, std::string_view item);
    [[nodiscard]] bool empty() const { return bytes_.empty(); }
    [[nodiscard]] TextSpan items(std::size_t row) const;
    [[nodiscard]] std::string_view text(std::size_t row) const { return items(row).bytes(); }
    FieldColumn build(std::size_t rows) &&;

   private:
    bool lists_ = false;
    std::vector<std::uint64_t> starts_{0};
    std::vector<std::uint64_t> offsets_{0};
    std::vector<char> bytes_;
  };

  FieldColumn() = default;
  explicit FieldColumn(Arrays arrays);
  /// A column with values, which `make` is asked for when one is first read, by any thread.
  static FieldColumn deferred(std::function<FieldColumn()> make);

  [[nodiscard]] bool empty() const { return !deferred_ && arrays_.items.empty(); }
  /// A text counts as one item, unless it is empty.
  [[nodiscard]] TextSpan items(std::size_t row) const;
  /// For a field that is no list.
  [[nodiscard]] std::string_view text(std::size_t row) const { return items(row).bytes(); }
  [[nodiscard]] const Arrays& arrays() const;

 private:
  struct Deferred;

  Arrays arrays_;
  std::shared_ptr<Deferred> deferred_;
};

}  // namespace tiecast
