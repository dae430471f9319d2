#include "tiecast/table/sheet_rows.hpp"

#include <algorithm>

namespace tiecast {

void SheetRows::add(std::uint32_t row, std::size_t column, std::string_view text, bool is_number) {
  cells_.push_back({row, static_cast<std::uint16_t>(column), is_number,
                    static_cast<std::uint32_t>(texts_.size())});
  texts_.add(text);
}

void SheetRows::fill_down(const std::vector<Merge>& merges, FunctionRef<void(std::size_t)> grow) {
  const auto place = [](const SheetCell& cell) {
    return std::pair<std::uint32_t, std::size_t>(cell.row, cell.column);
  };
  std::vector<SheetCell> copies;
  for (const auto& [column, first_row, last_row] : merges) {
    const auto top = std::ranges::equal_range(cells_, std::pair(first_row, column), {}, place);
    for (auto row = top.begin(); !top.empty();) {
      row = std::ranges::upper_bound(row, cells_.end(), row->row, {}, &SheetCell::row);
      if (row == cells_.end() || row->row > last_row) break;
      grow(sizeof(SheetCell) + texts_[top.front().text].size());
      if (std::ranges::binary_search(cells_, std::pair(row->row, column), {}, place)) continue;
      copies.push_back(top.front());
      copies.back().row = row->row;
    }
  }
  if (copies.empty()) return;
  cells_.insert(cells_.end(), copies.begin(), copies.end());
  std::ranges::sort(cells_, {}, place);
}

void SheetRows::require_values(FunctionRef<bool(std::size_t)> needed) const {
  for (const auto& [column, row] : formulas_) {
    if (!needed(column)) continue;
    fail_at(
        row,
        "a formula was saved without its value. Open the workbook in a spreadsheet, and save it "
        "again.");
  }
}

void SheetRows::offer_headers(FunctionRef<bool(std::span<const Header>)> visit) {
  start({});
  for (Fields cells; next(cells);) {
    const Header header = Header::of(cells, position_);
    if (!visit({&header, 1})) return;
  }
}

void SheetRows::start(const Header& header) {
  end_ = std::ranges::upper_bound(cells_, header.position, {}, &SheetCell::row) - cells_.begin();
  width_ = header.titles.size();
}

bool SheetRows::next(Fields& cells) {
  if (end_ == cells_.size()) return false;
  position_ = cells_[end_].row;
  // A sheet leaves out empty cells, which must not look like a row cut short.
  cells.assign(width_, {});
  for (first_ = end_; end_ < cells_.size() && cells_[end_].row == position_; ++end_) {
    const std::size_t column = cells_[end_].column;
    if (column >= cells.size()) cells.resize(column + 1);
    cells[column] = texts_[cells_[end_].text];
  }
  return true;
}

std::optional<double> SheetRows::number(std::size_t column) const {
  for (std::size_t i = first_; i < end_; ++i) {
    if (cells_[i].column == column && cells_[i].is_number)
      return parse_number(texts_[cells_[i].text]);
  }
  return {};
}

}  // namespace tiecast
