#pragma once

#include <fmt/core.h>

#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "tiecast/base/function_ref.hpp"

namespace tiecast {

/// An option or a command that a message names. Each front end has its own way to write it.
struct InterfaceName {
  enum class Kind { option, command };

  Kind kind;
  /// As the command line has it, without dashes: "per-author".
  std::string name;
  /// What the option is to be set to, if the message says.
  std::string value = {};

  bool operator==(const InterfaceName&) const = default;
};

/// Words for the user. Options and commands in them stay data, so nobody searches text that may
/// quote a user.
class Message {
 public:
  Message() = default;
  Message(std::string text) : text_(std::move(text)) {}
  Message(std::string_view text) : text_(text) {}
  Message(const char* text) : text_(text) {}
  explicit Message(InterfaceName named);

  /// With options as the command line spells them.
  [[nodiscard]] const std::string& text() const { return text_; }
  operator std::string_view() const { return text_; }
  [[nodiscard]] std::string spelled(FunctionRef<std::string(const InterfaceName&)> spell) const;
  [[nodiscard]] bool empty() const { return text_.empty(); }

  Message& operator+=(const Message& more);
  friend Message operator+(Message first, const Message& second) { return first += second; }
  bool operator==(const Message&) const = default;

 private:
  struct Placed {
    std::size_t at;
    InterfaceName named;

    bool operator==(const Placed&) const = default;
  };

  std::string text_;
  std::vector<Placed> names_;
};

/// `--links repeat` in the command, and `links="repeat"` in Python.
Message option(std::string_view name, std::string_view value = {});
Message option(std::string_view name, double value);
/// `tiecast fit` in the command, and `fit()` in Python.
Message command(std::string_view name);

/// "a, b and c"
Message listed(std::span<const Message> items, std::string_view conjunction = "and");

/// In quotation marks, if a shell would not take it as one word.
std::string shell_word(std::string_view word);

namespace detail {

inline const Message* nested(const Message& value) {
  return &value;
}
const Message* nested(const auto& /*value*/) {
  return nullptr;
}
inline const std::string& formattable(const Message& value) {
  return value.text();
}
const auto& formattable(const auto& value) {
  return value;
}
Message fill(fmt::string_view pattern, fmt::format_args values,
             std::span<const Message* const> messages);

}  // namespace detail

/// As fmt::format, but a value may be a Message: message("Use {}.", option("links", "repeat")).
template <class... Values>
Message message(fmt::format_string<const std::conditional_t<std::is_same_v<Values, Message>,
                                                            std::string, Values>&...>
                    pattern,
                const Values&... values) {
  const Message* const messages[] = {detail::nested(values)...};
  return detail::fill(pattern, fmt::make_format_args(detail::formattable(values)...), messages);
}

}  // namespace tiecast
