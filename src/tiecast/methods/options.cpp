#include "tiecast/methods/options.hpp"

#include "tiecast/base/error.hpp"

namespace tiecast {

ViewOptions MethodOptions::view() const {
  const ViewOptions options{get<View>("view"), get("decay")};
  if (options.view == View::unweighted && options.decay != 1) {
    throw UsageError(
        method_ +
        ": the unweighted view takes no decay. Add view=weighted, fractional or bipartite.");
  }
  return options;
}

ViewOptions MethodOptions::author_view() const {
  const ViewOptions options = view();
  if (options.view == View::bipartite) {
    throw UsageError(method_ +
                     " has no bipartite view. view=fractional also gives large teams less weight.");
  }
  return options;
}

OptionSpecs with_view(OptionSpecs options) {
  options.insert(options.begin(),
                 {{"view", takes::one_of({"unweighted", "weighted", "fractional", "bipartite"}),
                   "unweighted, weighted, fractional or bipartite", "unweighted"},
                  {"decay", takes::real(0.001, 1), "a paper counts decay^age; needs years", "1"}});
  return options;
}

OptionSpecs with_author_view(OptionSpecs options) {
  options = with_view(std::move(options));
  options.front().help = "unweighted, weighted or fractional";
  return options;
}

OptionSpec index_option() {
  return {"mode", takes::one_of({"auto", "exact"}),
          "exact scores all pairs; auto takes a large network's lists from an index", "auto"};
}

}  // namespace tiecast
