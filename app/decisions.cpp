#include "app/decisions.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "tiecast/files/output_set.hpp"
#include "tiecast/input/author_tables.hpp"
#include "tiecast/table/csv_writer.hpp"

namespace tiecast::app {

Table no_decisions() {
  Table table;
  add_columns(table.columns, Column::text, {"label", "replace by", "same"});
  return table;
}

Table decisions_in(const Json& rows) {
  Table table = no_decisions();
  for (const Json& row : rows) {
    std::vector<Cell>& cells = table.rows.emplace_back();
    for (const Column& column : table.columns)
      cells.emplace_back(row.at(column.name).get<std::string>());
  }
  return table;
}

void add_thesaurus(const std::string& path, Table& decisions, const Context& context) {
  std::map<std::pair<Cell, Cell>, std::size_t> row_of;
  for (std::size_t i = 0; i < decisions.rows.size(); ++i)
    row_of[{decisions.rows[i][0], decisions.rows[i][1]}] = i;
  Thesaurus thesaurus = Thesaurus::read({.thesaurus = path}, context);
  for (std::vector<Cell>& row : thesaurus.rows) {
    const auto [entry, added] = row_of.try_emplace({row[0], row[1]}, decisions.rows.size());
    (added ? decisions.rows.emplace_back() : decisions.rows[entry->second]) = std::move(row);
  }
}

void write_thesaurus(const Table& decisions, const std::string& path) {
  OutputSet files({.outputs = {path}});
  CsvWriter writer(files.file(path));
  decisions.write("thesaurus", writer);
  files.commit();
}

}  // namespace tiecast::app
