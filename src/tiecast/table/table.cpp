#include "tiecast/table/table.hpp"

namespace tiecast {

void add_columns(Columns& columns, Column::Type type, std::initializer_list<std::string> names) {
  for (const std::string& name : names) columns.emplace_back(name, type);
}

void Table::write(std::string_view name, TableSink& sink) const {
  sink.start(name, columns);
  for (const std::vector<Cell>& cells : rows) sink.row(cells);
}

}  // namespace tiecast
