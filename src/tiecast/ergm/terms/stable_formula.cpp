#include "tiecast/ergm/terms/stable_formula.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "tiecast/ergm/terms/formula.hpp"

namespace tiecast::ergm {
namespace {

// At 0.5, co-authorship networks of some thousand authors form a dense core even under a taper.
constexpr double kStableDecay = 0.25;

double decay_of(const TermCall& call) {
  auto decay = std::ranges::find(call.arguments, "decay", &Argument::name);
  if (decay == call.arguments.end()) decay = std::ranges::find(call.arguments, "", &Argument::name);
  return decay->numbers.front();
}

/// The weighted term that belongs in the call's place. Empty for other kinds of term.
std::string_view weighted_kin(const TermCall& call) {
  if (call.name.starts_with("triangle") || call.name.ends_with("gwesp")) return "gwesp";
  if (call.name.ends_with("gwdsp")) return "gwdsp";
  return call.name == "kstar" || call.name == "gwdegree" ? "gwdegree" : "";
}

bool is_stable(const TermCall& call) {
  if (call.offset || weighted_kin(call).empty() || call.name == "gwdegree") return true;
  return call.name.ends_with("sp") && decay_of(call) <= kStableDecay;
}

}  // namespace

std::optional<std::string> stable_formula(std::string_view formula) {
  const std::vector<TermCall> calls = parse_formula(formula);
  if (std::ranges::all_of(calls, is_stable)) return {};
  std::vector<std::string_view> present;
  for (const TermCall& call : calls) {
    if (is_stable(call)) present.push_back(weighted_kin(call));
  }
  std::string stable;
  const auto add = [&](std::string_view term) { (stable += stable.empty() ? "" : " + ") += term; };
  for (std::size_t i = 0; i < calls.size(); ++i) {
    const std::string_view kin = weighted_kin(calls[i]);
    if (is_stable(calls[i])) {
      const std::size_t end = i + 1 < calls.size() ? calls[i + 1].at : formula.size();
      const std::string_view text = formula.substr(calls[i].at, end - calls[i].at);
      add(text.substr(0, text.find_last_not_of("+ \t\r\n") + 1));
    } else if (std::ranges::find(present, kin) == present.end()) {
      present.push_back(kin);
      add(fmt::format("{}({})", kin, kStableDecay));
    }
  }
  return stable;
}

}  // namespace tiecast::ergm
