#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/workflow/evaluate.hpp"

namespace tiecast {
namespace {

struct Sweep {
  std::string key;
  std::vector<std::string> values;
};

Sweep parse_sweep(std::string_view text) {
  const std::size_t equals = text.find('=');
  Sweep sweep{ascii_lower(trim(text.substr(0, equals))), {""}};
  int depth = 0;
  for (const char c : equals == std::string_view::npos ? "" : text.substr(equals + 1)) {
    depth += (c == '(' ? 1 : 0) - (c == ')' ? 1 : 0);
    if (c == ',' && depth == 0) {
      sweep.values.emplace_back();
    } else {
      sweep.values.back() += c;
    }
  }
  for (std::string& value : sweep.values) {
    value = std::string(trim(value));
    if (!value.empty()) continue;
    throw UsageError(message("{} takes a key and its values, such as beta=0.01,0.1, not \"{}\".",
                             option("sweep"), text));
  }
  return sweep;
}

std::vector<Contender> apply_sweep(const std::vector<Contender>& methods, const Sweep& sweep) {
  std::vector<Contender> repeated;
  std::vector<std::string_view> keys;
  for (const Contender& contender : methods) {
    if (contender.method) {
      repeated.push_back(contender);
      continue;
    }
    MethodSpec spec = MethodSpec::parse(contender.name);
    const std::vector<OptionSpec>& options = find_method(spec.name).options;
    for (const OptionSpec& option : options) keys.emplace_back(option.name);
    if (std::ranges::find(options, sweep.key, &OptionSpec::name) == options.end()) {
      repeated.push_back(contender);
      continue;
    }
    std::erase_if(spec.options, [&](const auto& option) { return option.first == sweep.key; });
    spec.options.emplace_back(sweep.key, "");
    for (const std::string& value : sweep.values) {
      spec.options.back().second = value;
      repeated.push_back({spec.text(), nullptr,
                          contender.label.empty()
                              ? ""
                              : fmt::format("{}, {}={}", contender.label, sweep.key, value)});
    }
  }
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  if (!std::ranges::binary_search(keys, sweep.key)) {
    throw UsageError(message("{}: none of the methods has the option \"{}\".{}", option("sweep"),
                             sweep.key, did_you_mean(sweep.key, keys)));
  }
  return repeated;
}

}  // namespace

std::vector<Contender> swept(std::vector<Contender> methods,
                             const std::vector<std::string>& sweeps) {
  std::vector<std::string> done;
  for (const std::string& text : sweeps) {
    const Sweep sweep = parse_sweep(text);
    if (std::ranges::find(done, sweep.key) != done.end()) {
      throw UsageError(
          message("{} has {} twice. List its values once.", option("sweep"), sweep.key));
    }
    done.push_back(sweep.key);
    methods = apply_sweep(methods, sweep);
  }
  return methods;
}

}  // namespace tiecast
