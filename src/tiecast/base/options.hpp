#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tiecast/base/message.hpp"

namespace tiecast {

/// What an option takes. The functions below it make each kind.
struct OptionType {
  enum Kind : std::uint8_t { flag, whole, real, text, author, choice, input, output, folder };
  /// What an input holds. It tells a front end which objects of its own may stand for the file.
  enum Content : std::uint8_t {
    other,
    data,
    attributes,
    corrections,
    pairs,
    scores,
    authors,
    model,
    texts
  };

  Kind kind = text;
  double low = 0;
  double high = 0;
  /// The choices, the words that may stand for a number, or patterns for all files of a folder.
  std::vector<std::string> words = {};
  Content content = other;
  /// Whether an output may be a table, in any format that tables are written in.
  bool table = false;
  /// The files that a path stands for, where that is more than itself.
  std::function<std::vector<std::string>(const std::string&)> files = {};

  [[nodiscard]] bool numeric() const { return kind == whole || kind == real; }
  [[nodiscard]] bool path() const { return kind >= input; }
  /// "a whole number from 1 to 50", "new, repeat or all"; empty where anything goes.
  [[nodiscard]] std::string range() const;
};

namespace takes {

OptionType nothing();
/// Both bounds are allowed.
OptionType whole(double low, double high, std::vector<std::string> or_words = {});
OptionType real(double low, double high);
OptionType text();
/// An author's name.
OptionType author();
OptionType one_of(std::vector<std::string> choices);
OptionType input(OptionType::Content content);
OptionType output_file();
OptionType output_table();
OptionType output_folder(std::vector<std::string> files);

}  // namespace takes

/// An option of a command or a method. Parsing, checks, help, Python's keywords and the manual's
/// tables all come from this.
struct OptionSpec {
  OptionSpec(std::string long_name, OptionType takes, Message words, std::string fallback = {});

  /// What stands for the value in the help, such as "YEAR".
  OptionSpec&& shown_as(std::string word) &&;
  OptionSpec&& with_letter(char short_name) &&;
  /// It may be given many times, and numbers may be joined by commas.
  OptionSpec&& repeated() &&;
  OptionSpec&& required() &&;
  /// The command line gives it without its name.
  OptionSpec&& positional() &&;

  OptionSpec&& standing_for(decltype(OptionType::files) files) &&;

  std::string name;
  OptionType type;
  Message help;
  /// Empty where there is none, or where it depends on the data.
  std::string default_value;
  std::string placeholder;
  /// Its heading in the help.
  std::string group = "Options";
  char letter = 0;
  bool many = false;
  bool needed = false;
  bool unnamed = false;
  /// Whether a fitted model has settled it, so that no question can change it.
  bool fitted = false;
};

using OptionSpecs = std::vector<OptionSpec>;

/// What a caller gave, as text, by option. A flag that is set has one text.
using Arguments = std::map<std::string, std::vector<std::string>, std::less<>>;

/// Options that have been checked. A getter falls back on the default.
class Values {
 public:
  /// Throws UsageError. Messages call the options those of `method`, if there is one.
  /// The specs must outlive this.
  Values(std::span<const OptionSpec> specs, Arguments given, std::string_view method = {});

  [[nodiscard]] std::span<const OptionSpec> specs() const { return specs_; }
  [[nodiscard]] const OptionSpec& spec(std::string_view name) const;
  /// False for an option that there is not.
  [[nodiscard]] bool given(std::string_view name) const { return given_.contains(name); }
  [[nodiscard]] bool flag(std::string_view name) const { return !texts(name).empty(); }
  /// Empty without a value.
  [[nodiscard]] const std::string& text(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> texts(std::string_view name) const;

  /// A number, or a choice as the enumerator at its position. Nothing without a value, and for a
  /// word in place of a number.
  template <class T>
  [[nodiscard]] std::optional<T> maybe(std::string_view name) const {
    const std::vector<T> values = all<T>(name);
    return values.empty() ? std::nullopt : std::optional(values.front());
  }
  /// Of an option with a default.
  template <class T = double>
  [[nodiscard]] T get(std::string_view name) const {
    return maybe<T>(name).value();
  }
  template <class T>
  [[nodiscard]] std::vector<T> all(std::string_view name) const {
    std::vector<T> values;
    for (const double number : numbers(name)) {
      if constexpr (std::is_enum_v<T>) {
        values.push_back(static_cast<T>(static_cast<int>(number)));
      } else {
        values.push_back(static_cast<T>(number));
      }
    }
    return values;
  }

 private:
  [[nodiscard]] std::vector<double> numbers(std::string_view name) const;

  std::span<const OptionSpec> specs_;
  Arguments given_;
};

}  // namespace tiecast
