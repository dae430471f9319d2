#include "tiecast/base/options.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"

namespace tiecast {
namespace {

std::string usual_placeholder(const OptionType& type) {
  constexpr const char* kByKind[] = {"", "N", "X", "TEXT", "NAME", "", "FILE", "OUT", "DIR"};
  std::string word = kByKind[type.kind];
  if (type.kind != OptionType::choice) return word;
  for (const std::string& choice : type.words) word += (word.empty() ? "" : "|") + choice;
  return word;
}

std::string bound_text(double bound) {
  const bool counts = bound == std::floor(bound) && bound >= 1e5 && bound <= 0x1p53;
  return counts ? with_commas(static_cast<std::uint64_t>(bound)) : fmt::format("{:g}", bound);
}

/// Also puts a word into the form that `type` has it in.
bool admits(const OptionType& type, std::string& text) {
  if (type.kind != OptionType::choice && !type.numeric()) return true;
  if (std::string word = ascii_lower(trim(text)); std::ranges::count(type.words, word) > 0) {
    text = std::move(word);
    return true;
  }
  const std::optional<double> number = type.numeric() ? parse_number(text) : std::nullopt;
  return number && *number >= type.low && *number <= type.high &&
         (type.kind == OptionType::real || *number == std::floor(*number));
}

void check_values(const OptionSpec& spec, std::vector<std::string>& texts,
                  std::string_view method) {
  if (spec.many && spec.type.numeric()) {
    for (const std::string& list : std::exchange(texts, {})) {
      for (const std::string_view item : split_at(list, ',')) texts.emplace_back(item);
    }
  }
  if (texts.size() > 1 && !spec.many) {
    throw UsageError(message("{} takes one value, not {}.",
                             spec.unnamed ? spec.placeholder : option(spec.name), texts.size()));
  }
  for (std::string& text : texts) {
    if (admits(spec.type, text)) continue;
    const std::vector<std::string_view> words(spec.type.words.begin(), spec.type.words.end());
    throw UsageError(message("{} {}, not \"{}\".{}",
                             method.empty() ? option(spec.name) + " takes"
                                            : fmt::format("{}: {} must be", method, spec.name),
                             spec.type.range(), text,
                             spec.type.numeric() ? "" : did_you_mean(text, words)));
  }
}

}  // namespace

std::string OptionType::range() const {
  if (kind == choice) return listed(words, "or");
  if (!numeric()) return {};
  std::string phrase = kind == whole ? "a whole number" : "a number";
  if (std::isfinite(high))
    phrase += fmt::format(" from {} to {}", bound_text(low), bound_text(high));
  return words.empty() ? phrase : phrase + ", or " + listed(words, "or");
}

namespace takes {

OptionType nothing() {
  return {OptionType::flag};
}
OptionType whole(double low, double high, std::vector<std::string> or_words) {
  return {OptionType::whole, low, high, std::move(or_words)};
}
OptionType real(double low, double high) {
  return {OptionType::real, low, high};
}
OptionType text() {
  return {};
}
OptionType author() {
  return {OptionType::author};
}
OptionType one_of(std::vector<std::string> choices) {
  return {.kind = OptionType::choice, .words = std::move(choices)};
}
OptionType input(OptionType::Content content) {
  return {.kind = OptionType::input, .content = content};
}
OptionType output_file() {
  return {OptionType::output};
}
OptionType output_table() {
  return {.kind = OptionType::output, .table = true};
}
OptionType output_folder(std::vector<std::string> files) {
  return {.kind = OptionType::folder, .words = std::move(files)};
}

}  // namespace takes

OptionSpec::OptionSpec(std::string long_name, OptionType takes, Message words, std::string fallback)
    : name(std::move(long_name)),
      type(std::move(takes)),
      help(std::move(words)),
      default_value(std::move(fallback)),
      placeholder(usual_placeholder(type)) {}

OptionSpec&& OptionSpec::shown_as(std::string word) && {
  placeholder = std::move(word);
  return std::move(*this);
}

OptionSpec&& OptionSpec::with_letter(char short_name) && {
  letter = short_name;
  return std::move(*this);
}

OptionSpec&& OptionSpec::repeated() && {
  many = true;
  return std::move(*this);
}

OptionSpec&& OptionSpec::required() && {
  needed = true;
  return std::move(*this);
}

OptionSpec&& OptionSpec::positional() && {
  unnamed = true;
  return std::move(*this);
}

OptionSpec&& OptionSpec::standing_for(decltype(OptionType::files) files) && {
  type.files = std::move(files);
  return std::move(*this);
}

Values::Values(std::span<const OptionSpec> specs, Arguments given, std::string_view method)
    : specs_(specs), given_(std::move(given)) {
  std::vector<std::string> names;
  for (const OptionSpec& known : specs) names.push_back(known.name);
  for (auto& [name, texts] : given_) {
    if (std::ranges::count(names, name) == 0) {
      const std::vector<std::string_view> close(names.begin(), names.end());
      throw UsageError(
          fmt::format("{} no option \"{}\"; it takes {}.{}",
                      method.empty() ? "the command has" : std::string(method) + " has", name,
                      names.empty() ? "none" : listed(names), did_you_mean(name, close)));
    }
    check_values(spec(name), texts, method);
  }
  // As from a script's `-o "$OUT"` where OUT is not set.
  std::erase_if(given_, [&](const auto& entry) {
    const OptionSpec& known = spec(entry.first);
    return entry.second.empty() || (method.empty() && !known.many && entry.second[0].empty());
  });
  for (const OptionSpec& known : specs) {
    if (!known.needed || given_.contains(known.name)) continue;
    throw UsageError(message("{} is required. {}.",
                             known.unnamed ? known.placeholder : option(known.name), known.help));
  }
}

const std::string& Values::text(std::string_view name) const {
  const auto found = given_.find(name);
  return found == given_.end() ? spec(name).default_value : found->second.front();
}

std::vector<std::string> Values::texts(std::string_view name) const {
  if (const auto found = given_.find(name); found != given_.end()) return found->second;
  const std::string& fallback = spec(name).default_value;
  return fallback.empty() ? std::vector<std::string>() : std::vector{fallback};
}

const OptionSpec& Values::spec(std::string_view name) const {
  const auto found = std::ranges::find(specs_, name, &OptionSpec::name);
  if (found == specs_.end()) throw std::logic_error(fmt::format("undeclared option {}", name));
  return *found;
}

std::vector<double> Values::numbers(std::string_view name) const {
  const OptionType& type = spec(name).type;
  std::vector<double> found;
  for (const std::string& value : texts(name)) {
    if (type.kind == OptionType::choice) {
      found.push_back(std::ranges::find(type.words, value) - type.words.begin());
    } else if (const auto number = parse_number(value)) {
      found.push_back(*number);
    }
  }
  return found;
}

}  // namespace tiecast
