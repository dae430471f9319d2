#include "tiecast/ergm/terms/formula.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>

#include "tiecast/base/error.hpp"

namespace tiecast::ergm {
namespace {

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_blank(char c) {
  return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

bool starts_name(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || static_cast<unsigned char>(c) > 0x7f;
}

class FormulaParser {
 public:
  explicit FormulaParser(std::string_view text) : text_(text) {}

  std::vector<TermCall> formula() {
    name();
    if (!take('~')) at_ = 0;
    std::vector<TermCall> calls;
    do {
      calls.push_back(call());
    } while (take('+'));
    peek();
    if (at_ < text_.size()) fail("expected + between terms.");
    return calls;
  }

 private:
  TermCall call(bool in_offset = false) {
    peek();
    TermCall term{.at = at_};
    term.name = name();
    if (term.name.empty()) fail("expected a term, such as edges.");
    if (term.name == "offset" && !in_offset && take('(')) {
      TermCall inner = call(true);
      close();
      inner.at = term.at;
      inner.offset = true;
      return inner;
    }
    if (!take('(') || take(')')) return term;
    do {
      term.arguments.push_back(argument());
    } while (take(','));
    close();
    return term;
  }

  Argument argument() {
    peek();
    Argument given{.at = at_};
    given.name = name();
    if (given.name.empty() || !take('=')) {
      given.name.clear();
      at_ = given.at;
    }
    take('~');
    value(given);
    given.end = at_;
    if (int{given.numbers.empty()} + int{given.words.empty()} + int{given.truths.empty()} < 2) {
      at_ = given.at;
      fail("a list holds numbers, names or truth values, not a mixture.");
    }
    if (!given.numbers.empty()) given.kind = Argument::Kind::numbers;
    if (!given.words.empty()) given.kind = Argument::Kind::words;
    if (!given.truths.empty()) given.kind = Argument::Kind::logical;
    return given;
  }

  void value(Argument& given, int depth = 0) {
    const char first = peek();
    if (depth > 8) fail("this is nested too deeply.");
    const std::size_t before = given.numbers.size();
    const std::string_view rest = text_.substr(at_);
    if (first == '"' || first == '\'') {
      const std::size_t end = text_.find(first, at_ + 1);
      if (end == std::string_view::npos) fail("this quotation mark is never closed.");
      given.words.emplace_back(text_.substr(at_ + 1, end - at_ - 1));
      at_ = end + 1;
    } else if (first == '-' && rest.size() > 1 && !is_digit(rest[1]) && rest[1] != '.') {
      ++at_;
      value(given, depth + 1);
      if (given.numbers.size() == before) fail("only numbers can be negative.");
      for (double& number : std::span(given.numbers).subspan(before)) number = -number;
    } else if (take('(')) {
      value(given, depth + 1);
      close();
    } else if (starts_name(first)) {
      named_value(given, depth);
    } else {
      range(given.numbers);
    }
  }

  void named_value(Argument& given, int depth) {
    const std::size_t before = given.numbers.size();
    std::string word = name();
    if (take('(')) {
      do {
        value(given, depth + 1);
      } while (word == "c" && take(','));
      close();
      if (word == "log" && given.words.empty()) {
        for (double& number : std::span(given.numbers).subspan(before)) number = std::log(number);
      } else if (word != "c") {
        if (!given.function.empty()) fail("a value may have only one function.");
        given.function = std::move(word);
      }
    } else if (word == "LARGEST" || word == "SMALLEST") {
      given.function = std::move(word);
      given.numbers.push_back(1);
    } else if (word == "TRUE" || word == "T" || word == "FALSE" || word == "F") {
      given.truths.push_back(word[0] == 'T');
    } else if (word != "NULL") {
      // A shell may have taken the quotation marks off.
      given.words.push_back(std::move(word));
    }
  }

  void range(std::vector<double>& numbers) {
    const double from = number();
    const double to = take(':') ? number() : from;
    if (std::abs(to - from) > 1000) fail("a range holds at most 1,000 numbers.");
    for (int i = 0; i <= std::abs(to - from); ++i) numbers.push_back(from + (to < from ? -i : i));
  }

  double number() {
    peek();
    double parsed = 0;
    const auto [end, error] =
        std::from_chars(text_.data() + at_, text_.data() + text_.size(), parsed);
    if (error != std::errc() || !std::isfinite(parsed)) fail("expected a number or a name.");
    at_ = end - text_.data();
    take('L');
    return parsed;
  }

  std::string name() {
    if (!starts_name(peek())) return {};
    const std::size_t start = at_;
    while (at_ < text_.size() && (starts_name(text_[at_]) || is_digit(text_[at_]) ||
                                  text_[at_] == '.' || text_[at_] == '_')) {
      ++at_;
    }
    return std::string(text_.substr(start, at_ - start));
  }

  char peek() {
    while (at_ < text_.size() && is_blank(text_[at_])) ++at_;
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  bool take(char wanted) {
    if (peek() != wanted) return false;
    ++at_;
    return true;
  }

  void close() {
    if (!take(')')) fail("expected a comma or a closing parenthesis.");
  }

  [[noreturn]] void fail(std::string_view message) const {
    throw UsageError(point_at(text_, at_, message));
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

std::vector<TermCall> parse_formula(std::string_view formula) {
  return FormulaParser(formula).formula();
}

Message point_at(std::string_view formula, std::size_t at, const Message& cause) {
  std::string line(formula);
  std::ranges::replace_if(line, is_blank, ' ');
  const auto column =
      std::ranges::count_if(formula.substr(0, at), [](char c) { return (c & 0xc0) != 0x80; });
  return message("in the formula, at column {}: {}\n  {}\n  {}^", column + 1, cause, line,
                 std::string(column, ' '));
}

}  // namespace tiecast::ergm
