#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tiecast {

/// Nothing (an undefined value), text, a count or a measurement.
using Cell = std::variant<std::monostate, std::string, std::int64_t, double>;

struct Column {
  /// What its cells hold, where they hold anything.
  enum Type : std::uint8_t {
    /// Whatever each cell says, as in a column of unlike statistics.
    mixed,
    text,
    /// Text that is an author's name, for which a front end may have a label of its own.
    author,
    count,
    real,
    /// A real that is a float, and is written with the digits that give the same float back.
    single,
  };

  Column(std::string title, Type kind = mixed) : name(std::move(title)), type(kind) {}
  Column(const char* title, Type kind = mixed) : name(title), type(kind) {}
  bool operator==(const Column&) const = default;

  std::string name;
  Type type;
};

using Columns = std::vector<Column>;

/// Adds columns that have one type.
void add_columns(Columns& columns, Column::Type type, std::initializer_list<std::string> names);

/// Takes tables as their rows come, so that a long one is never held in memory.
class TableSink {
 public:
  virtual ~TableSink() = default;
  /// Begins a table, and so ends the one before.
  virtual void start(std::string_view name, const Columns& columns) = 0;
  virtual void row(std::span<const Cell> cells) = 0;
  /// Ends the last table.
  virtual void finish() {}
};

/// A table that is held whole.
struct Table {
  Columns columns;
  std::vector<std::vector<Cell>> rows;

  void write(std::string_view name, TableSink& sink) const;
};

}  // namespace tiecast
