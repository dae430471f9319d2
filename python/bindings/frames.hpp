#pragma once

#include <nanobind/nanobind.h>

#include <deque>

#include "python/bindings/caller.hpp"
#include "tiecast/base/interner.hpp"
#include "tiecast/files/output.hpp"
#include "tiecast/table/table.hpp"

namespace tiecast::python {

/// Gathers tables column by column, on any thread, for tiecast._frames.
class Frames final : public TableSink {
 public:
  /// Without `keep_rows`, only the columns are kept.
  explicit Frames(bool keep_rows = true) : keep_rows_(keep_rows) {}

  void start(std::string_view name, const Columns& columns) override;
  void row(std::span<const Cell> cells) override;

  /// Needs the GIL. By name, a list of each column's title, type and values.
  nb::dict take();

 private:
  struct Gathered {
    Column column;
    std::vector<double> numbers = {};
    Strings::Builder texts = {};
    /// Each author is named once.
    Interner names = {};
    std::vector<std::uint32_t> codes = {};
    std::vector<Cell> cells = {};
  };

  bool keep_rows_;
  std::deque<std::pair<std::string, std::vector<Gathered>>> tables_;
};

/// Writes the first table through `encoders(path, columns, last)`, which turns each batch of rows
/// into bytes.
std::unique_ptr<TableSink> batch_writer(Output& output, nb::handle encoders, Caller& caller);

}  // namespace tiecast::python
