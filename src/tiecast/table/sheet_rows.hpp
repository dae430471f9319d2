#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tiecast/base/lists.hpp"
#include "tiecast/table/row_source.hpp"

namespace tiecast {

/// The cells of a sheet that hold anything. Messages number its rows as a spreadsheet does.
class SheetRows final : public RowSource {
 public:
  explicit SheetRows(std::string name) : RowSource(std::move(name), counted_as("row")) {}

  /// Rows count from 1 and columns from 0. Cells come row by row, from the left.
  void add(std::uint32_t row, std::size_t column, std::string_view text, bool is_number);
  /// For a formula that was saved without its value.
  void add_formula(std::uint32_t row, std::size_t column) { formulas_.emplace(column, row); }
  /// Cells that are merged down a column.
  struct Merge {
    std::size_t column;
    std::uint32_t first_row;
    std::uint32_t last_row;
  };
  /// Gives the top cell of each to the rows below that hold anything. `grow` gets each one's size.
  void fill_down(const std::vector<Merge>& merges, FunctionRef<void(std::size_t)> grow);
  [[nodiscard]] bool empty() const { return cells_.empty(); }

  void offer_headers(FunctionRef<bool(std::span<const Header>)> visit) override;
  void start(const Header& header) override;
  bool next(Fields& cells) override;
  [[nodiscard]] std::optional<double> number(std::size_t column) const override;
  void require_values(FunctionRef<bool(std::size_t)> needed) const override;

 private:
  struct SheetCell {
    std::uint32_t row;
    std::uint16_t column;
    bool is_number;
    /// Its position in `texts_`.
    std::uint32_t text;
  };

  std::vector<SheetCell> cells_;
  Strings::Builder texts_;
  /// By column, the first row with a formula that has no value.
  std::map<std::size_t, std::uint32_t> formulas_;
  /// The cells of the last row that was given out.
  std::size_t first_ = 0;
  std::size_t end_ = 0;
  std::size_t width_ = 0;
};

}  // namespace tiecast
