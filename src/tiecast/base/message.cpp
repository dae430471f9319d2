#include "tiecast/base/message.hpp"

#include "tiecast/base/text.hpp"

namespace tiecast {
namespace {

std::string on_command_line(const InterfaceName& named) {
  if (named.kind == InterfaceName::Kind::command) return fmt::format("`tiecast {}`", named.name);
  return "--" + named.name + (named.value.empty() ? "" : ' ' + shell_word(named.value));
}

}  // namespace

Message::Message(InterfaceName named)
    : text_(on_command_line(named)), names_{{0, std::move(named)}} {}

std::string Message::spelled(FunctionRef<std::string(const InterfaceName&)> spell) const {
  std::string text;
  std::size_t done = 0;
  for (const auto& [at, named] : names_) {
    text.append(text_, done, at - done).append(spell(named));
    done = at + on_command_line(named).size();
  }
  return text.append(text_, done);
}

Message& Message::operator+=(const Message& more) {
  for (const auto& [at, named] : more.names_) names_.push_back({text_.size() + at, named});
  text_ += more.text_;
  return *this;
}

Message option(std::string_view name, std::string_view value) {
  return Message(InterfaceName{InterfaceName::Kind::option, std::string(name), std::string(value)});
}

Message option(std::string_view name, double value) {
  return option(name, fmt::format("{}", value));
}

Message command(std::string_view name) {
  return Message(InterfaceName{InterfaceName::Kind::command, std::string(name)});
}

Message listed(std::span<const Message> items, std::string_view conjunction) {
  Message all;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) all += i + 1 < items.size() ? ", " : fmt::format(" {} ", conjunction);
    all += items[i];
  }
  return all;
}

std::string shell_word(std::string_view word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789@%+=:,./_-";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string_view::npos) {
    return std::string(word);
  }
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return quoted + '\'';
}

Message detail::fill(fmt::string_view pattern, fmt::format_args values,
                     std::span<const Message* const> messages) {
  Message filled;
  std::string_view rest(pattern.data(), pattern.size());
  for (std::size_t next = 0, open = 0; (open = rest.find('{')) != std::string_view::npos; ++next) {
    const std::string_view field = rest.substr(open + 1, rest.find('}', open) - open - 1);
    const std::string_view number = field.substr(0, field.find(':'));
    const std::size_t index = parse_integer(number).value_or(next);
    filled += rest.substr(0, open);
    filled +=
        messages[index] != nullptr
            ? *messages[index]
            : fmt::vformat(fmt::format("{{{}{}}}", index, field.substr(number.size())), values);
    rest.remove_prefix(open + field.size() + 2);
  }
  return filled += rest;
}

}  // namespace tiecast
