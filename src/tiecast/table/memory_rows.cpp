#include "tiecast/table/memory_rows.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace tiecast {
namespace {

// Position 1 is that of the titles.
constexpr std::uint64_t kFirstMemoryRow = 2;

std::string_view show_number(auto number, std::string& text) {
  text.resize(32);
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

}  // namespace

std::size_t ColumnChunk::rows() const {
  if (!starts.empty()) return starts.size() - 1;
  return codes.empty() ? std::visit([](const auto& all) { return all.size(); }, values)
                       : codes.size();
}

MemoryRows::MemoryRows(std::string name, const MemoryTable& table, unsigned first_row,
                       const Context& context)
    : RowSource(std::move(name),
                [first_row](std::uint64_t position) {
                  return position < kFirstMemoryRow
                             ? ""
                             : fmt::format("row {}", position - kFirstMemoryRow + first_row);
                }),
      table_(table),
      context_(context) {}

void MemoryRows::offer_headers(FunctionRef<bool(std::span<const Header>)> visit) {
  Header header{.position = kFirstMemoryRow - 1, .certain = true};
  for (const MemoryColumn& column : table_) {
    header.titles.push_back(column.name);
    header.keys.push_back(column_key(column.name));
  }
  visit({&header, 1});
}

void MemoryRows::start(const Header& /*header*/) {
  position_ = kFirstMemoryRow - 1;
  cursors_.assign(table_.size(), {});
}

bool MemoryRows::next(Fields& cells) {
  if (position_ % 1024 == 0) context_.check_cancelled();
  cells.resize(table_.size());
  for (std::size_t c = 0; c < table_.size(); ++c) {
    const std::vector<ColumnChunk>& chunks = table_[c].chunks;
    Cursor& cursor = cursors_[c];
    for (; cursor.row == cursor.rows_in_chunk; cursor.row = 0) {
      if (cursor.chunk == chunks.size()) {
        position_ = 0;
        return false;
      }
      cursor.rows_in_chunk = chunks[cursor.chunk++].rows();
    }
    cells[c] = take_cell(chunks[cursor.chunk - 1], cursor);
  }
  ++position_;
  return !cells.empty();
}

std::string_view MemoryRows::take_cell(const ColumnChunk& chunk, Cursor& cursor) {
  const std::size_t row = cursor.row++;
  cursor.number.reset();
  cursor.is_list = !chunk.starts.empty() && chunk.is_list[row] != 0;
  if (!cursor.is_list)
    return value_at(chunk, chunk.starts.empty() ? row : chunk.starts[row], cursor);
  cursor.items.clear();
  cursor.shown.clear();
  for (std::size_t i = chunk.starts[row]; i < chunk.starts[row + 1]; ++i)
    append_item(cursor.shown, cursor.items.emplace_back(value_at(chunk, i, cursor)));
  return cursor.shown;
}

std::string_view MemoryRows::value_at(const ColumnChunk& chunk, std::size_t index, Cursor& cursor) {
  if (!chunk.codes.empty()) {
    if (chunk.codes[index] < 0) return {};
    index = chunk.codes[index];
  }
  return std::visit(
      [&](const auto& values) -> std::string_view {
        const auto value = values[index];
        if constexpr (std::is_arithmetic_v<decltype(value)>) {
          const auto real = static_cast<double>(value);
          if (std::isnan(real)) return {};
          cursor.number = real;
          // A gap turns a column of whole numbers, such as ids or years, into reals.
          const bool whole = std::abs(real) < 1e18 && real == std::trunc(real);
          return whole ? show_number(static_cast<std::int64_t>(value), cursor.shown)
                       : show_number(value, cursor.shown);
        } else {
          return value;
        }
      },
      chunk.values);
}

std::optional<double> MemoryRows::number(std::size_t column) const {
  return column < cursors_.size() ? cursors_[column].number : std::nullopt;
}

const Fields* MemoryRows::list(std::size_t column) const {
  return column < cursors_.size() && cursors_[column].is_list ? &cursors_[column].items : nullptr;
}

}  // namespace tiecast
