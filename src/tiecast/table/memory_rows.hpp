#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/base/lists.hpp"
#include "tiecast/table/row_source.hpp"

namespace tiecast {

/// Some rows of a column, laid out as in Apache Arrow. The arrays may belong to a front end.
struct ColumnChunk {
  /// Empty text and NaN are missing values.
  std::variant<Strings, SharedArray<std::int64_t>, SharedArray<double>> values;
  /// If there are any, each stands for the value at its position, and -1 for a missing one.
  SharedArray<std::int64_t> codes;
  /// If there are any, row i is a list of the texts from starts[i] up to starts[i + 1].
  SharedArray<std::uint64_t> starts;
  /// Beside such rows: 0 for one that is no list, and has a single value.
  SharedArray<std::uint8_t> is_list;

  [[nodiscard]] std::size_t rows() const;
};

struct MemoryColumn {
  std::string name;
  std::vector<ColumnChunk> chunks;
};

/// Columns of equal length.
using MemoryTable = std::vector<MemoryColumn>;

class MemoryRows final : public RowSource {
 public:
  /// The table and the context must outlive this. Messages count the rows from `first_row`.
  MemoryRows(std::string name, const MemoryTable& table, unsigned first_row,
             const Context& context);

  void offer_headers(FunctionRef<bool(std::span<const Header>)> visit) override;
  void start(const Header& header) override;
  bool next(Fields& cells) override;
  [[nodiscard]] std::optional<double> number(std::size_t column) const override;
  [[nodiscard]] const Fields* list(std::size_t column) const override;

 private:
  /// A column's next row, and the cell before it.
  struct Cursor {
    std::size_t chunk = 0;
    std::size_t row = 0;
    std::size_t rows_in_chunk = 0;
    std::optional<double> number;
    bool is_list = false;
    Fields items;
    /// The text of a number or a list.
    std::string shown;
  };

  static std::string_view value_at(const ColumnChunk& chunk, std::size_t index, Cursor& cursor);
  static std::string_view take_cell(const ColumnChunk& chunk, Cursor& cursor);

  const MemoryTable& table_;
  const Context& context_;
  std::vector<Cursor> cursors_;
};

}  // namespace tiecast
