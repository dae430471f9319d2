#pragma once

#include <functional>
#include <memory>
#include <string>

#include "tiecast/base/options.hpp"
#include "tiecast/graph/view.hpp"
#include "tiecast/rank/method.hpp"

namespace tiecast {

/// The options of one method, given or default.
class MethodOptions : public Values {
 public:
  MethodOptions(std::string method, std::span<const OptionSpec> specs, Arguments given)
      : Values(specs, std::move(given), method), method_(std::move(method)) {}

  /// Reads the options that with_view() adds.
  [[nodiscard]] ViewOptions view() const;
  /// The same for with_author_view().
  [[nodiscard]] ViewOptions author_view() const;
  /// Reads index_option().
  [[nodiscard]] bool may_index() const { return text("mode") == "auto"; }

 private:
  std::string method_;
};

/// A row of the method table.
struct MethodEntry {
  std::string name;
  std::string summary;
  OptionSpecs options;
  std::function<std::unique_ptr<Method>(const MethodOptions&)> make;
};

/// `view` and `decay`, followed by a method's own options.
OptionSpecs with_view(OptionSpecs options = {});
/// The same, without the bipartite view.
OptionSpecs with_author_view(OptionSpecs options = {});

/// `mode`, for a method that scores pairs from vectors.
OptionSpec index_option();

}  // namespace tiecast
