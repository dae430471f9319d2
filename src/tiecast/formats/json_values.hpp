#pragma once

#include <simdjson.h>

#include <string>
#include <string_view>

#include "tiecast/base/function_ref.hpp"

namespace tiecast {

/// A value, or the lack of one, which can be indexed further.
using JsonValue = simdjson::simdjson_result<simdjson::dom::element>;

inline std::string_view json_text(JsonValue value) {
  std::string_view text;
  return value.get(text) == simdjson::SUCCESS ? text : "";
}

/// Text, or a number or a truth value as text. 1.0 and 1 are one id.
inline std::string json_scalar(JsonValue value) {
  if (!value.is_number() && !value.is_bool()) return std::string(json_text(value));
  std::string number = simdjson::minify(value.value_unsafe());
  if (number.ends_with(".0")) number.resize(number.size() - 2);
  return number;
}

inline bool json_has(JsonValue object, std::string_view key) {
  return object[key].error() == simdjson::SUCCESS;
}

inline void for_each_item(JsonValue list, FunctionRef<void(JsonValue)> visit) {
  simdjson::dom::array items;
  if (list.get(items) != simdjson::SUCCESS) return;
  for (simdjson::dom::element item : items) visit(JsonValue(simdjson::dom::element(item)));
}

inline void for_each_entry(JsonValue object, FunctionRef<void(std::string_view, JsonValue)> visit) {
  simdjson::dom::object entries;
  if (object.get(entries) != simdjson::SUCCESS) return;
  for (const simdjson::dom::key_value_pair entry : entries)
    visit(entry.key, JsonValue(simdjson::dom::element(entry.value)));
}

}  // namespace tiecast
