#include "tiecast/table/sheet_rows.hpp"

#include <algorithm>

namespace tiecast {

void SheetRows::add(std::uint32_t row, std::size_t column, std::string_view text, bool is_number) {
  cells_.push_back({row, static_cast<std::uint16_t>(column), is_number});
  texts_.add(text);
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
    cells[column] = texts_[end_];
  }
  return true;
}

std::optional<double> SheetRows::number(std::size_t column) const {
  for (std::size_t i = first_; i < end_; ++i) {
    if (cells_[i].column == column && cells_[i].is_number) return parse_number(texts_[i]);
  }
  return {};
}

}  // namespace tiecast
