#include "tiecast/formats/printed_values.hpp"

#include <unicode/unistr.h>

#include <algorithm>

#include "tiecast/base/limits.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/table/row_source.hpp"

namespace tiecast {
namespace {

class PrintedParser {
 public:
  explicit PrintedParser(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool at_end() const { return trim(rest_).empty(); }

  bool parse(PrintedValue& value, std::size_t depth) {
    if (depth > limits::kNesting || ++values_ > limits::kPrintedValues) return false;
    rest_ = trim(rest_);
    // Python 2 marks its strings with a letter.
    if (rest_.starts_with("u'") || rest_.starts_with("u\"")) rest_.remove_prefix(1);
    if (rest_.starts_with('\'') || rest_.starts_with('"')) return parse_quoted(value);
    const std::string_view word = rest_.substr(0, rest_.find_first_of(",:=[](){}"));
    rest_.remove_prefix(word.size());
    // A word before a bracket names a type, as in c(...) or Author(...).
    const std::size_t bracket = std::string_view("[({").find(rest_.empty() ? ' ' : rest_.front());
    if (bracket != std::string_view::npos)
      return !contains(word, " ") && parse_items(value, "])}"[bracket], depth);
    if (!is_one_of(trim(word), "None null NULL NA NA_character_ nan NaN <NA>"))
      value.text = trim(word);
    return !word.empty();
  }

 private:
  bool take(char mark) {
    rest_ = trim(rest_);
    const bool found = rest_.starts_with(mark);
    if (found) rest_.remove_prefix(1);
    return found;
  }

  // NumPy prints no commas between items.
  bool parse_items(PrintedValue& list, char closer, std::size_t depth) {
    for (rest_.remove_prefix(1); !take(closer); take(',')) {
      PrintedValue item;
      if (!parse(item, depth + 1)) return false;
      if (take(':') || take('=')) {
        item = {.key = column_key(item.text)};
        if (!parse(item, depth + 1)) return false;
      }
      list.items.push_back(std::move(item));
    }
    return true;
  }

  bool parse_quoted(PrintedValue& value) {
    std::size_t end = 1;
    while (end < rest_.size() && rest_[end] != rest_.front()) end += rest_[end] == '\\' ? 2 : 1;
    if (end >= rest_.size()) return false;
    const std::string_view text = rest_.substr(1, end - 1);
    if (contains(text, "\\")) {
      icu::UnicodeString::fromUTF8(text).unescape().toUTF8String(value.text);
    }
    if (value.text.empty()) value.text = text;
    value.quoted = true;
    rest_.remove_prefix(end + 1);
    return true;
  }

  std::string_view rest_;
  std::size_t values_ = 0;
};

}  // namespace

const PrintedValue* PrintedValue::find(std::string_view keys) const {
  for (auto wanted = take_word(keys); !wanted.empty(); wanted = take_word(keys)) {
    const auto item = std::ranges::find(items, wanted, &PrintedValue::key);
    if (item != items.end() && !(item->text.empty() && item->items.empty())) return &*item;
  }
  return nullptr;
}

std::optional<PrintedValue> parse_printed(std::string_view text) {
  if (!may_be_printed(text)) return std::nullopt;
  PrintedValue value;
  if (text == "character(0)") return value;
  const std::string_view type = text.substr(0, text.find_first_of("[({"));
  if (!type.empty() && !is_one_of(type, "c list array")) return std::nullopt;
  PrintedParser parser(text);
  if (!parser.parse(value, 0) || !parser.at_end()) return std::nullopt;
  if (type == "array" && !value.items.empty()) return value.items.front();
  return value;
}

}  // namespace tiecast
