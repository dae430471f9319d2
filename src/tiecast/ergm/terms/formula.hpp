#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/base/message.hpp"

namespace tiecast::ergm {

/// An argument of a term, in the part of R's syntax that formulas use.
struct Argument {
  enum class Kind { numbers, words, logical, null };

  /// Empty where it is given by position.
  std::string name;
  /// Where it begins and ends in the formula.
  std::size_t at = 0;
  std::size_t end = 0;
  Kind kind = Kind::null;
  std::vector<double> numbers;
  std::vector<std::string> words;
  std::vector<bool> truths;
  /// Around the value, as in log(papers), I(7) or LARGEST(2). Empty for none, and for c().
  std::string function;
};

struct TermCall {
  std::string name;
  std::size_t at = 0;
  std::vector<Argument> arguments;
  /// Inside offset(), so that its coefficients are given.
  bool offset = false;
};

/// Takes apart `net ~ edges + kstar(2:3) + nodecov("wealth")`; the left side may be left out.
/// Throws UsageError, pointing at the place.
std::vector<TermCall> parse_formula(std::string_view formula);

/// The message, then the formula with a caret below the offset `at`.
Message point_at(std::string_view formula, std::size_t at, const Message& cause);

}  // namespace tiecast::ergm
