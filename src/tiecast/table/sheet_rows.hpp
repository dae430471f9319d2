#pragma once

#include <cstdint>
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
  [[nodiscard]] bool empty() const { return cells_.empty(); }

  void offer_headers(FunctionRef<bool(std::span<const Header>)> visit) override;
  void start(const Header& header) override;
  bool next(Fields& cells) override;
  [[nodiscard]] std::optional<double> number(std::size_t column) const override;

 private:
  struct SheetCell {
    std::uint32_t row;
    std::uint16_t column;
    bool is_number;
  };

  std::vector<SheetCell> cells_;
  /// Beside `cells_`.
  Strings::Builder texts_;
  /// The cells of the last row that was given out.
  std::size_t first_ = 0;
  std::size_t end_ = 0;
  std::size_t width_ = 0;
};

}  // namespace tiecast
