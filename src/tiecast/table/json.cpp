#include "tiecast/table/json.hpp"

#include <nlohmann/json.hpp>

namespace tiecast {

Json to_json(const Columns& columns, std::span<const Cell> cells) {
  Json object = Json::object();
  for (std::size_t i = 0; i < columns.size(); ++i) {
    Json& value = object[columns[i].name];
    if (const auto* text = std::get_if<std::string>(&cells[i])) value = *text;
    if (const auto* count = std::get_if<std::int64_t>(&cells[i])) value = *count;
    if (const auto* number = std::get_if<double>(&cells[i])) value = *number;
  }
  return object;
}

Json to_json(const Table& table) {
  Json rows = Json::array();
  for (const auto& cells : table.rows) rows.push_back(to_json(table.columns, cells));
  return rows;
}

Json to_json(std::span<const Message> messages) {
  Json texts = Json::array();
  for (const Message& each : messages) texts.push_back(each.text());
  return texts;
}

std::string json_text(const Json& value, bool indented) {
  return value.dump(indented ? 2 : -1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace tiecast
